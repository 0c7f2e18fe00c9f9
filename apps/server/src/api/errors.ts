import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import type { RunFailure } from "@ptyard/workspace"
import * as Schema from "effect/Schema"

/** opencode's clients read `_tag` and `message`; those of a token daemon read `error`. */
const refusal = <const Tag extends string, const Code extends string>(status: number, _tag: Tag, code: Code) => ({
  schema: Schema.Struct({
    _tag: Schema.Literal(_tag),
    message: Schema.String,
    ptyID: Schema.optional(Schema.String),
    field: Schema.optional(Schema.String),
    error: Schema.Struct({ code: Schema.Literal(code), message: Schema.String }),
  }).annotations({ identifier: _tag, description: code, ...HttpApiSchema.annotations({ status }) }),
  _tag,
  status,
  make: (message: string) => ({ _tag, message, error: { code, message } }),
})

const refusals = {
  invalid: refusal(400, "InvalidRequestError", "invalid_command"),
  unauthorized: refusal(401, "UnauthorizedError", "unauthorized"),
  forbidden: refusal(403, "PtyForbiddenError", "forbidden"),
  unknown: refusal(404, "PtyNotFoundError", "unknown_session"),
  notFound: refusal(404, "NotFoundError", "not_found"),
  busy: refusal(409, "BusyError", "busy"),
  tooLarge: refusal(413, "PayloadTooLargeError", "too_large"),
  upgradeRequired: refusal(426, "UpgradeRequiredError", "upgrade_required"),
  failed: refusal(500, "InternalError", "internal"),
  unsupported: refusal(501, "UnsupportedError", "unsupported"),
  unavailable: refusal(503, "UnavailableError", "unavailable"),
}

/** The body of every error. */
export const ApiError = Schema.Union(...Object.values(refusals).map(({ schema }) => schema))
export type ApiError = typeof ApiError.Type

/** The error of one kind, with a message for a person. */
export const refuse = (kind: Exclude<keyof typeof refusals, "unknown">, message: string): ApiError =>
  refusals[kind].make(message)

/** A 400 that also names the part of the request, such as `size.rows`, so that a form can show it there. */
export const refuseField = (field: string, message: string): ApiError => ({
  ...refusals.invalid.make(message),
  ...(field !== "" && { field }),
})

export const statusOf = (error: ApiError): number =>
  Object.values(refusals).find(({ _tag }) => _tag === error._tag)?.status ?? 500

export const unknownTerminal = (ptyID: string): ApiError => ({
  ...refusals.unknown.make(`There is no terminal ${ptyID}.`),
  ptyID,
})

export const accessEnded = refuse("forbidden", "The token was revoked, the project removed, or the server is stopping.")

const isApiError = Schema.is(ApiError)

/** Core's errors, as the API reports them. Only a fault of the host's own is a 500. */
export const fromCore = (error: RunFailure): ApiError => {
  switch (error._tag) {
    case "InvalidArgumentError":
    case "WriteError":
      return refuse("invalid", error.message)
    case "SpawnError":
      if (error.reason === "EnvironmentHook")
        return isApiError(error.cause) ? error.cause : refuse("failed", error.message)
      return refuse(error.reason === "OutOfResources" ? "busy" : "invalid", error.message)
    case "PermissionError":
      return refuse("forbidden", error.message)
    case "OwnerClosedError":
      return accessEnded
    case "SessionNotFoundError":
      return unknownTerminal(error.id)
    case "CapacityError":
    case "NameTakenError":
      return refuse("busy", error.message)
    case "DriverError":
      return refuse(error.reason === "Failed" ? "failed" : "unsupported", error.message)
    case "TerminateError":
    case "PatternError":
    case "ScreenOffError":
      return refuse("failed", error.message)
  }
}
