import { readSync, writeSync } from "node:fs"
import { errnoOf, orUndefined } from "../errno.js"

/** Several times what a terminal holds, so it only cuts off a grandchild that writes as fast as we read. */
const drainBytes = 262_144

/** The host's side of a terminal, as a non-blocking descriptor that someone else opens, watches and closes. */
export class Master {
  /** Shared by all terminals: each read is copied out before the next. */
  static readonly scratch: Buffer = Buffer.allocUnsafeSlow(65_536)

  constructor(
    private readonly fd: number,
    private readonly onOutput: (bytes: Uint8Array) => void,
  ) {}

  /** Gives the number of bytes that fitted. */
  write(bytes: Uint8Array): number {
    try {
      return writeSync(this.fd, bytes)
    } catch (error) {
      // EIO: the program is going, and its exit will settle the write.
      if (errnoOf(error) === "EAGAIN" || errnoOf(error) === "EIO") return 0
      throw error
    }
  }

  /** Delivers one read's worth now, and gives its length. The kernel first hands over all that it has in transit. */
  read(): number {
    const count = orUndefined(() => readSync(this.fd, Master.scratch)) ?? 0
    if (count > 0) this.deliver(count)
    return count
  }

  /** Delivers all that the terminal holds. */
  drain(): void {
    for (let total = 0, count = 1; count > 0 && total < drainBytes; total += count) count = this.read()
  }

  /** Delivers the first `count` bytes of `scratch`. */
  deliver(count: number): void {
    const bytes = Buffer.allocUnsafeSlow(count)
    Master.scratch.copy(bytes, 0, 0, count)
    this.onOutput(bytes)
  }
}
