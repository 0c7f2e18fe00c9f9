/** About what the kernel holds for a terminal that nobody reads. */
const holdBytes = 16_384

/**
 * Bun always reads, so a pause has to block the program's writes instead. That waits until a terminal's worth has
 * been held back: as on other drivers, a paused program can still say a few last words and exit.
 */
export class Valve {
  private readonly held: Array<Uint8Array> = []
  private heldBytes = 0
  private isFlowing = true
  private isBlocked = false

  constructor(
    private readonly onOutput: (bytes: Uint8Array) => void,
    private readonly setOutput: (on: boolean) => void,
  ) {}

  get isEmpty(): boolean {
    return this.held.length === 0
  }

  push(bytes: Uint8Array): void {
    if (this.isFlowing && this.isEmpty) return void this.onOutput(bytes)
    this.held.push(bytes)
    this.heldBytes += bytes.length
    if (this.heldBytes >= holdBytes) this.block(true)
  }

  setFlowing(flowing: boolean): void {
    this.isFlowing = flowing
    // Not at once: this may be called from within `onOutput`.
    if (flowing && !this.isEmpty) queueMicrotask(() => this.release(() => this.isFlowing))
  }

  /** Delivers what is held, paused or not. */
  flush(): void {
    this.release(() => true)
  }

  /** Drops what is held, and lets the terminal alone from now on. */
  close(): void {
    this.held.length = 0
    this.block(false)
  }

  private release(mayGoOn: () => boolean): void {
    for (let bytes = this.held[0]; bytes !== undefined && mayGoOn(); bytes = this.held[0]) {
      this.held.shift()
      this.heldBytes -= bytes.length
      this.onOutput(bytes)
    }
    if (this.isEmpty) this.block(false)
  }

  private block(blocked: boolean): void {
    if (blocked !== this.isBlocked) this.setOutput(!blocked)
    this.isBlocked = blocked
  }
}
