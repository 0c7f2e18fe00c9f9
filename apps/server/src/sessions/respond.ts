import { setImmediate as nextTurn } from "node:timers/promises"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import type { StyledScreen } from "@ptyard/core"
import { fieldsOf, toJson } from "@ptyard/core/internal"
import type { RunFailure } from "@ptyard/workspace"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type ApiError, fromCore, refuse, statusOf } from "../api/errors.js"
import { heartbeat, unbuffered } from "../api/streaming.js"

/** One of the library's errors, or of the server's. */
export interface Failure {
  readonly _tag: string
  readonly message: string
}

/** Here a caller chooses patterns and screens, so these are its mistakes and not the server's. */
const callersMistakes = ["PatternError", "ScreenOffError"]

/** The server's usual error, and as `cause` the library's own, from which a client can make it again. */
const bodyOf = (failure: Failure): ApiError & { readonly cause?: object } => {
  if (!(failure instanceof Error)) return failure as ApiError
  const usual: ApiError | undefined = callersMistakes.includes(failure._tag)
    ? undefined
    : fromCore(failure as RunFailure)
  return { ...(usual ?? refuse("invalid", failure.message)), cause: fieldsOf(failure) }
}

const json = (value: unknown, status = 200): HttpServerResponse.HttpServerResponse =>
  HttpServerResponse.text(toJson(value), { status, contentType: "application/json" })

/** A call's result as JSON, or its failure. A result that is a response goes as it is. */
export const respond = <R>(
  call: Effect.Effect<unknown, Failure, R>,
): Effect.Effect<HttpServerResponse.HttpServerResponse, never, R> =>
  Effect.match(call, {
    onSuccess: (value) => (HttpServerResponse.isServerResponse(value) ? value : json(value)),
    onFailure: (failure) => json(bodyOf(failure), statusOf(bodyOf(failure))),
  })

export const linesOfJson = "application/x-ndjson"

/** The first blank line tells the client that the stream has begun. Later ones keep a proxy from closing it. */
const blankLines = Stream.concat(Stream.succeed("\n"), heartbeat("\n"))

/** A stream as lines of JSON: each a list of items, and the last an error if it fails. The reader sets the pace. */
export const streamed = (items: Stream.Stream<unknown, Failure>): HttpServerResponse.HttpServerResponse =>
  HttpServerResponse.stream(
    Stream.chunks(items).pipe(
      Stream.map((chunk) => `${toJson(Chunk.toReadonlyArray(chunk))}\n`),
      Stream.catchAll((failure) => Stream.succeed(`${toJson(bodyOf(failure))}\n`)),
      Stream.merge(blankLines, { haltStrategy: "left" }),
      Stream.encodeText,
    ),
    { contentType: linesOfJson, headers: unbuffered },
  )

/** About a millisecond's work for `JSON.stringify`. */
const runsPerTurn = 1_000

/** A styled screen as JSON. That of a large one in many colours has megabytes, so other requests get turns meanwhile. */
export const rowByRow = ({ rows, ...rest }: StyledScreen): HttpServerResponse.HttpServerResponse => {
  async function* pieces(): AsyncIterable<string> {
    let [piece, runs] = [`${JSON.stringify(rest).slice(0, -1)},"rows":[`, 0]
    for (const [index, row] of rows.entries()) {
      piece += (index === 0 ? "" : ",") + JSON.stringify(row)
      runs += row.length
      if (runs < runsPerTurn) continue
      yield await nextTurn(piece)
      ;[piece, runs] = ["", 0]
    }
    yield `${piece}]}`
  }
  const body = Stream.encodeText(Stream.fromAsyncIterable(pieces(), (cause) => cause))
  return HttpServerResponse.stream(body, { contentType: "application/json" })
}
