import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { gatherFlood } from "../output/gatherFlood.js"
import { frameMs } from "../screen/Emulator.js"
import type { Screen } from "../screen/Screen.js"
import type { Conditions } from "./checkWait.js"
import type { Watched } from "./conditions.js"
import { isRowNew } from "./sinceTime.js"

/** Tests what the screen shows, at each change. */
export class ScreenWatch {
  /** The row that matched at the last look. */
  match: string | undefined
  /** What the caller's test threw. That ends the wait, which throws it on. */
  fault: { readonly thrown: unknown } | undefined
  readonly #screen: Screen
  readonly #condition: NonNullable<Conditions["screen"]>
  readonly #since: number | undefined

  constructor(screen: Screen, condition: NonNullable<Conditions["screen"]>, since: number | undefined) {
    this.#since = since
    this.#screen = screen
    this.#condition = condition
  }

  get holds(): boolean {
    const { pattern, test, absent = false } = this.#condition
    if (this.#since !== undefined && this.#screen.moments.lastAt <= this.#since) return false
    if (pattern === undefined)
      try {
        return Boolean(test?.(this.#screen.styledView())) !== absent
      } catch (thrown) {
        this.fault = { thrown }
        return true
      }
    // The cursor's row is also tried with its blanks, as a prompt has them.
    const screen = this.#screen
    const rows = [...screen.view().text.split("\n"), ...screen.wrappedLines(), screen.rowBeforeCursor()]
    this.match = rows.find(
      (row, index) =>
        (index < rows.length - 1 || row.endsWith(" ")) &&
        row.length <= pattern.maxLine &&
        pattern.test(row) &&
        (absent || isRowNew(screen, row, this.#since)),
    )
    return (this.match === undefined) === absent
  }

  /** Completes once the condition has held for as long as it asks. */
  until({ display, isTyped }: Watched): Effect.Effect<"screen"> {
    const { raw, changes } = display.output
    const screen = this.#screen
    return Effect.gen(this, function* () {
      let [heldSince, frameSince] = [Infinity, Infinity]
      yield* changes.until(isTyped)
      while (true) {
        yield* display.caughtUp
        const now = yield* Clock.currentTimeMillis
        const [seen, size] = [raw.end, screen.size]
        frameSince = screen.modes.frameOpen ? Math.min(frameSince, now) : Infinity
        const isHalfDrawn = screen.modes.frameOpen && now - frameSince < frameMs
        if (!isHalfDrawn) heldSince = this.holds ? Math.min(heldSince, now) : Infinity
        const dueAt = isHalfDrawn ? frameSince + frameMs : heldSince + (this.#condition.forMs ?? 0)
        if (dueAt <= now || this.fault !== undefined) return "screen" as const
        const isResized = (): boolean => screen.size.cols !== size.cols || screen.size.rows !== size.rows
        yield* changes.within(dueAt - now, () => raw.end > seen || isResized())
        yield* gatherFlood(raw, seen)
      }
    })
  }
}
