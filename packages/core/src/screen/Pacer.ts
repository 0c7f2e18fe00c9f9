import type * as Effect from "effect/Effect"
import { inLaterSlice, isSliceUp } from "../eventLoop.js"
import type { Notifier } from "../Notifier.js"
import type { Flow } from "../output/Flow.js"

/** Does a little of some work, and says whether that was the last of it. */
export type Step = () => boolean

/** A driver that cannot pause would queue without end. Past this many units, the host waits for the screen instead. */
const maxQueued = 16_777_216

/** Runs a screen's work in order: at once while that is quick, and otherwise in slices, with the program paused. */
export class Pacer {
  readonly #flow: Flow
  readonly #changes: Notifier
  readonly #queue: Array<{ readonly step: Step; readonly size: number }> = []
  #queued = 0
  #done = 0
  #scheduled = false
  #working = false

  constructor(flow: Flow, changes: Notifier) {
    this.#flow = flow
    this.#changes = changes
  }

  get isIdle(): boolean {
    return this.#queue.length === 0
  }

  run(step: Step, size: number): void {
    this.#queue.push({ step, size })
    this.#queued += size
    if (!this.#working && (!this.#scheduled || this.#queued > maxQueued)) this.#work()
  }

  /** Completes once the work that is queued now is done. */
  caughtUp(): Effect.Effect<void> {
    const target = this.#done + this.#queue.length
    return this.#changes.until(() => this.#done >= target)
  }

  /** Gives up the work that is queued. */
  drop(): void {
    this.#done += this.#queue.splice(0).length
    this.#queued = 0
  }

  /** It always takes one step, so a prompt or an echo is drawn at once, however busy the host is. */
  #work(): void {
    this.#working = true
    for (let work = this.#queue[0]; work !== undefined; work = this.#queue[0]) {
      if (work.step()) {
        this.#queue.shift()
        this.#queued -= work.size
        this.#done++
      }
      if (isSliceUp() && this.#queued <= maxQueued) break
    }
    this.#working = false
    if (!this.isIdle && !this.#scheduled) {
      this.#scheduled = true
      inLaterSlice(() => {
        this.#scheduled = false
        this.#work()
        this.#changes.notify()
      })
    }
    // Last, since a driver may deliver more output from inside the call that resumes it.
    this.#flow.hold(this, !this.isIdle)
  }
}
