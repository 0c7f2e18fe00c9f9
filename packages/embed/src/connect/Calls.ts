import { DriverError } from "@ptyard/core"
import { type ErrorFields, errorFrom, fromJson, toJson } from "@ptyard/core/internal"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { DaemonError, type Link } from "../daemon/index.js"

const reasons = {
  absent: "Disconnected",
  lost: "Disconnected",
  unusable: "Unavailable",
  foreign: "Unavailable",
  refused: "Failed",
} as const

/** The library's own error where there is one, and otherwise a `DriverError`. */
export const asLibraryError = (error: unknown): unknown => {
  if (!(error instanceof DaemonError)) return error
  if (error.fields !== undefined) return errorFrom(error.fields)
  return new DriverError({ driver: "daemon", reason: reasons[error.kind], message: error.message })
}

/** A line of a streamed answer is a list of items, or at its end an error. */
const itemsIn = (line: string): Stream.Stream<unknown, Error> => {
  const parsed = fromJson(line)
  return Array.isArray(parsed)
    ? Stream.fromChunk(Chunk.unsafeFromArray(parsed))
    : Stream.fail(errorFrom((parsed as { cause: ErrorFields }).cause))
}

const ignore = (): void => {}

/** The session routes as effects and streams, whose interruption gives the request up. */
export class Calls {
  /** Settles once every stream opened so far has begun. A later call waits, so that the stream misses none of it. */
  #opening: Promise<unknown> = Promise.resolve()

  constructor(readonly link: Link) {}

  call<A>(path: string, body: object = {}): Effect.Effect<A, unknown> {
    return Effect.tryPromise({
      try: async (signal) => {
        await this.#opening
        const text = await this.link.call(path, toJson(body), signal)
        return (fromJson(text) ?? undefined) as A
      },
      catch: asLibraryError,
    })
  }

  /** Sends the request without waiting for its items to be asked for, and closes it with the scope. */
  open<A>(path: string, body: object): Effect.Effect<Stream.Stream<A, unknown>, never, Scope.Scope> {
    const controller = Effect.acquireRelease(
      Effect.sync(() => new AbortController()),
      (opened) => Effect.sync(() => opened.abort()),
    )
    return Effect.map(controller, ({ signal }) => {
      const answer = this.#opening.then(() => this.link.follow(path, toJson(body), signal))
      this.#opening = answer.then(ignore, ignore)
      const batches = Effect.map(Effect.tryPromise({ try: () => answer, catch: asLibraryError }), (lines) => {
        // Its `return` would wait for a line that may never come. The signal ends it.
        const iterator = lines[Symbol.asyncIterator]()
        const unending = { [Symbol.asyncIterator]: () => ({ next: () => iterator.next() }) }
        return Stream.fromAsyncIterable(unending, asLibraryError)
      })
      return Stream.unwrap(batches).pipe(Stream.flattenIterables, Stream.flatMap(itemsIn)) as Stream.Stream<A, unknown>
    })
  }
}
