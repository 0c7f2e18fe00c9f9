import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { DriverError } from "../errors.js"
import { sleepUntilLimit } from "../eventLoop.js"
import { typingDeadline } from "../input/secret.js"
import { Bookmark } from "../screen/Bookmark.js"
import { type Conditions, compileWait } from "./checkWait.js"
import { explain, untilIdle, untilInput, type Watched } from "./conditions.js"
import type { DialogueParts } from "./DialogueParts.js"
import { Echoes } from "./Echoes.js"
import { type Found, PatternWatch } from "./PatternWatch.js"
import { isShell } from "./programs.js"
import { positionAfter, type Start } from "./ReadPositions.js"
import { emptyReport, reportSince } from "./report.js"
import { ScreenWatch } from "./ScreenWatch.js"
import { select } from "./selection.js"
import { mayHaveUnmarkedCommand, takeUnmarkedCommand } from "./unmarkedCommands.js"
import { untilCommand } from "./untilCommand.js"
import type { WaitFailure, WaitOptions } from "./WaitOptions.js"
import type { WaitResult } from "./WaitResult.js"

export const defaults = { idleMs: 500, timeoutMs: 30_000, maxLength: 1_000_000 }

/** Why a wait ended. */
export interface Outcome {
  readonly reason: WaitResult["reason"]
  readonly found?: Found | undefined
  /** The row that a wait for the screen found. */
  readonly row?: string | undefined
  readonly watch?: PatternWatch | undefined
}

/** Among waits that race, only the first to ask is allowed to end, so that the others use up no output. */
export class Race extends Context.Tag("ptyard/Race")<Race, { win(): boolean }>() {}

/** One call that waits: where it starts, its time limit, and the commands that end meanwhile. */
export class Wait {
  readonly conditions: Conditions
  readonly commandExits: Array<number | null> = []
  readonly #parts: DialogueParts
  readonly #deadline: number
  /** What the result's lines start from. */
  readonly #since: Bookmark
  /** What a pattern starts from. */
  #start: Start
  /** The shell's counts when the wait began to look for a command's end. */
  #counts: { readonly commands: number; readonly prompts: number }
  #commandsCollected: number

  private constructor(parts: DialogueParts, conditions: Conditions, start: Start, isFresh: boolean, now: number) {
    const { shell } = parts.observer
    const { commandCount } = parts.positions.get(conditions.as)
    this.conditions = conditions
    this.#parts = parts
    this.#deadline = now + (conditions.timeoutMs ?? defaults.timeoutMs)
    this.#start = start
    this.#since = start.bookmark
    this.#counts = {
      commands: isFresh ? shell.commandCount : commandCount,
      prompts: isFresh ? shell.promptCount : Infinity,
    }
    this.#commandsCollected = conditions.unseen ? commandCount : this.#counts.commands
  }

  /** Checks the options, and holds a start for as long as the scope lasts: where the last wait ended, or here. */
  static open(
    parts: DialogueParts,
    options: WaitOptions,
    starting: "resume" | "now",
  ): Effect.Effect<Wait, WaitFailure, Scope.Scope> {
    return Effect.gen(function* () {
      const { display, positions } = parts
      const conditions = yield* compileWait(parts.search, options)
      const { pattern, screen, from } = conditions
      yield* (pattern ?? screen)
        ? display.liveScreen(pattern ? "Waiting for a pattern" : "Waiting for the screen")
        : display.caughtUp
      const isFresh = starting === "now" && from === undefined
      const start = yield* positions.hold(() => {
        const { resume } = positions.get(conditions.as)
        if (isFresh) return freshStart(parts, resume)
        positions.now()
        const at = from === "program" ? display.screen?.programStart : from
        return { bookmark: at === undefined ? resume.bookmark.copy() : new Bookmark(at), echoes: resume.echoes }
      })
      return new Wait(parts, conditions, start, isFresh, yield* Clock.currentTimeMillis)
    })
  }

  /** From here on, the conditions look only at what follows. The result still has all the lines. */
  get lookFromHere(): Effect.Effect<void, never, Scope.Scope> {
    const { positions, observer } = this.#parts
    return Effect.map(
      positions.hold(() => freshStart(this.#parts, this.#start)),
      (start) => {
        this.#start = start
        this.#counts = { commands: observer.shell.commandCount, prompts: observer.shell.promptCount }
      },
    )
  }

  /** Completes when a condition on the session holds, or at exit, or at the time limit. */
  holds(condition: () => boolean): Effect.Effect<void> {
    const { display } = this.#parts
    const held = Effect.interruptible(display.output.changes.until(() => condition() || display.hasEnded))
    return Effect.flatMap(Clock.currentTimeMillis, (now) =>
      Effect.asVoid(Effect.timeoutOption(held, Math.max(0, this.#deadline - now))),
    )
  }

  /** Types, and waits beside that, since a program may have to be heard before it reads any more. */
  typeUntil<E>(
    type: Effect.Effect<unknown, E>,
    conditions: Conditions,
    { mayQueue = true } = {},
  ): Effect.Effect<Outcome, E> {
    return Effect.acquireUseRelease(
      Effect.forkDaemon(Effect.interruptible(Effect.locally(type, typingDeadline, this.#deadline))),
      (typing) =>
        Effect.tap(this.until(conditions, "input", typing), ({ reason }) => {
          // A timeout or a match leaves unread input queued.
          const leavesQueued =
            mayQueue && (reason === "timeout" || reason === "pattern") && typing.unsafePoll() === null
          return leavesQueued ? Effect.void : Fiber.join(typing)
        }),
      (typing, exit) => (Exit.isSuccess(exit) ? Effect.void : Fiber.interrupt(typing)),
    )
  }

  /** Waits for the first condition to hold. A pattern has the last word: it sees all the output before any other. */
  until(
    conditions: Conditions,
    byDefault: "input" | "exit",
    typing?: Fiber.RuntimeFiber<unknown, unknown>,
  ): Effect.Effect<Outcome> {
    return Effect.gen(this, function* () {
      const parts = this.#parts
      const { display } = parts
      const { screen, output } = display
      const {
        pattern,
        command,
        until = (pattern ?? conditions.screen ?? command) ? "exit" : byDefault,
        idleMs = defaults.idleMs,
      } = conditions
      const startedAt = yield* Clock.currentTimeMillis
      const watched: Watched = { ...parts, isTyped: () => typing?.unsafePoll() !== null, startedAt, idleMs }

      let reason: WaitResult["reason"] | undefined
      const endWith = (why: WaitResult["reason"]): void => {
        reason ??= why
        output.changes.notify()
      }
      // Typing that failed ends the wait too; `send` then reports the failure in place of this reason.
      typing?.addObserver((exit) => (Exit.isFailure(exit) ? endWith("timeout") : output.changes.notify()))
      const shown = screen && conditions.screen && new ScreenWatch(screen, conditions.screen)
      const alarms: Array<Effect.Effect<WaitResult["reason"]> | undefined> = [
        shown?.until(watched),
        until === "exit" ? undefined : (until === "idle" ? untilIdle : untilInput)(watched),
        command && untilCommand(watched, command, this.#counts.commands, this.#counts.prompts),
        this.#deadline === Infinity
          ? undefined
          : Effect.as(sleepUntilLimit(Math.max(0, this.#deadline - startedAt)), "timeout"),
      ]
      const isOver = (): boolean => reason !== undefined || display.hasEnded
      const watch = screen && pattern && (yield* PatternWatch.open(parts, screen, pattern, this.#start))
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
      if (shown?.fault !== undefined) return yield* Effect.die(shown.fault.thrown)
      yield* this.#collectCommands(reason === "input")
      return { reason: reason ?? "exit", found, row: reason === "screen" ? shown?.match : undefined, watch }
    }).pipe(Effect.scoped)
  }

  /** Gives the result, and only then moves the read position. So a wait that is interrupted uses up no output. */
  conclude({ reason, found, row, watch }: Outcome): Effect.Effect<WaitResult, DriverError, Scope.Scope> {
    return Effect.gen(this, function* () {
      const { display, keyboard, positions, status } = this.#parts
      const { screen } = display
      const { as, unseen, provisional, maxLength = defaults.maxLength } = this.conditions
      const { lost } = status()
      if (lost !== undefined && found === undefined) return yield* lost
      const why = yield* explain(this.#parts, reason)
      const hiddenInput = yield* keyboard.hiddenInput.afterWait
      yield* this.#collectCommands(false)

      const { info } = status()
      const isFullScreen =
        screen !== undefined && (screen.modes.alternateScreen || (screen.isPainted && !display.hasEnded))
      const view = isFullScreen || this.conditions.screen ? screen?.view() : undefined
      let reading = Effect.succeed(emptyReport)
      // The end hears what is drawn while history is read.
      const end = yield* positions.hold(() => {
        if (screen !== undefined)
          reading = Effect.flatMap(
            reportSince(screen, unseen ? positions.get(as).reported : this.#since, maxLength),
            select(screen.source(), view, { ...this.conditions, maxLength }),
          )
        const isUnsettled = reason === "timeout" || reason === "idle" || reason === "screen"
        return { bookmark: positions.now(), echoes: isUnsettled ? echoesToCome(this.#parts, this.#start) : Echoes.none }
      })
      const report = yield* reading
      const race = yield* Effect.serviceOption(Race)
      if (Option.isSome(race) && !race.value.win()) return yield* Effect.never

      if (found?.end !== undefined) this.#start.bookmark.advance(found.end)
      const next = positionAfter(positions.get(as), {
        end,
        afterMatch: found?.end && { bookmark: this.#start.bookmark, echoes: found.echoes },
        tested: found === undefined ? watch?.tested : undefined,
        showedLines: !isFullScreen,
        commandCount: this.#commandsCollected,
      })
      const receipt = positions.offer(as, next)
      if (!provisional) positions.confirm(receipt)
      const { commandExits } = this
      const text = report.lines.map((line) => line.text).join("\n")
      const notUtf8 = display.output.hasInvalidBytes && `${text}${view?.text}`.includes("\ufffd")
      return {
        reason,
        ...why,
        text,
        ...report,
        match: found?.text ?? row,
        skipped: watch?.skipped ?? 0,
        screen: view,
        hiddenInput,
        ...(notUtf8 && { notUtf8 }),
        commandExit: commandExits.at(-1) ?? undefined,
        ...(commandExits.length > 0 && { commandExits }),
        position: next.resume.bookmark.position,
        ...(provisional && { receipt }),
        info,
      }
    })
  }

  #collectCommands(isAtInput: boolean): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const { observer, program } = this.#parts
      const { shell } = observer
      this.commandExits.push(...shell.commandsSince(this.#commandsCollected).map(({ exitCode }) => exitCode ?? null))
      this.#commandsCollected = shell.commandCount
      if (!isAtInput || !mayHaveUnmarkedCommand(this.#parts)) return
      if (takeUnmarkedCommand(this.#parts, isShell(yield* program.foregroundName))) this.commandExits.push(null)
    })
  }
}

const echoesToCome = ({ display: { screen }, keyboard }: DialogueParts, { bookmark, echoes }: Start): Echoes =>
  screen === undefined ? echoes : echoes.afterScreen(screen, keyboard.editors, bookmark.firstLine)

/** A start at the end of the output, which still expects the echoes that have not come since `earlier`. */
const freshStart = (parts: DialogueParts, earlier: Start): Start => {
  const bookmark = parts.positions.now()
  parts.display.screen?.forgetDrawnRows()
  return { bookmark, echoes: echoesToCome(parts, earlier) }
}
