// The conditions that end a wait by the passing of time: silence, and a program that wants input.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Reader } from "../driver/PtyDriver.js"
import { eventLoopTurn, sleepUntilLimit, whenThereIsTime } from "../eventLoop.js"
import { firstProbeDelayMs, nextProbeDelayMs } from "../input/probing.js"
import type { DialogueParts } from "./DialogueParts.js"
import { ReaderWatch } from "./ReaderWatch.js"
import { judge, type Verdict } from "./verdict.js"

/** What the conditions look at. */
export interface Watched extends DialogueParts {
  /** The wait's own typing is done. */
  readonly isTyped: () => boolean
  readonly startedAt: number
  readonly idleMs: number
}

/** Nothing is on its way to the program, and nothing of ours holds it up. */
const isStill = ({ display, keyboard, isTyped }: Watched): boolean =>
  isTyped() && keyboard.isIdle && !display.output.flow.paused

/** When something was last printed or sent. */
const lastActiveAt = ({ display, program }: DialogueParts): number =>
  Math.max(display.output.lastOutputAt, program.lastDelivery?.at ?? 0)

/** A program that is paused for a slow reader, or has only just been typed at, is not idle. */
const silenceLeftMs = (watched: Watched, idleMs: number, now: number): number =>
  isStill(watched) ? Math.min(idleMs, Math.max(watched.startedAt, lastActiveAt(watched)) + idleMs - now) : idleMs

export const untilIdle = (watched: Watched): Effect.Effect<"idle"> =>
  Effect.gen(function* () {
    const { idleMs } = watched
    for (let leftMs = idleMs; leftMs > 0; leftMs = silenceLeftMs(watched, idleMs, yield* Clock.currentTimeMillis))
      yield* sleepUntilLimit(leftMs)
    return "idle" as const
  })

const busy: Reader = { state: "busy" }

const readerOf = ({ program }: DialogueParts): Effect.Effect<Reader> =>
  whenThereIsTime(Effect.suspend(() => program.process?.reader ?? Effect.succeed(busy)))

const verdictOn = ({ observer, program, keyboard }: DialogueParts, reader: Reader): Verdict =>
  judge(
    observer.evidence(reader, program.lastDelivery?.readerBefore, keyboard.hiddenInput.lastModes?.lineMode === true),
  )

/** The verdict of this instant, with no wait for the output to settle. */
export const activityNow = (parts: DialogueParts): Effect.Effect<Verdict["says"]> =>
  Effect.map(Effect.zipRight(parts.display.caughtUp, readerOf(parts)), (reader) => verdictOn(parts, reader).says)

/** A probe that finds output at most this fresh follows it closely, since that is how most work ends. */
const freshMs = 20

/** Takes no time by the clock, so it also ends under a `TestClock` that nobody adjusts. */
const toldOfInput = (watched: Watched, untilReading: Effect.Effect<void>): Effect.Effect<"input"> =>
  Effect.gen(function* () {
    const { display, program } = watched
    while (true) {
      yield* display.output.changes.until(() => isStill(watched))
      yield* untilReading
      // It may be reading the answer to a query, which is sent once the screen has come to that.
      yield* display.caughtUp
      if (!program.isReplying && (yield* readerOf(watched)).state === "reading" && isStill(watched))
        return "input" as const
      yield* eventLoopTurn
    }
  })

export const untilInput = (watched: Watched): Effect.Effect<"input" | "idle"> =>
  Effect.suspend(() => {
    const untilReading = watched.program.process?.untilReading
    return untilReading === undefined
      ? probeForInput(watched)
      : Effect.raceFirst(probeForInput(watched), toldOfInput(watched, untilReading))
  })

/** The silence after which a wait for input gives up, and ends as `idle`. */
const idleMsFor = (verdict: Verdict, { idleMs }: Watched): number => {
  if (verdict.says === "waiting") return Infinity
  return verdict.says === "working" ? Math.max(idleMs, verdict.idleMs) : idleMs
}

/** Asks for a verdict again and again: often at first and after output, and less often as silence goes on. */
const probeForInput = (watched: Watched): Effect.Effect<"input" | "idle"> =>
  Effect.gen(function* () {
    const { display, program, keyboard } = watched
    const { raw, changes } = display.output
    const readerWatch = new ReaderWatch()
    let [delay, wasLikely, idleSince] = [firstProbeDelayMs, false, Infinity]
    while (true) {
      const [delivery, wasStill] = [program.lastDelivery, isStill(watched)]
      const found = wasStill ? yield* readerOf(watched) : busy
      const at = yield* Clock.currentTimeMillis
      // What was found is stale if something was sent while the driver looked.
      const reader = isStill(watched) && delivery === program.lastDelivery ? found : busy
      const cursor = raw.end
      const seen = readerWatch.see({ reader, at, cursor, delivery })
      const verdict = verdictOn(watched, reader)
      let nextMs = delay
      if (verdict.says === "waiting") {
        const leftMs = Math.min(verdict.quietMs, lastActiveAt(watched) + verdict.quietMs - at)
        if (leftMs > 0) nextMs = Math.min(delay, leftMs)
        else if (verdict.needsRawMode && !keyboard.hiddenInput.isKnown) {
          yield* keyboard.hiddenInput.now
          nextMs = 0
        } else if (reader.state === "unknown" || seen === "at rest") {
          // With no witness, output that arrived while the host was held up has yet to be read.
          if (reader.state === "unknown") yield* Effect.sleep(firstProbeDelayMs)
          if (raw.end === cursor) return "input" as const
        }
      }
      const idleMs = idleMsFor(verdict, watched)
      // Two probes must agree, since the first may have caught the program between two steps.
      idleSince = silenceLeftMs(watched, idleMs, at) > 0 ? Infinity : Math.min(idleSince, at)
      if (idleSince < at) return "idle" as const

      // A program that reads and prints without end must not be probed every millisecond for as long.
      const confirm = seen === "likely" && !wasLikely
      wasLikely = seen === "likely"
      if (confirm || idleSince === at) yield* Effect.sleep(firstProbeDelayMs)
      else if (at - display.output.lastOutputAt < freshMs || nextMs <= firstProbeDelayMs) {
        yield* Effect.sleep(nextMs)
        delay = nextProbeDelayMs(delay)
      } else {
        const woke = yield* Effect.timeoutOption(Effect.interruptible(changes.until(() => raw.end > cursor)), nextMs)
        delay = woke._tag === "Some" ? firstProbeDelayMs : nextProbeDelayMs(delay)
      }
    }
  })
