import type { Writable } from "node:stream"
import { stopwatch } from "@ptyard/core/internal"
import { activityOf } from "@ptyard/posix/internal"

/** Input that may be on its way through `script` before we ask whether it has arrived. */
const windowBytes = 16_384
/** Under a flood of output `script` may never be seen at rest. Typing still gets this much through, this often. */
const trickle = { bytes: 256, everyMs: 10 }

/** The input of `script`, which would take any amount into its memory. This gives it only what the terminal takes. */
export class RelayInput {
  private credit = windowBytes
  private isClogged = false
  private lastGrant = 0

  constructor(
    private readonly relay: number,
    private readonly stdin: Writable,
  ) {}

  get isEmpty(): boolean {
    return this.stdin.writableLength === 0
  }

  /** Gives the number of bytes taken. */
  write(bytes: Uint8Array): number {
    if (!this.isEmpty) return 0
    if (this.credit === 0) this.renew()
    const count = Math.min(bytes.length, this.credit)
    this.credit -= count
    if (count > 0) this.stdin.write(Buffer.from(bytes.subarray(0, count)))
    return count
  }

  private renew(): void {
    const activity = activityOf(this.relay)
    const now = stopwatch()
    if (activity !== "working") this.isClogged = activity === "clogged"
    if (this.isClogged || (activity === "working" && now - this.lastGrant < trickle.everyMs)) return
    this.credit = activity === "working" ? trickle.bytes : windowBytes
    this.lastGrant = now
  }
}
