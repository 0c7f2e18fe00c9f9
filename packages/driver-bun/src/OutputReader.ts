import { setImmediate as nextTurn } from "node:timers/promises"
import { stopwatch } from "@ptyard/core/internal"
import type { BunReader } from "./bun.js"

/** Bun answers a read at once while there is output, so a flood would never let the event loop turn. */
const sliceMs = 5

/** Several times what Bun reads ahead, so it only cuts off a grandchild that writes as fast as we read. */
const flushBytes = 2_097_152

/** Pulls a terminal's output from Bun while it is wanted. Bun stops reading about 256 KB ahead of the last pull. */
export class OutputReader {
  private isFlowing = true
  private isWaiting = false
  private isClosed = false
  /** Bytes that may still come once `flush` has been called. */
  private allowance: number | undefined
  private resume: (() => void) | undefined

  constructor(
    private readonly reader: BunReader,
    private readonly onOutput: (bytes: Uint8Array) => void,
  ) {
    // A read fails once the terminal has hung up, which the exit reports.
    this.run()
      .catch(() => {})
      .finally(() => this.close())
  }

  setFlowing(flowing: boolean): void {
    this.isFlowing = flowing
    if (flowing) this.resume?.()
  }

  /** Whether Bun holds no output, so that whatever the descriptor gives is next. */
  async isEmpty(): Promise<boolean> {
    // By the next turn, a read that Bun could answer has been answered.
    await nextTurn()
    return this.isWaiting
  }

  /** Delivers what Bun holds, paused or not, and then at once calls `rest` to take what the descriptor holds. */
  async flush(rest: () => void): Promise<void> {
    this.allowance = flushBytes
    this.resume?.()
    while (!this.isClosed) if (await this.isEmpty()) return rest()
  }

  close(): void {
    this.isClosed = true
    this.isWaiting = false
    this.resume?.()
    this.reader.cancel().catch(() => {})
  }

  private async run(): Promise<void> {
    for (let sliceEnd = 0; !this.isClosed && (this.allowance ?? 1) > 0; ) {
      if (!this.isFlowing && this.allowance === undefined) {
        await new Promise<void>((resolve) => {
          this.resume = resolve
        })
        continue
      }
      this.isWaiting = true
      const { value } = await this.reader.read()
      this.isWaiting = false
      if (value === undefined || this.isClosed) return
      if (this.allowance !== undefined) this.allowance -= value.length
      this.onOutput(value)
      if (stopwatch() < sliceEnd) continue
      await nextTurn()
      sliceEnd = stopwatch() + sliceMs
    }
  }
}
