import { beatsOfSilence, type FrameChannel } from "../protocol/FrameChannel.js"

type Watched = Pick<FrameChannel, "isQuiet" | "isSilentAtBeat" | "send">

/** How many of the links on a local socket send a heartbeat at each beat, as long as all are answered. */
const linksPerBeat = 16

/**
 * Watches all the links to one daemon, on one timer. Links on a local socket nearly always fall silent together, when
 * the daemon is stuck. So they take turns, and a thousand idle sessions wake the host no more than a few do.
 */
export class Heartbeats {
  readonly #silenceMs: number
  readonly #takeTurns: boolean
  /** The one whose turn is next comes first. */
  readonly #links = new Map<Watched, () => void>()
  #pulse: NodeJS.Timeout | undefined

  /** `takeTurns` must be false if the daemon hangs up on a link that is silent. */
  constructor(silenceMs: number, takeTurns: boolean) {
    this.#silenceMs = silenceMs
    this.#takeTurns = takeTurns
  }

  watch(link: Watched, onSilence: () => void): void {
    if (this.#silenceMs === 0) return
    this.#links.set(link, onSilence)
    this.#pulse ??= setInterval(() => this.#beat(), this.#silenceMs / beatsOfSilence).unref()
  }

  forget(link: Watched): void {
    this.#links.delete(link)
    if (this.#links.size > 0) return
    clearInterval(this.#pulse)
    this.#pulse = undefined
  }

  #beat(): void {
    const links = [...this.#links]
    const allAnswered = links.every(([link]) => !link.isQuiet)
    for (const [link, onSilence] of this.#takeTurns && allAnswered ? links.slice(0, linksPerBeat) : links) {
      this.#links.delete(link)
      this.#links.set(link, onSilence)
      if (link.isSilentAtBeat()) onSilence()
      else link.send("HEARTBEAT")
    }
  }
}
