import type { Reader } from "../driver/PtyDriver.js"
import type { Delivery } from "../input/ProgramInput.js"

/** A read that gives up this soon may only be a check for input: vim makes one after Escape, and while it quits. */
const briefReadMs = 200

/** Such reads count once they have gone on for this long, as Python 3.13's do for ever. */
const persistenceMs = 250

/** Input that has woken nobody in this time never will: the kernel took it, as it does an unfinished line. */
const deliveryMs = 150

/** One look at a session. */
export interface Probe {
  readonly reader: Reader
  readonly at: number
  /** The end of the output. */
  readonly cursor: number
  readonly delivery: Delivery | undefined
  /** How the wait would end by the verdict, if enough silence has passed for that. */
  readonly due: "input" | "idle" | undefined
}

const threadOf = (reader: Reader | undefined) => (reader?.state === "reading" ? reader : undefined)

const hasRun = (before: Reader | undefined, after: Reader): boolean =>
  threadOf(before)?.thread !== threadOf(after)?.thread || threadOf(before)?.sleeps !== threadOf(after)?.sleeps

/** One probe may catch a program between two steps, so a wait ends only when the next finds that nothing has moved. */
export class Probes {
  #last: Probe | undefined
  /** When the probes that agree with the last began. */
  #since = 0
  /** The reader as it was before it could have taken `delivery`. */
  #before: { readonly delivery: Delivery; readonly reader: Reader } | undefined
  /** The last probe found a reader, and did not agree with the probe before it. */
  #wasNew = false

  /** How the wait ends, if it does. `confirm`: it may, so the next probe should come at once. */
  add(probe: Probe): "input" | "idle" | "confirm" | undefined {
    const [last, wasNew, { reader, at, due }] = [this.#last, this.#wasNew, probe]
    const thread = threadOf(reader)
    const isBrief = (thread?.timeoutMs ?? Infinity) <= briefReadMs
    const hasTakenInput = thread === undefined || this.#hasTakenInput(probe)
    const isSame = last?.cursor === probe.cursor && last.delivery === probe.delivery
    const agrees =
      isSame && threadOf(last.reader)?.thread === thread?.thread && (isBrief || !hasRun(last.reader, reader))
    this.#last = probe
    this.#wasNew = thread !== undefined && !agrees
    if (!agrees) this.#since = at
    // A program that reads and prints without end must not be probed every millisecond for as long.
    if (due === undefined || (this.#wasNew && due === "input")) return this.#wasNew && !wasNew ? "confirm" : undefined
    // With no thread to compare, output that came while the host was held up may have yet to be read.
    if (due === "idle" || thread === undefined) return isSame && last.due === due ? due : "confirm"
    // With the surroundings known, the verdict tells a brief read from a wait by the screen.
    const hasLasted = !isBrief || thread.surroundings !== undefined || at - this.#since >= persistenceMs
    return hasTakenInput && hasLasted ? due : undefined
  }

  /** Just after a write, the reader is often still found asleep, with the input not yet handed to it. */
  #hasTakenInput({ delivery, at, reader }: Probe): boolean {
    if (delivery === undefined || at - delivery.at >= deliveryMs) return true
    if (this.#before?.delivery !== delivery)
      this.#before = { delivery, reader: threadOf(delivery.readerBefore) ?? reader }
    return hasRun(this.#before.reader, reader)
  }
}
