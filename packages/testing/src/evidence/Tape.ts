import type { Size } from "@ptyard/core"
import { stopwatch } from "@ptyard/core/internal"
import type { Session } from "@ptyard/embed"
import type { Censor } from "./Censor.js"

/** A tape is in memory until its test ends, so past this many UTF-16 units it drops its oldest output. */
const maxLength = 8_000_000

/** What keeping an event costs beside its text, in the same units. */
const eventCost = 32

type Event = readonly [seconds: number, code: string, data: string]

/** The recording of one of a test's programs, through its restarts. */
export class Tape {
  readonly startedAt = stopwatch()
  readonly #session: Session
  #header: { readonly title?: string } | undefined
  #events: Array<Event> = []
  #length = 0
  /** Where the output that has been recorded ends, as the session counts. */
  #cursor = 0
  #isFirstRun = true
  #isFollowing = true

  constructor(session: Session) {
    this.#session = session
    void this.#follow(async () => {
      for await (const line of session.asciicast())
        if (this.#header === undefined) this.#header = JSON.parse(line)
        else this.#add(JSON.parse(line))
    })
  }

  get output(): string {
    return this.#outputs.join("")
  }

  /** After a restart. The stream of asciicast lines ends at an exit, and a new one would begin with all the old output. */
  resume(): void {
    if (this.#isFollowing) return
    this.#isFirstRun = false
    this.#isFollowing = true
    void this.#follow(async () => {
      for await (const { text } of this.#session.stream({ cursor: this.#cursor })) this.#addNow("o", text)
    })
  }

  /** Only the first run's stream tells of resizes. */
  resized({ cols, rows }: Size): void {
    if (!this.#isFirstRun) this.#addNow("r", `${cols}x${rows}`)
  }

  /** The text of an asciicast v2 file. */
  cast(censor: Censor): string {
    const outputs = censor.pieces(this.#outputs)
    const events = this.#events.map(([seconds, code, data], at) => [seconds, code, code === "o" ? outputs[at] : data])
    const header = { ...this.#header, title: censor.text(this.#header?.title ?? "") }
    return [header, ...events].map((line) => `${JSON.stringify(line)}\n`).join("")
  }

  get #outputs(): Array<string> {
    return this.#events.map(([, code, data]) => (code === "o" ? data : ""))
  }

  /** A session that is lost has its recording up to then, and the test hears of the loss from its own calls. */
  async #follow(read: () => Promise<void>): Promise<void> {
    await read().catch(() => {})
    this.#isFollowing = false
  }

  #addNow(code: string, data: string): void {
    const seconds = Math.round(stopwatch() - this.startedAt) / 1_000
    this.#add([Math.max(seconds, this.#events.at(-1)?.[0] ?? 0), code, data])
  }

  #add(event: Event): void {
    const [, code, data] = event
    this.#events.push(event)
    if (code !== "o") return
    this.#cursor += data.length
    this.#length += data.length + eventCost
    if (this.#length <= maxLength) return
    this.#events = this.#events.filter(([, code, { length }]) => {
      if (code !== "o" || this.#length <= maxLength / 2) return true
      this.#length -= length + eventCost
      return false
    })
  }
}
