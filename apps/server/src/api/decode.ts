import { IncomingMessage } from "node:http"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { faultOf, invalidIn } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { serverLimits } from "../limits.js"
import { type ApiError, refuse, refuseField } from "./errors.js"

/** Decodes part of a request, or gives the 400 that names the field at fault. */
export const decode = <A, I>(
  schema: Schema.Schema<A, I>,
  value: unknown,
  subject: string,
): Effect.Effect<A, ApiError> =>
  Effect.mapError(Schema.decodeUnknown(schema)(value), (error) => {
    const { field, message } = invalidIn(subject, error)
    const { path, problem } = faultOf(error)
    // The page shows this to a person who is editing one command, and `field` says which that is.
    const [list, index, part] = path
    if (list !== "commands") return refuseField(field, message)
    const place = part === undefined ? (index === undefined ? "list" : "entry") : part === "cwd" ? "directory" : part
    return refuseField(field, `The ${String(place)} ${problem}.`)
  })

const tooLarge = refuse("tooLarge", `The body is over ${serverLimits.bodyBytes} bytes.`)
const incomplete = refuse("invalid", "The body did not arrive whole. Send it again, with no Upgrade header.")

/** Giving up on a body resets the connection, and the client never sees why. So this much is read and thrown away. */
const discardBytes = 32 * serverLimits.bodyBytes

const takenByHost = refuse(
  "invalid",
  "Another middleware has read the body. Send it as application/json, or put the terminal routes before that one.",
)

/** The body again, after a parser such as `express.json()` has read it. What a parser of forms makes of JSON is no use. */
const parsedByHost = ({
  body,
  headers,
}: IncomingMessage & { readonly body?: unknown }): Effect.Effect<Uint8Array, ApiError> => {
  if (body instanceof Uint8Array || typeof body === "string") return Effect.succeed(Buffer.from(body))
  if (body !== undefined && /^[^;]*[/+]json\b/i.test(headers["content-type"] ?? ""))
    return Effect.succeed(Buffer.from(JSON.stringify(body)))
  const isEmpty = Number(headers["content-length"] ?? 0) === 0 && headers["transfer-encoding"] === undefined
  return isEmpty ? Effect.succeed(new Uint8Array(0)) : Effect.fail(takenByHost)
}

const readBytes = Effect.gen(function* () {
  const { headers, source, stream } = yield* HttpServerRequest
  const declared = Number(headers["content-length"] ?? 0)
  if (declared > discardBytes) return yield* Effect.fail(tooLarge)
  if (source instanceof Request && source.body === null) return new Uint8Array(0)
  if (source instanceof IncomingMessage && source.readableEnded)
    return yield* Effect.filterOrFail(
      parsedByHost(source),
      ({ length }) => length <= serverLimits.bodyBytes,
      () => tooLarge,
    )
  const chunks: Array<Uint8Array> = []
  let size = 0
  yield* stream.pipe(
    Stream.runForEachWhile((chunk) =>
      Effect.sync(() => {
        size += chunk.length
        if (size <= serverLimits.bodyBytes) chunks.push(chunk)
        return size <= discardBytes
      }),
    ),
    Effect.mapError(() => incomplete),
  )
  if (size > serverLimits.bodyBytes) return yield* Effect.fail(tooLarge)
  // Node drops the body of a request that asks for an upgrade, and no body means "start a shell".
  const lostChunks = size === 0 && headers.upgrade !== undefined && headers["transfer-encoding"] !== undefined
  if (size < declared || lostChunks) return yield* Effect.fail(incomplete)
  return Buffer.concat(chunks)
})

/** More than any list or map of a body may hold. */
const tooManyMembers = 2_000

/** The start of a list or map that is over every limit, or else the value itself. */
const abridge = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.length > tooManyMembers ? value.slice(0, tooManyMembers) : value
  const keys = Predicate.isRecord(value) ? Object.keys(value) : []
  if (keys.length <= tooManyMembers) return value
  return Object.fromEntries(keys.slice(0, tooManyMembers).map((key) => [key, (value as Record<string, unknown>)[key]]))
}

/** The JSON body, whatever its content type. No body is `{}`. */
export const readBody = (
  parse: (text: string) => unknown = JSON.parse,
): Effect.Effect<Readonly<Record<string, unknown>>, ApiError, HttpServerRequest> =>
  Effect.gen(function* () {
    const bytes = yield* readBytes
    const json = yield* Effect.try({
      try: (): unknown => parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}"),
      catch: (error) => refuse("invalid", `The body is not JSON in UTF-8 (${(error as Error).message}).`),
    })
    if (!Predicate.isRecord(json)) return yield* Effect.fail(refuse("invalid", "The body must be a JSON object."))
    return json
  })

export const decodeBody = <A, I>(
  schema: Schema.Schema<A, I> & { readonly fields: object },
): Effect.Effect<A, ApiError, HttpServerRequest> =>
  Effect.gen(function* () {
    const json = yield* readBody()
    // A schema counts a list only after it has decoded every member, so the start of a long one is tried first.
    const fields = Object.keys(schema.fields).filter((name) => Object.hasOwn(json, name))
    yield* decode(schema, Object.fromEntries(fields.map((name) => [name, abridge(json[name])])), "the body")
    return yield* decode(schema, json, "the body")
  })
