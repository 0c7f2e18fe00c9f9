import * as Chunk from "effect/Chunk"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Backlog } from "./Backlog.js"
import type { Output, StreamOptions } from "./Output.js"
import type { OutputListener, SessionOutput } from "./SessionOutput.js"

/** A stream that opens a reader, then takes batches from it until there is none. */
export const batches = <A, E>(
  open: Effect.Effect<Effect.Effect<ReadonlyArray<A> | undefined>, E, Scope.Scope>,
): Stream.Stream<A, E> =>
  Stream.unwrapScoped(
    Effect.map(open, (next) =>
      Stream.repeatEffectChunkOption(
        Effect.flatMap(next, (batch) =>
          batch === undefined ? Effect.fail(Option.none()) : Effect.succeed(Chunk.unsafeFromArray(batch)),
        ),
      ),
    ),
  )

/** Raw output from a cursor, then live. */
export const outputStream = (output: SessionOutput, options: StreamOptions): Stream.Stream<Output> =>
  batches(
    Effect.gen(function* () {
      const { cursor = 0, mode = "lossless", maxLength = Infinity, gather } = options
      const subscription = yield* Effect.acquireRelease(
        Effect.sync(() => output.raw.subscribe(cursor, mode)),
        (opened) => Effect.sync(opened.close),
      )
      const available = output.changes.until(() => subscription.behind > 0 || output.ended)
      const take = (): [Output] | undefined => (subscription.behind > 0 ? [subscription.take(maxLength)] : undefined)
      if (gather === undefined) return Effect.map(available, take)

      const full = () => subscription.behind >= maxLength || output.ended
      let windowEnd = -Infinity
      let sent = 0
      return Effect.gen(function* () {
        yield* available
        let now = yield* Clock.currentTimeMillis
        // A loop, since a timer may fire a millisecond early.
        while (sent >= (gather.after ?? 1) && now < windowEnd && windowEnd - now <= gather.ms && !full()) {
          yield* output.changes.within(windowEnd - now, full)
          now = yield* Clock.currentTimeMillis
        }
        if (now >= windowEnd || windowEnd - now > gather.ms) {
          windowEnd = now + gather.ms
          sent = 0
        }
        const batch = take()
        sent += batch?.[0].text.length ?? 0
        return batch
      })
    }),
  )

/** Hears output from the moment it is made, and keeps what it makes of that for one stream. */
export class Tap<A> {
  readonly #output: SessionOutput
  readonly #backlog: Backlog<A>
  readonly #listener: OutputListener
  #hasEnded = (): boolean => this.#output.ended

  constructor(output: SessionOutput, listen: (backlog: Backlog<A>) => OutputListener) {
    this.#output = output
    this.#backlog = new Backlog(output.flow)
    this.#listener = listen(this.#backlog)
    output.listeners.add(this.#listener)
  }

  /** What has been heard since the last time. Undefined once the output has ended. */
  get next(): Effect.Effect<ReadonlyArray<A> | undefined> {
    return Effect.map(
      this.#output.changes.until(() => !this.#backlog.isEmpty || this.#hasEnded()),
      () => (this.#backlog.isEmpty ? undefined : this.#backlog.takeAll()),
    )
  }

  /** Makes it go on through exits and restarts, until the function that this gives is called. */
  outlastExits(): () => void {
    this.#hasEnded = () => false
    return () => {
      this.#output.listeners.delete(this.#listener)
      this.#hasEnded = () => true
      this.#output.changes.notify()
    }
  }

  close(): void {
    this.#output.listeners.delete(this.#listener)
    this.#backlog.takeAll()
  }
}

const openTap = <A>(open: () => Tap<A>): Effect.Effect<Tap<A>, never, Scope.Scope> =>
  Effect.acquireRelease(Effect.sync(open), (tap) => Effect.sync(() => tap.close()))

export const tapStream = <A>(open: () => Tap<A>): Stream.Stream<A> =>
  batches(Effect.map(openTap(open), (tap) => tap.next))

export const tapBytes = (output: SessionOutput): Tap<Uint8Array> =>
  new Tap(output, (backlog) => ({ onBytes: (bytes) => backlog.push(bytes, bytes.length) }))
