import {
  limits,
  type SessionNotFoundError,
  type SpawnFailure,
  type TerminateError,
  type TypeFailure,
  type WaitFailure,
} from "@ptyard/core"
import { clip, withPlacesFromOne } from "@ptyard/core/internal"
import * as Data from "effect/Data"

/** A mistake in a call, in words for the model. */
export class ToolError extends Data.TaggedError("ToolError")<{ readonly message: string }> {}

export type ToolFailure = ToolError | SpawnFailure | TypeFailure | WaitFailure | SessionNotFoundError | TerminateError

/** What the model is told. The library's own message serves, unless the way out is another tool. */
export const explain = (failure: ToolFailure): string => {
  switch (failure._tag) {
    case "SessionNotFoundError":
      return `PTY session not found: ${clip(failure.id, limits.name)}; pty_list shows yours.`
    case "CapacityError":
      return failure.scope === "owner"
        ? `PTY session limit reached for this Session (${failure.limit}); end one with pty_kill.`
        : `PTY Location session limit reached (${failure.limit}); end one with pty_kill, or try later.`
    case "NameTakenError":
      return `A session named ${failure.id} is still running; end it with pty_kill, or choose another name.`
    case "WriteError":
      if (failure.reason !== "Exited") return failure.message
      return failure.sentBytes === undefined
        ? "The program has ended and takes no input; pty_wait shows its last output, and pty_spawn starts another."
        : "The input before the secret was sent, and then the program ended; pty_wait shows its last output."
    case "InvalidArgumentError":
      return withPlacesFromOne(failure.message)
    default:
      return failure.message
  }
}
