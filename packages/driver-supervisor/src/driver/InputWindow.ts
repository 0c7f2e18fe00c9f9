import { WriteQueue } from "@ptyard/posix/internal"
import { sizes } from "../protocol/frames.js"
import type { Result } from "../protocol/messages.js"
import type { Link } from "./Link.js"

/** Input sent on credit. What the terminal has not taken is kept, to be sent again if a cut loses it. */
export class InputWindow {
  readonly writes = new WriteQueue((bytes) => this.#send(bytes), "when told")
  #link: Link | undefined
  #sent = 0
  #taken = 0
  readonly #untaken: Array<{ readonly offset: number; readonly bytes: Uint8Array }> = []

  get isIdle(): boolean {
    return this.#taken >= this.#sent && this.writes.isEmpty
  }

  /** Goes on over this link, from the byte that the daemon has reached. */
  connect(link: Link, { inputReceived, inputTaken }: Omit<Result<"attach">, "pid">): void {
    for (const { offset, bytes } of this.#untaken) if (offset >= inputReceived) link.send("INPUT", bytes)
    this.#link = link
    this.#sent = Math.max(this.#sent, inputReceived)
    this.acknowledge(inputTaken)
  }

  acknowledge(taken: number): void {
    this.#taken = Math.max(this.#taken, taken)
    while ((this.#untaken[0]?.offset ?? taken) < taken) this.#untaken.shift()
    this.writes.advance()
  }

  #send(wanted: Uint8Array): number {
    const room = Math.min(this.#taken + sizes.inputWindow - this.#sent, sizes.data)
    if (room <= 0 || !this.#link?.alive) return 0
    // One frame each, so the daemon has either all of a piece or none of it.
    const bytes = Uint8Array.prototype.slice.call(wanted, 0, room)
    this.#untaken.push({ offset: this.#sent, bytes })
    this.#sent += bytes.length
    this.#link.send("INPUT", bytes)
    return bytes.length
  }
}
