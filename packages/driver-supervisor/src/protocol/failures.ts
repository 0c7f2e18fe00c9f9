import { DriverError, SpawnError, TerminateError } from "@ptyard/core"
import { messageOf } from "@ptyard/posix"
import type { WireFailure } from "./messages.js"

export const driverName = "supervisor"

/** The errors that cross the wire with their type. */
export type Failure = SpawnError | TerminateError | DriverError

export const driverError = (reason: DriverError["reason"], message: string): DriverError =>
  new DriverError({ driver: driverName, reason, message })

export const notDurable = driverError(
  "Unsupported",
  "This supervisor ends with its connection, so it cannot keep durable sessions. Run a daemon with " +
    "`ptyard supervisor --socket PATH`, and reach it with `ptyard supervisor --stdio --socket PATH`.",
)

export const asDriverError = (error: { readonly message: string }): DriverError =>
  error instanceof DriverError ? error : driverError("Failed", error.message)

export const asSpawnFailure = (error: Failure): SpawnError | DriverError =>
  error._tag === "SpawnError" ? error : asDriverError(error)

export const encodeFailure = (error: Failure): typeof WireFailure.Type => {
  const { _tag, message } = error
  if (_tag === "TerminateError") return { _tag, survivors: error.survivors, message }
  return _tag === "SpawnError" ? { _tag, reason: error.reason, message } : { _tag, reason: error.reason, message }
}

export const decodeFailure = (failure: typeof WireFailure.Type): Failure => {
  const { _tag, message } = failure
  if (_tag === "TerminateError") return new TerminateError({ survivors: failure.survivors, message })
  return _tag === "SpawnError"
    ? new SpawnError({ reason: failure.reason, message })
    : driverError(failure.reason, message)
}

/** Whatever went wrong, as something that a reply can carry. */
export const asFailure = (thrown: unknown): Failure =>
  thrown instanceof SpawnError || thrown instanceof TerminateError || thrown instanceof DriverError
    ? thrown
    : driverError("Failed", messageOf(thrown))
