import { readSync, writeSync } from "node:fs"
import type { SocketConstructorOpts } from "node:net"
import { ReadStream } from "node:tty"
import { errnoOf } from "@ptyard/posix"

/** Several times what a terminal holds, so it only cuts off a grandchild that writes as fast as we read. */
const drainBytes = 262_144

/** Shared by all terminals: each read is copied out before the next. */
const scratch = Buffer.allocUnsafeSlow(65_536)

/** The host's side of a terminal. Output goes straight to a callback, with no stream buffer in between. */
export class Master {
  private readonly stream: ReadStream

  constructor(
    private readonly fd: number,
    private readonly onOutput: (bytes: Uint8Array) => void,
  ) {
    const onread = { buffer: scratch, callback: (count: number) => this.deliver(count) }
    this.stream = new ReadStream(fd, { onread } as SocketConstructorOpts)
    // libuv takes a hang-up after a short read for the end, with output unread. Only `close` may close the descriptor.
    this.stream.destroy = () => this.stream
    this.stream.resume()
  }

  setFlowing(flowing: boolean): void {
    if (flowing) this.stream.resume()
    else this.stream.pause()
  }

  write(bytes: Uint8Array): number {
    try {
      return writeSync(this.fd, bytes)
    } catch (error) {
      // EIO: the program is going, and its exit will settle the write.
      if (errnoOf(error) === "EAGAIN" || errnoOf(error) === "EIO") return 0
      throw error
    }
  }

  /** Delivers one read's worth now, paused or not. Gives its length, 0 if nothing was waiting. */
  read(): number {
    let count: number
    try {
      count = readSync(this.fd, scratch)
    } catch {
      return 0
    }
    if (count > 0) this.deliver(count)
    return count
  }

  /** Delivers all that the terminal holds. */
  drain(): void {
    for (let total = 0, count = 1; count > 0 && total < drainBytes; total += count) count = this.read()
  }

  close(): void {
    ReadStream.prototype.destroy.call(this.stream)
  }

  private deliver(count: number): boolean {
    const bytes = Buffer.allocUnsafeSlow(count)
    scratch.copy(bytes, 0, 0, count)
    this.onOutput(bytes)
    return true
  }
}
