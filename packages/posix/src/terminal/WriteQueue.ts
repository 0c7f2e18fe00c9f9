import { WriteError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { messageOf } from "../errno.js"

/** A program that is reading makes room within microseconds, far sooner than a timer fires. */
const eagerMs = 1
const longestPauseMs = 32
/** How long one write may keep the event loop. */
const sliceMs = 5

const longestTimerMs = 2 ** 31 - 1

interface Pending {
  rest: Uint8Array
  readonly done: (result: Effect.Effect<void, WriteError>) => void
}

/** Feeds a terminal or a link in order, as fast as it takes input. A write is done when its last byte is taken. */
export class WriteQueue {
  private pending: Array<Pending> = []
  private cancelRetry: (() => void) | undefined
  private lastProgress = 0
  private refusal: WriteError | undefined

  /**
   * `offer` gives the number of bytes that there was room for. The rest is offered again when `advance` is called,
   * or by backing off, since neither runtime reports that a terminal has room.
   */
  constructor(
    private readonly offer: (bytes: Uint8Array) => number,
    private readonly retries: "when told" | "backing off",
  ) {}

  get isEmpty(): boolean {
    return this.pending.length === 0
  }

  /** Fails if the bytes have not all been taken within `limitMs` of real time. */
  write(bytes: Uint8Array, limitMs?: number): Effect.Effect<void, WriteError> {
    return Effect.async((resume) => {
      if (this.refusal !== undefined) return resume(this.refusal)
      const withdraw = (): void => {
        clearTimeout(timer)
        this.pending = this.pending.filter((other) => other !== write)
        if (this.isEmpty) this.cancelRetry?.()
      }
      const expire = (): void => {
        withdraw()
        const message = `The input was not taken within ${limitMs} ms. The program may not be reading.`
        resume(new WriteError({ reason: "Failed", message }))
      }
      const timer = limitMs === undefined ? undefined : setTimeout(expire, Math.min(limitMs, longestTimerMs))
      const write: Pending = {
        rest: bytes,
        done: (result) => {
          clearTimeout(timer)
          resume(result)
        },
      }
      if (this.pending.push(write) === 1) {
        this.lastProgress = performance.now()
        this.advance()
      }
      return Effect.sync(withdraw)
    })
  }

  /**
   * Fails every write, now and later: because the program has exited, or else for this cause. Nothing is offered
   * after this, since a descriptor's number may soon be another terminal's.
   */
  close(cause?: { readonly message: string }): void {
    this.refusal ??=
      cause === undefined
        ? new WriteError({ reason: "Exited", message: "The program has ended, and takes no more input." })
        : new WriteError({ reason: "Failed", message: cause.message, cause })
    this.cancelRetry?.()
    for (const { done } of this.pending.splice(0)) done(this.refusal)
  }

  /** There may be room again. */
  advance(): void {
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
          if (taken > 0 || this.retries === "backing off") this.retry()
          return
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
    const immediate = stalledMs < eagerMs ? setImmediate(() => this.advance()) : undefined
    const timer = immediate ? undefined : setTimeout(() => this.advance(), Math.min(stalledMs, longestPauseMs))
    this.cancelRetry = () => {
      clearImmediate(immediate)
      clearTimeout(timer)
      this.cancelRetry = undefined
    }
  }
}
