import { WriteError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { messageOf } from "../errno.js"

/** A program that is reading makes room within microseconds, far sooner than a timer fires. */
const eagerMs = 1
const longestPauseMs = 32
/** How long one write may keep the event loop. */
const sliceMs = 5

interface Pending {
  rest: Uint8Array
  readonly done: (result: Effect.Effect<void, WriteError>) => void
}

const exited = (): Effect.Effect<never, WriteError> =>
  Effect.fail(new WriteError({ reason: "Exited", message: "The program has ended, and takes no more input." }))

/** Feeds a terminal in order, as fast as it takes input. Neither runtime reports that one has room, so it backs off. */
export class WriteQueue {
  private pending: Array<Pending> = []
  private cancelRetry: (() => void) | undefined
  private lastProgress = 0
  private isClosed = false

  /** `offer` gives the number of bytes that the terminal took. */
  constructor(private readonly offer: (bytes: Uint8Array) => number) {}

  get isEmpty(): boolean {
    return this.pending.length === 0
  }

  write(bytes: Uint8Array): Effect.Effect<void, WriteError> {
    return Effect.async((done) => {
      if (this.isClosed) return done(exited())
      const write = { rest: bytes, done }
      if (this.pending.push(write) === 1) {
        this.lastProgress = performance.now()
        this.flush()
      }
      return Effect.sync(() => {
        this.pending = this.pending.filter((other) => other !== write)
        if (this.isEmpty) this.cancelRetry?.()
      })
    })
  }

  /** Nothing is offered after this: the descriptor's number may soon be another terminal's. */
  close(): void {
    this.isClosed = true
    this.cancelRetry?.()
    for (const { done } of this.pending.splice(0)) done(exited())
  }

  private flush(): void {
    this.cancelRetry?.()
    const start = performance.now()
    for (let write = this.pending[0]; write !== undefined; write = this.pending[0]) {
      let result: Effect.Effect<void, WriteError> = Effect.void
      try {
        const taken = write.rest.length === 0 ? 0 : this.offer(write.rest)
        if (taken < write.rest.length) {
          write.rest = write.rest.subarray(taken)
          if (taken > 0) this.lastProgress = performance.now()
          if (taken > 0 && this.lastProgress - start < sliceMs) continue
          return void this.retry()
        }
      } catch (cause) {
        const message = `The terminal refused input: ${messageOf(cause)}`
        result = Effect.fail(new WriteError({ reason: "Failed", message, cause }))
      }
      this.pending.shift()
      write.done(result)
    }
  }

  private retry(): void {
    this.cancelRetry?.()
    const stalledMs = performance.now() - this.lastProgress
    const immediate = stalledMs < eagerMs ? setImmediate(() => this.flush()) : undefined
    const timer = immediate ? undefined : setTimeout(() => this.flush(), Math.min(stalledMs, longestPauseMs))
    this.cancelRetry = () => {
      clearImmediate(immediate)
      clearTimeout(timer)
      this.cancelRetry = undefined
    }
  }
}
