import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { PtyProcess, Size } from "../driver/PtyDriver.js"
import type { SessionOutput } from "../output/SessionOutput.js"

/** The kernel is also asked between a wait's own probes, so that other rules than today's can be tried on its answers. */
const sampleMs = 10

/** Asking for the modes may start a process, so it is done once for each pause of this length in the output. */
const pauseMs = 30

/** In characters. Later events are left out. */
const maxLength = 4_000_000

type Question = "reader" | "modes" | "foreground"

/** Times are milliseconds from the start. An answer of the kernel ends with the last time at which it was given. */
type Event = [at: number, kind: string, value: unknown, lastAt?: number]

/** All that the verdict on input rests on, with its timing: what was printed and typed, and what the kernel said. */
export class WaitRecording {
  readonly #output: SessionOutput
  readonly #clock: Clock.Clock
  readonly #startedAt: number
  readonly #events: Array<Event> = []
  readonly #answers = new Map<Question, { readonly json: string; readonly event: Event }>()
  #length = 0

  constructor(output: SessionOutput, size: Size, clock: Clock.Clock) {
    this.#output = output
    this.#clock = clock
    this.#startedAt = clock.unsafeCurrentTimeMillis()
    this.add("size", size)
    output.listeners.add({ onText: (text) => this.add("output", text), onResize: (next) => this.add("size", next) })
  }

  /** A header and then the events, each as one line of JSON. */
  get text(): string {
    const header = { format: "ptyard waits", version: 1, startedAt: this.#startedAt, isCut: this.#isFull }
    return [header, ...this.#events].map((line) => `${JSON.stringify(line)}\n`).join("")
  }

  add(kind: string, value: unknown): Event {
    const event: Event = [this.#now, kind, value ?? null]
    if (this.#isFull) return event
    this.#length += JSON.stringify(event).length
    this.#events.push(event)
    return event
  }

  /** Records the answer to a question for the kernel. */
  noted<A>(question: Question, ask: Effect.Effect<A>): Effect.Effect<A> {
    return Effect.tap(ask, (answer) => {
      const json = JSON.stringify(answer ?? null)
      const last = this.#answers.get(question)
      if (last?.json === json) last.event[3] = this.#now
      else this.#answers.set(question, { json, event: this.add(question, answer) })
    })
  }

  /** Keeps asking, until the process exits or the recording is full. */
  sample(process: PtyProcess): Effect.Effect<void> {
    const output = this.#output
    let askedAt: number | undefined
    const askModes = Effect.suspend(() => {
      if (askedAt === output.raw.end || this.#clock.unsafeCurrentTimeMillis() - output.lastOutputAt < pauseMs)
        return Effect.void
      askedAt = output.raw.end
      return Effect.all([
        this.noted("modes", process.modes),
        this.noted("foreground", process.foreground ?? Effect.void),
      ])
    })
    const again = (ask: Effect.Effect<unknown>) =>
      Effect.asVoid(Effect.repeat(Effect.delay(ask, sampleMs), { until: () => this.#isFull }))
    return Effect.raceAll([again(this.noted("reader", process.reader)), again(askModes), Effect.ignore(process.exit)])
  }

  get #now(): number {
    return this.#clock.unsafeCurrentTimeMillis() - this.#startedAt
  }

  get #isFull(): boolean {
    return this.#length >= maxLength
  }
}
