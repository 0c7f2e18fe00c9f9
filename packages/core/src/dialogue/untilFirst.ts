import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import { sleepUntilLimit } from "../eventLoop.js"
import type { Conditions } from "./checkWait.js"
import type { Counts } from "./commands/CommandWatch.js"
import { noticePrompt } from "./commands/unmarkedShell.js"
import { untilCommand } from "./commands/untilCommand.js"
import { untilIdle, untilInput, untilTyped, type Watched } from "./conditions.js"
import type { DialogueParts } from "./DialogueParts.js"
import { type Found, PatternWatch } from "./PatternWatch.js"
import type { PortWatch } from "./PortWatch.js"
import type { Start } from "./ReadPositions.js"
import type { Report } from "./report.js"
import { ScreenWatch } from "./ScreenWatch.js"
import type { WaitResult } from "./WaitResult.js"

/** Why a wait ended. */
export interface Outcome {
  readonly reason: WaitResult["reason"]
  readonly found?: Found | undefined
  /** The row that a wait for the screen found. */
  readonly row?: string | undefined
  readonly watch?: PatternWatch | undefined
  /** Reads the result's lines, if they are not all those since the wait's start. */
  readonly ownLines?: ((maxLength: number) => Effect.Effect<Report>) | undefined
}

/** Where a wait stands as it begins to watch its conditions. */
interface Waiting {
  readonly parts: DialogueParts
  readonly start: Start
  readonly commandsSince: Counts
  readonly ports: PortWatch | undefined
  readonly deadline: number
  readonly idleMs: number
}

/** Waits for the first condition to hold. A pattern has the last word: it sees all the output before any other. */
export const untilFirst = (
  wait: Waiting,
  conditions: Conditions,
  byDefault: "input" | "exit",
  typing: Fiber.RuntimeFiber<unknown, unknown> | undefined,
): Effect.Effect<Outcome> =>
  Effect.gen(function* () {
    const { parts, start, deadline, idleMs } = wait
    const { display } = parts
    const { screen, output } = display
    const {
      pattern,
      command,
      orWhen,
      until = (pattern ?? conditions.screen ?? conditions.port ?? command) ? "exit" : byDefault,
    } = conditions
    const startedAt = yield* Clock.currentTimeMillis
    const watched: Watched = { ...parts, isTyped: () => typing?.unsafePoll() !== null, startedAt, idleMs }
    const { after } = start
    // A watcher that has not yet answered an edit is as silent, and as ready for input, as one that has.
    const answered = {
      ...watched,
      isTyped: () => watched.isTyped() && (after === undefined || output.lastOutputAt > after),
    }

    let reason: WaitResult["reason"] | undefined
    const endWith = (why: WaitResult["reason"]): void => {
      reason ??= why
      output.changes.notify()
    }
    // Typing that failed ends the wait too; `send` then reports the failure in place of this reason.
    typing?.addObserver((exit) => (Exit.isFailure(exit) ? endWith("timeout") : output.changes.notify()))
    const shown = screen && conditions.screen && new ScreenWatch(screen, conditions.screen, after)
    const ports = conditions.port === undefined ? undefined : wait.ports
    const alarms: Array<Effect.Effect<WaitResult["reason"]> | undefined> = [
      shown?.until(watched),
      ports?.until(watched.isTyped),
      until === "exit"
        ? undefined
        : until === "typed"
          ? untilTyped(watched)
          : { input: untilInput, idle: untilIdle }[until](answered),
      command && untilCommand(watched, command, wait.commandsSince),
      orWhen &&
        Effect.as(
          output.changes.until(() => watched.isTyped() && orWhen()),
          "input",
        ),
      deadline === Infinity ? undefined : Effect.as(sleepUntilLimit(Math.max(0, deadline - startedAt)), "timeout"),
    ]
    const isOver = (): boolean => reason !== undefined || display.hasEnded
    const watch = screen && pattern && (yield* PatternWatch.open(parts, screen, pattern, start))
    const found = yield* Effect.acquireUseRelease(
      Effect.forEach(
        alarms.filter((alarm) => alarm !== undefined),
        (alarm) => Effect.fork(Effect.interruptible(Effect.map(alarm, endWith))),
      ),
      () => watch?.find(isOver) ?? Effect.as(output.changes.until(isOver), undefined),
      Fiber.interruptAll,
    )
    if (found !== undefined) reason = "pattern"
    // The last screen stays, so what it shows at exit would hold for any time.
    else if (display.hasEnded && reason !== "screen") reason = shown?.holds ? "screen" : "exit"
    // A program such as pg_ctl succeeds by leaving a server behind.
    if (reason === "exit" && parts.status().info.exitCode === 0 && ports && (yield* ports.holds)) reason = "port"
    if (shown?.fault !== undefined) return yield* Effect.die(shown.fault.thrown)
    if (reason === "input") yield* noticePrompt(parts)
    return { reason: reason ?? "exit", found, row: reason === "screen" ? shown?.match : undefined, watch }
  }).pipe(Effect.scoped)
