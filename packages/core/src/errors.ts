import * as Data from "effect/Data"
import type { HeldBack } from "./HeldBack.js"

/** An argument is out of range or of the wrong shape. Nothing was started or sent. */
export class InvalidArgumentError extends Data.TaggedError("InvalidArgumentError")<{
  /** The argument at fault, such as `size.cols`. */
  readonly field: string
  /** Set if `env` lacks variables that a restart needs: their names. */
  readonly names?: ReadonlyArray<string> | undefined
  readonly message: string
}> {}

/** A program could not be started. No process is left, and no slot is taken. */
export class SpawnError extends Data.TaggedError("SpawnError")<{
  readonly reason:
    | "ProgramNotFound"
    | "NotExecutable"
    | "DirectoryNotFound"
    | "DirectoryNotUsable"
    | "DirectoryChanged"
    | "OutOfResources"
    | "TooLarge"
    | "EnvironmentHook"
    | "Failed"
  readonly message: string
  readonly cause?: unknown
}> {}

/** The rules or the `Permission` service refused a spawn. */
export class PermissionError extends Data.TaggedError("PermissionError")<{
  readonly reason: "OutsideProject" | "CommandDenied"
  readonly message: string
  readonly cause?: unknown
}> {}

/** Every slot is taken by a session that is running or starting. */
export class CapacityError extends Data.TaggedError("CapacityError")<{
  readonly scope: "owner" | "total"
  readonly limit: number
  readonly message: string
}> {}

/** The owner has no session with this id. Another owner's session gives the same error. */
export class SessionNotFoundError extends Data.TaggedError("SessionNotFoundError")<{
  readonly id: string
  readonly message: string
}> {}

/** The owner already has a session with this name. */
export class NameTakenError extends Data.TaggedError("NameTakenError")<{
  readonly id: string
  /** If that session is running, how it differs from this spawn: `command`, `cwd`, or `env.NAME` for a variable. */
  readonly differs?: ReadonlyArray<string> | undefined
  readonly message: string
}> {}

/** The owner, or the whole registry, has been closed. */
export class OwnerClosedError extends Data.TaggedError("OwnerClosedError")<{
  readonly message: string
}> {}

/** Input was refused, or could not be delivered. */
export class WriteError extends Data.TaggedError("WriteError")<{
  readonly reason: "Exited" | "TooLarge" | "BacklogFull" | "LineTooLong" | "SecretRefused" | "CommandDenied" | "Failed"
  /** Set if only a secret failed: the bytes of input before it, which the program did get. */
  readonly sentBytes?: number
  /** Set if lines were not entered: why, and who has the terminal. */
  readonly heldBack?: HeldBack
  readonly message: string
  readonly cause?: unknown
}> {}

/** A search or wait pattern cannot be used. */
export class PatternError extends Data.TaggedError("PatternError")<{
  readonly reason: "Syntax" | "Unsupported" | "TooLong" | "TooComplex"
  readonly message: string
}> {}

/** The operation needs a live screen, and the session was started with `screen: "off"`. */
export class ScreenOffError extends Data.TaggedError("ScreenOffError")<{
  readonly message: string
}> {}

/** A backend cannot run here, lacks a capability, lost its link, or failed. */
export class DriverError extends Data.TaggedError("DriverError")<{
  readonly driver: string
  readonly reason: "Unavailable" | "Unsupported" | "Disconnected" | "Failed"
  /** The cause, then the way out. */
  readonly message: string
  readonly cause?: unknown
}> {}

/** A kill ran out of time, and these processes are still alive. */
export class TerminateError extends Data.TaggedError("TerminateError")<{
  readonly survivors: ReadonlyArray<number>
  readonly message: string
}> {}

/** A listener fell too far behind the events, and some were not kept for it. */
export class EventsOverflowError extends Data.TaggedError("EventsOverflowError")<{
  readonly message: string
}> {}

/** A recording could not be created or written. */
export class RecordingError extends Data.TaggedError("RecordingError")<{
  readonly path: string
  readonly message: string
  readonly cause?: unknown
}> {}

/** A picture of the screen could not be made or saved. */
export class PictureError extends Data.TaggedError("PictureError")<{
  readonly reason: "TooLarge" | "NotDrawn" | "NotWritten"
  readonly message: string
  readonly cause?: unknown
}> {}
