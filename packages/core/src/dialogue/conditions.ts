import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Reader } from "../driver/PtyDriver.js"
import { sleepUntilLimit, whenThereIsTime } from "../eventLoop.js"
import type { ProgramInput } from "../input/ProgramInput.js"
import { firstProbeDelayMs, nextProbeDelayMs } from "../input/probing.js"
import type { Display } from "../screen/Display.js"
import { InputJudge } from "./InputJudge.js"

/** What the conditions look at. */
export interface Watched {
  readonly display: Display
  readonly program: ProgramInput
  /** No input is on its way to the program. */
  readonly inputIsIdle: () => boolean
  readonly startedAt: number
  readonly idleMs: number
}

/** A program that is paused for a slow reader, or has only just been typed at, is not idle. */
const silenceLeftMs = ({ display, program, inputIsIdle, startedAt, idleMs }: Watched, now: number): number =>
  display.output.flow.paused || !inputIsIdle()
    ? idleMs
    : Math.min(idleMs, Math.max(startedAt, display.output.lastOutputAt, program.lastDelivery?.at ?? 0) + idleMs - now)

export const untilIdle = (watched: Watched): Effect.Effect<"idle"> =>
  Effect.gen(function* () {
    for (let leftMs = watched.idleMs; leftMs > 0; leftMs = silenceLeftMs(watched, yield* Clock.currentTimeMillis))
      yield* sleepUntilLimit(leftMs)
    return "idle" as const
  })

const busy: Reader = { state: "busy" }

export const untilInput = (watched: Watched): Effect.Effect<"input" | "idle"> =>
  Effect.gen(function* () {
    const { display, program } = watched
    const isStill = (): boolean => watched.inputIsIdle() && !display.output.flow.paused
    const judge = new InputJudge()
    let [delay, wasLikely] = [firstProbeDelayMs, false]
    while (true) {
      const delivery = program.lastDelivery
      const reader = isStill() && program.process !== undefined ? yield* whenThereIsTime(program.process.reader) : busy
      const at = yield* Clock.currentTimeMillis
      const isCurrent = isStill() && delivery === program.lastDelivery
      const verdict = judge.judge({ reader: isCurrent ? reader : busy, at, cursor: display.output.raw.end, delivery })
      if (verdict === "waiting") return "input" as const
      if (reader.state === "unknown" && silenceLeftMs(watched, at) <= 0) return "idle" as const
      // A program that reads and prints without end must not be probed every millisecond for as long.
      const confirm = verdict === "likely" && !wasLikely
      wasLikely = verdict === "likely"
      yield* Effect.sleep(confirm ? firstProbeDelayMs : delay)
      if (!confirm) delay = nextProbeDelayMs(delay)
    }
  })
