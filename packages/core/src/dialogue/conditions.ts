// The conditions that end a wait by the passing of time: silence, and a program that wants input.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Reader } from "../driver/PtyDriver.js"
import { eventLoopTurn, sleepUntilLimit } from "../eventLoop.js"
import { firstProbeDelayMs, nextProbeDelayMs } from "../input/probing.js"
import type { DialogueParts } from "./DialogueParts.js"
import { type Probe, Probes } from "./Probes.js"
import { judge, silence, type Verdict } from "./verdict.js"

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

export const untilTyped = ({ display, isTyped }: Watched): Effect.Effect<"typed"> =>
  Effect.as(display.output.changes.until(isTyped), "typed")

export const untilIdle = (watched: Watched): Effect.Effect<"idle"> =>
  Effect.gen(function* () {
    const { idleMs } = watched
    for (let leftMs = idleMs; leftMs > 0; leftMs = silenceLeftMs(watched, idleMs, yield* Clock.currentTimeMillis))
      yield* sleepUntilLimit(leftMs)
    return "idle" as const
  })

/** The verdict on what a probe found. With no kernel, a frame needs the terminal's modes, which are costly to ask for. */
const verdictOn = (parts: DialogueParts, reader: Reader, silentMs: number): Effect.Effect<Verdict> => {
  const { observer, program, keyboard } = parts
  const { hiddenInput } = keyboard
  const decide = () => judge(observer.evidence(reader, program.lastDelivery?.readerBefore, hiddenInput.lastModes))
  const verdict = decide()
  const needsModes = verdict.because === "frame" && reader.state === "unknown" && !hiddenInput.isKnown
  return needsModes && silentMs >= silence.pause ? Effect.map(hiddenInput.now, decide) : Effect.succeed(verdict)
}

/** The verdict of this instant, with no wait for the output to settle. */
const verdictNow = (parts: DialogueParts): Effect.Effect<Verdict> =>
  Effect.flatMap(Effect.zipRight(parts.display.caughtUp, parts.program.reader), (reader) => verdictOn(parts, reader, 0))

/** A sign of waiting that needs a long silence, as a test watcher's does, means work until that has passed. */
export const activityNow = (parts: DialogueParts): Effect.Effect<Verdict["says"]> =>
  Effect.zipWith(verdictNow(parts), Clock.currentTimeMillis, ({ says, silenceMs }, now) =>
    says === "waiting" && lastActiveAt(parts) + silenceMs - now > 2 * silence.pause ? "working" : says,
  )

/** Which rule ended a wait, or held when its time was up. */
export const explain = (parts: DialogueParts, reason: string): Effect.Effect<{ because: string; seen?: string }> => {
  if (reason !== "input" && reason !== "idle" && reason !== "timeout") return Effect.succeed({ because: reason })
  const { ending } = parts.observer
  parts.observer.ending = undefined
  const verdict = ending?.reason === reason ? Effect.succeed(ending.verdict) : verdictNow(parts)
  return Effect.map(verdict, ({ because, seen }) => ({ because, ...(reason !== "input" && { seen }) }))
}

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
      if (!program.isReplying && (yield* program.reader).state === "reading" && isStill(watched))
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

/** Looks once, and says how much more silence the verdict needs. */
const probe = (
  watched: Watched,
  ask = watched.program.reader,
): Effect.Effect<Probe & { readonly verdict: Verdict; readonly leftMs: number }> =>
  Effect.gen(function* () {
    const { display, program, idleMs } = watched
    const [delivery, wasStill] = [program.lastDelivery, isStill(watched)]
    // The time is taken first: if the host is held up after the look, the program was not watched for that long.
    const askedAt = yield* Clock.currentTimeMillis
    const found = wasStill ? yield* ask : undefined
    // What was found is stale if something was sent while the driver looked.
    const reader: Reader = found && isStill(watched) && delivery === program.lastDelivery ? found : { state: "busy" }
    const [at, cursor] = [yield* Clock.currentTimeMillis, display.output.raw.end]
    const silentMs = Math.max(0, at - lastActiveAt(watched))
    const verdict = yield* verdictOn(watched, reader, silentMs)
    const { says, silenceMs } = verdict
    const leftMs = says === "waiting" ? silenceMs - silentMs : silenceLeftMs(watched, Math.max(idleMs, silenceMs), at)
    const isDue = leftMs <= 0 && cursor === display.output.raw.end
    return {
      reader,
      at: askedAt,
      cursor,
      delivery,
      verdict,
      leftMs,
      due: !isDue ? undefined : says === "waiting" ? "input" : "idle",
    }
  })

/** How often a verdict that is about to hold is looked at again, before the program counts as still at work. */
const maxRechecks = 3

/** The verdict for somebody who only watches. One of waiting holds if `leftMs` is not above 0: two probes found it so. */
export const steadyVerdict = (parts: DialogueParts): Effect.Effect<{ verdict: Verdict; leftMs: number }> =>
  Effect.gen(function* () {
    const watched = { ...parts, isTyped: () => true, startedAt: 0, idleMs: 0 }
    const probes = new Probes()
    yield* parts.display.caughtUp
    for (let rechecks = 0; ; rechecks++) {
      const { verdict, leftMs, ...found } = yield* probe(watched, parts.program.watchedReader)
      if (verdict.says !== "waiting" || probes.add(found) === "input") return { verdict, leftMs }
      if (rechecks === maxRechecks || leftMs > 2 * silence.pause) return { verdict, leftMs: Math.max(leftMs, 1) }
      yield* Effect.sleep(Math.max(leftMs, firstProbeDelayMs))
    }
  })

/** Probes again and again: often at first and after output, and less often as silence goes on. */
const probeForInput = (watched: Watched): Effect.Effect<"input" | "idle"> =>
  Effect.gen(function* () {
    const { output } = watched.display
    const probes = new Probes()
    for (let delay = firstProbeDelayMs; ; ) {
      const { verdict, leftMs, ...found } = yield* probe(watched)
      const next = probes.add(found)
      if (next === "input" || next === "idle") {
        watched.observer.ending = { reason: next, verdict }
        return next
      }
      const nextMs = next === "confirm" ? firstProbeDelayMs : leftMs > 0 ? Math.min(delay, leftMs) : delay
      if (next !== "confirm") delay = nextProbeDelayMs(delay)
      if (found.at - output.lastOutputAt < freshMs || nextMs <= firstProbeDelayMs) yield* Effect.sleep(nextMs)
      else if (yield* output.changes.within(nextMs, () => output.raw.end > found.cursor)) delay = firstProbeDelayMs
    }
  })
