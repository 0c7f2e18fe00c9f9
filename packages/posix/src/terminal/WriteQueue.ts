import { clearImmediate, clearTimeout, setImmediate, setTimeout, stopwatch } from "@ptyard/core/internal"
import { messageOf } from "../errno.js"

/** A program that is reading makes room within microseconds, far sooner than a timer fires. */
const eagerMs = 1
const longestPauseMs = 32
/** How long one write may keep the event loop. */
const sliceMs = 5

/** Why a write did not go whole. */
export interface Refusal {
  readonly reason: "Exited" | "Failed"
  readonly message: string
  readonly cause?: unknown
}

interface Pending {
  rest: Uint8Array
  readonly done: (refusal: Refusal | undefined) => void
}

/** Feeds a terminal or a link in order, as fast as it takes input. A write is done when its last byte is taken. */
export class WriteQueue {
  private pending: Array<Pending> = []
  private cancelRetry: (() => void) | undefined
  private lastProgress = 0
  private refusal: Refusal | undefined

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

  /** Gives a function that drops what has not been taken yet. */
  write(bytes: Uint8Array, done: Pending["done"]): () => void {
    const write = { rest: bytes, done }
    if (this.refusal !== undefined) done(this.refusal)
    else if (this.pending.push(write) === 1) {
      this.lastProgress = stopwatch()
      this.advance()
    }
    return () => {
      this.pending = this.pending.filter((other) => other !== write)
      if (this.isEmpty) this.cancelRetry?.()
    }
  }

  /**
   * Fails every write, now and later: because the program has exited, or else for this cause. Nothing is offered
   * after this, since a descriptor's number may soon be another terminal's.
   */
  close(cause?: { readonly message: string }): void {
    this.refusal ??=
      cause === undefined
        ? { reason: "Exited", message: "The program has ended, and takes no more input." }
        : { reason: "Failed", message: cause.message, cause }
    this.cancelRetry?.()
    for (const { done } of this.pending.splice(0)) done(this.refusal)
  }

  /** There may be room again. */
  advance(): void {
    this.cancelRetry?.()
    const start = stopwatch()
    for (let write = this.pending[0]; write !== undefined; write = this.pending[0]) {
      let refusal: Refusal | undefined
      try {
        const taken = write.rest.length === 0 ? 0 : this.offer(write.rest)
        if (taken < write.rest.length) {
          write.rest = write.rest.subarray(taken)
          if (taken > 0) this.lastProgress = stopwatch()
          if (taken > 0 && this.lastProgress - start < sliceMs) continue
          if (taken > 0 || this.retries === "backing off") this.retry()
          return
        }
      } catch (cause) {
        const message = `The terminal refused input: ${messageOf(cause)}`
        refusal = { reason: "Failed", message, cause }
      }
      this.pending.shift()
      write.done(refusal)
    }
  }

  private retry(): void {
    this.cancelRetry?.()
    const stalledMs = stopwatch() - this.lastProgress
    const immediate = stalledMs < eagerMs ? setImmediate(() => this.advance()) : undefined
    const timer = immediate ? undefined : setTimeout(() => this.advance(), Math.min(stalledMs, longestPauseMs))
    this.cancelRetry = () => {
      clearImmediate(immediate)
      clearTimeout(timer)
      this.cancelRetry = undefined
    }
  }
}
