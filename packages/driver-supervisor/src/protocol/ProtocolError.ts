import * as Data from "effect/Data"

/** The other end broke the protocol. Its connection cannot go on. */
export class ProtocolError extends Data.TaggedError("ProtocolError")<{ readonly message: string }> {}
