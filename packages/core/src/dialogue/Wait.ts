import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { DriverError } from "../errors.js"
import { typingDeadline } from "../input/secret.js"
import { type Bookmark, isBefore } from "../screen/Bookmark.js"
import type { Pattern } from "../search/Pattern.js"
import { type Conditions, compileWait } from "./checkWait.js"
import { CommandWatch } from "./commands/CommandWatch.js"
import { comesTrue } from "./commands/settle.js"
import { explain, untilInput } from "./conditions.js"
import type { DialogueParts } from "./DialogueParts.js"
import { Echoes } from "./Echoes.js"
import { PatternWatch } from "./PatternWatch.js"
import { PortWatch } from "./PortWatch.js"
import { positionAfter, type Start } from "./ReadPositions.js"
import { emptyReport, reportSince } from "./report.js"
import { Sieve } from "./Sieve.js"
import { select } from "./selection.js"
import { ageOfMatch, linesPassedOver, wasMidRun } from "./sinceTime.js"
import { echoesToCome, freshStart, holdStart } from "./starts.js"
import { type Outcome, untilFirst } from "./untilFirst.js"
import type { WaitFailure, WaitOptions } from "./WaitOptions.js"
import type { WaitResult } from "./WaitResult.js"

export const defaults = { idleMs: 500, timeoutMs: 30_000, maxLength: 1_000_000 }

/** Among waits that race, only the first to ask is allowed to end, so that the others use up no output. */
export class Race extends Context.Tag("ptyard/Race")<Race, { win(): boolean }>() {}

/** One call that waits: where it starts, its time limit, and the commands that end meanwhile. */
export class Wait {
  readonly conditions: Conditions
  readonly commands: CommandWatch
  readonly #parts: DialogueParts
  readonly #calledAt: number
  #deadline: number
  /** What the result's lines start from. */
  #since: Bookmark
  /** What a pattern starts from. */
  #start: Start
  /** It started at the end of the output, and not where the last wait ended. */
  readonly #isFresh: boolean
  #ports: PortWatch | undefined
  #sieve: Sieve | undefined

  private constructor(parts: DialogueParts, conditions: Conditions, start: Start, isTyping: boolean, now: number) {
    this.conditions = conditions
    this.#parts = parts
    this.#calledAt = now
    this.#deadline = now + (conditions.timeoutMs ?? defaults.timeoutMs)
    this.#start = start
    this.#since = start.bookmark
    this.#isFresh = isTyping && conditions.from === undefined
    this.commands = new CommandWatch(parts, conditions, { isTyping, isFresh: this.#isFresh })
  }

  /** Checks the options, and holds a start for as long as the scope lasts: where the last wait ended, or here. */
  static open(
    parts: DialogueParts,
    options: WaitOptions,
    starting: "resume" | "now",
  ): Effect.Effect<Wait, WaitFailure, Scope.Scope> {
    return Effect.gen(function* () {
      const { display } = parts
      const conditions = yield* compileWait(parts.search, options)
      const { pattern, screen, from, port, filter, errors } = conditions
      const ports = port === undefined ? undefined : yield* PortWatch.open(parts.program, port, starting === "now")
      yield* (pattern ?? screen)
        ? display.liveScreen(pattern ? "Waiting for a pattern" : "Waiting for the screen")
        : display.caughtUp
      const start = yield* holdStart(parts, conditions, starting === "now" && from === undefined)
      const wait = new Wait(parts, conditions, start, starting === "now", yield* Clock.currentTimeMillis)
      wait.#ports = ports
      if ((filter || errors) && display.screen) wait.#sieve = yield* Sieve.open(display.screen, filter)
      return wait
    })
  }

  /** From here on, the conditions look only at what follows. The result still has all the lines. */
  get lookFromHere(): Effect.Effect<void, never, Scope.Scope> {
    return Effect.map(this.#holdFreshStart, (start) => {
      this.#start = start
      this.commands.lookFromHere()
    })
  }

  /** All that came so far was another call's, so the result too starts here. */
  get beginHere(): Effect.Effect<void, never, Scope.Scope> {
    return Effect.map(this.lookFromHere, () => {
      if (this.#isFresh) this.#since = this.#start.bookmark
      this.commands.listFromHere()
    })
  }

  get #holdFreshStart(): Effect.Effect<Start, never, Scope.Scope> {
    return this.#parts.positions.hold(() => freshStart(this.#parts, this.#start))
  }

  /** Gives a check, for later, of whether a line from here on has matched a pattern. */
  watchFor(pattern: Pattern): Effect.Effect<Effect.Effect<string | undefined>, never, Scope.Scope> {
    const { screen } = this.#parts.display
    if (screen === undefined) return Effect.succeed(Effect.succeed(undefined))
    return Effect.map(this.#holdFreshStart, (start) =>
      PatternWatch.open(this.#parts, screen, pattern, start).pipe(
        Effect.flatMap((watch) => watch.find(() => true)),
        Effect.map((found) => found?.text),
        Effect.scoped,
      ),
    )
  }

  /** Does something that the time limit is not for, such as asking a person. */
  outOfTime<A, E>(work: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.flatMap(Clock.currentTimeMillis, (from) =>
      Effect.zipLeft(
        work,
        Effect.map(Clock.currentTimeMillis, (to) => {
          this.#deadline += to - from
        }),
      ),
    )
  }

  /** Whether a condition on the session comes to hold before the exit and the time limit. */
  holds(condition: () => boolean): Effect.Effect<boolean> {
    return Effect.flatMap(Clock.currentTimeMillis, (now) =>
      comesTrue(this.#parts.display, condition, Math.max(0, this.#deadline - now)),
    )
  }

  /** Completes when the program asks for input, or has gone silent. It has no time limit. */
  get untilAsked(): Effect.Effect<unknown> {
    return Effect.flatMap(Clock.currentTimeMillis, (startedAt) =>
      untilInput({ ...this.#parts, isTyped: () => true, startedAt, idleMs: defaults.idleMs }),
    )
  }

  /** Types, and waits beside that, since a program may have to be heard before it reads any more. */
  typeUntil<E>(
    type: Effect.Effect<unknown, E>,
    conditions: Conditions,
    { mayQueue = true } = {},
  ): Effect.Effect<Outcome, E> {
    // A call that waits for nothing afterwards still waits for a secret's prompt.
    const deadline = this.conditions.timeoutMs === 0 ? Infinity : this.#deadline
    return Effect.acquireUseRelease(
      Effect.forkDaemon(Effect.interruptible(Effect.locally(type, typingDeadline, deadline))),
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

  /** Waits for the first of some conditions, which need not be the call's own, within the call's time limit. */
  until(
    conditions: Conditions,
    byDefault: "input" | "exit",
    typing?: Fiber.RuntimeFiber<unknown, unknown>,
  ): Effect.Effect<Outcome> {
    return Effect.suspend(() => {
      const wait = {
        parts: this.#parts,
        start: this.#start,
        commandsSince: this.commands.since,
        ports: this.#ports,
        deadline: this.#deadline,
        idleMs: conditions.idleMs ?? defaults.idleMs,
      }
      return untilFirst(wait, conditions, byDefault, typing)
    })
  }

  /** Gives the result, and only then moves the read position. So a wait that is interrupted uses up no output. */
  conclude({ reason, found, row, watch, ownLines }: Outcome): Effect.Effect<WaitResult, DriverError, Scope.Scope> {
    return Effect.gen(this, function* () {
      const { display, keyboard, observer, positions, status } = this.#parts
      const { screen } = display
      const { as, pattern, unseen, provisional, maxLength = defaults.maxLength } = this.conditions
      const { lost } = status()
      if (lost !== undefined && found === undefined) return yield* lost
      const isRewound = this.#start.after !== undefined && !this.#isFresh
      const mayBeStale = screen && pattern && found && isRewound && (yield* wasMidRun(screen, pattern, this.#start))
      const why = yield* explain(this.#parts, reason)
      const hiddenInput = yield* keyboard.hiddenInput.afterWait
      const { facts } = this.commands
      const commandCount = observer.shell.log.endedCount

      const { info } = status()
      // A command that has ended has lines of its own, whatever screen an earlier one has left on.
      const isRunOver = ownLines !== undefined && facts.command?.outcome === "exited"
      const isFullScreen =
        screen !== undefined && !isRunOver && (screen.modes.alternateScreen || (screen.isPainted && !display.hasEnded))
      const view = isFullScreen || this.conditions.screen ? screen?.view() : undefined
      const { reported } = positions.get(as)
      // Another call with the same position may have reported this call's own output meanwhile.
      const isOvertaken = this.#isFresh && isBefore(this.#since.position, reported.position)
      const passedOver = isRewound ? linesPassedOver(reported, this.#since) : 0
      const first = unseen && !isOvertaken && !isRewound ? reported : this.#since
      const matchAgeMs = screen && ageOfMatch(screen, found?.end ?? found?.text ?? row, this.#calledAt)
      let reading = Effect.succeed(emptyReport)
      // The end hears what is drawn while history is read.
      const end = yield* positions.hold(() => {
        if (screen !== undefined)
          reading = Effect.flatMap(
            ownLines?.(maxLength) ?? reportSince(screen, first, maxLength),
            select(screen.source(), view, { ...this.conditions, maxLength, sieve: this.#sieve }),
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
        commandCount,
        at: yield* Clock.currentTimeMillis,
      })
      const receipt = positions.offer(as, next)
      if (!provisional) positions.confirm(receipt)
      const text = report.lines.map((line) => line.text).join("\n")
      const notUtf8 = display.output.hasInvalidBytes && `${text}${view?.text}`.includes("\ufffd")
      return {
        reason,
        ...why,
        text,
        ...report,
        match: found?.text ?? row,
        ...(matchAgeMs && { matchAgeMs }),
        ...(mayBeStale && { mayBeStale }),
        ...(found === undefined && watch?.echoMatch !== undefined && { echoMatch: watch.echoMatch }),
        ...(passedOver > 0 && { passedOver }),
        skipped: watch?.skipped ?? 0,
        screen: view,
        hiddenInput,
        ...(notUtf8 && { notUtf8 }),
        ...facts,
        ...(reason === "port" || this.#ports?.facts.portTaken ? this.#ports?.facts : undefined),
        position: next.resume.bookmark.position,
        ...(provisional && { receipt }),
        info,
      }
    })
  }
}
