import type { Reader } from "../driver/PtyDriver.js"
import type { Delivery } from "../input/ProgramInput.js"

/** A read that gives up this soon may be a glance: vim takes one after Escape, and while it quits. */
const briefReadMs = 200

/** Such reads count once they have gone on for this long, as Python 3.13's do for ever. */
const persistenceMs = 250

/** Input that has woken nobody in this time never will: the kernel took it, as it does an unfinished line. */
const deliveryMs = 150

type Reading = Extract<Reader, { state: "reading" }>

/** One look at a session. */
export interface Probe {
  readonly reader: Reader
  readonly at: number
  /** The end of the output. */
  readonly cursor: number
  readonly delivery: Delivery | undefined
}

const hasRun = (before: Reading, after: Reading): boolean =>
  before.thread !== after.thread || before.sleeps !== after.sleeps

/** With the surroundings known, the verdict tells a glance from a wait by the screen. */
const isBrief = ({ timeoutMs, surroundings }: Reading): boolean =>
  surroundings === undefined && (timeoutMs ?? Infinity) <= briefReadMs

/** Decides, from a series of probes, that a reader is at rest, and has taken all that it was sent. */
export class ReaderWatch {
  /** The first of the probes that agree with the latest. */
  #since: (Probe & { readonly reader: Reading }) | undefined
  /** A reader as it was before it could have taken `delivery`. */
  #before: { readonly delivery: Delivery; readonly reader: Reading } | undefined

  /** `likely`: it has just been found reading, so the next probe should come at once. */
  see(probe: Probe): "at rest" | "likely" | "not yet" {
    const { reader } = probe
    const since = this.#since
    if (reader.state !== "reading") {
      this.#since = undefined
      return "not yet"
    }
    const hasTakenInput = this.#hasTakenInput(probe, reader)
    const agrees =
      since?.cursor === probe.cursor &&
      since.delivery === probe.delivery &&
      since.reader.thread === reader.thread &&
      ((reader.timeoutMs ?? Infinity) <= briefReadMs || !hasRun(since.reader, reader))
    if (!agrees) {
      this.#since = { ...probe, reader }
      return "likely"
    }
    return hasTakenInput && (!isBrief(reader) || probe.at - since.at >= persistenceMs) ? "at rest" : "not yet"
  }

  /** Just after a write, the reader is often still found asleep, with the input not yet handed to it. */
  #hasTakenInput({ delivery, at }: Probe, reader: Reading): boolean {
    if (delivery === undefined || at - delivery.at >= deliveryMs) return true
    if (this.#before?.delivery !== delivery)
      this.#before = { delivery, reader: delivery.readerBefore?.state === "reading" ? delivery.readerBefore : reader }
    return hasRun(this.#before.reader, reader)
  }
}
