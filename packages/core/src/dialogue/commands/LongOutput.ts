import { limits } from "../../limits.js"
import type { SessionOutput } from "../../output/SessionOutput.js"
import type { Entry } from "../../shell/CommandLog.js"

/** Keeps the raw output of the latest `run` until it has been read, since the session's buffer may hold too little. */
export class LongOutput {
  readonly #output: SessionOutput
  #kept: { readonly entry: Entry; text: string } | undefined

  constructor(output: SessionOutput) {
    this.#output = output
    output.listeners.add({ onText: (text) => this.#hear(text) })
  }

  /** The command has just been entered. */
  keep(entry: Entry): void {
    this.#kept = { entry, text: "" }
  }

  /** The raw output from a command's Enter to its end, if all of that is still there. */
  take(entry: Entry): string | undefined {
    const { rawFrom, rawTo } = entry
    if (rawFrom === undefined || rawTo === undefined) return undefined
    const kept = this.#kept?.entry === entry ? this.#kept.text : undefined
    const { text, dropped } = this.#output.raw.read(rawFrom, rawTo - rawFrom)
    if (kept !== undefined && dropped > 0) this.#kept = undefined
    return dropped === 0 ? text : kept
  }

  #hear(text: string): void {
    const kept = this.#kept
    if (kept === undefined) return
    const { rawFrom = 0, rawTo = Infinity } = kept.entry
    if (rawFrom + kept.text.length < rawTo) kept.text += text
    if (kept.text.length > limits.exactOutput) this.#kept = undefined
  }
}
