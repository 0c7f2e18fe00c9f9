import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import type { DriverError } from "../errors.js"
import type { Input } from "../input/Input.js"
import { Keyboard } from "../input/Keyboard.js"
import type { Wire } from "../input/Wire.js"
import type { Terminal } from "../output/Terminal.js"
import { isBefore, Mark } from "../screen/Mark.js"
import type { Pattern } from "../search/Pattern.js"
import type { Services } from "../session/Services.js"
import type { TypeFailure, WaitFailure } from "../session/Session.js"
import type { SessionInfo } from "../session/SessionInfo.js"
import { compileWait } from "./checkWait.js"
import { untilIdle, untilInput } from "./conditions.js"
import { Echoes } from "./Echoes.js"
import { type Found, PatternWatch, type Start } from "./PatternWatch.js"
import { emptyReport, reportSince } from "./report.js"
import type { WaitOptions, WaitResult } from "./WaitOptions.js"

const defaults = { idleMs: 500, timeoutMs: 30_000, maxLength: 1_000_000 }

const origin = { line: 0, column: 0 }

/** What a wait needs to know of its session's state. */
export interface Status {
  readonly info: SessionInfo
  /** Set if the driver lost the program. */
  readonly lost: DriverError | undefined
}

/** One wait, while it is pending. */
interface Pending extends Start {
  readonly watch: () => PatternWatch | undefined
  /** How many of the shell's commands had ended at its start. */
  readonly commandsEnded: number
}

/** A session's typing and waiting, and where the last wait ended. */
export class Waits {
  readonly keyboard: Keyboard
  readonly #services: Services
  readonly #terminal: Terminal
  readonly #wire: Wire
  readonly #status: Status
  readonly #pending = new Set<Start>()
  /** Where the next `wait` starts. After a match, that may be before the end of what was reported. */
  #resume: Start = { mark: new Mark(origin), echoes: Echoes.none }
  #reported = new Mark(origin)
  #commandsReported = 0

  constructor(services: Services, terminal: Terminal, wire: Wire, status: Status) {
    this.#services = services
    this.#terminal = terminal
    this.#wire = wire
    this.#status = status
    this.keyboard = new Keyboard(services, terminal, wire, (lines, echoed) => this.#typing(lines, echoed))
  }

  wait(options: WaitOptions): Effect.Effect<WaitResult, WaitFailure> {
    return this.#pend(options, "resume", (pending) =>
      Effect.flatMap(
        this.#outcome(pending, options, "exit", () => true),
        (outcome) => this.#conclude(pending, options, outcome),
      ),
    )
  }

  /** The wait runs beside the typing, since a program may have to be heard before it reads any more. */
  send(input: Input, options: WaitOptions): Effect.Effect<WaitResult, TypeFailure | WaitFailure> {
    return this.#pend(options, "now", (pending) =>
      Effect.acquireUseRelease(
        Effect.forkDaemon(Effect.interruptible(this.keyboard.type(input))),
        (typing) =>
          Effect.gen(this, function* () {
            const isTyped = (): boolean => typing.unsafePoll() !== null
            const outcome = yield* this.#outcome(pending, options, "input", isTyped, typing)
            // A timeout or a match leaves unread input queued. A secret, though, is never left to go out unwatched.
            const leavesQueued = outcome === "timeout" || typeof outcome === "object"
            if (isTyped() || !leavesQueued || input.secret !== undefined) yield* Fiber.join(typing)
            return yield* this.#conclude(pending, options, outcome)
          }),
        (typing, exit) => (Exit.isSuccess(exit) ? Effect.void : Fiber.interrupt(typing)),
      ),
    )
  }

  #typing(lines: ReadonlyArray<string>, echoed: boolean): void {
    const { screen } = this.#terminal
    screen?.forgetDrawnRows()
    if (screen === undefined || lines.length === 0 || screen.modes.alternateScreen) return
    const { line } = screen.lines().cursor
    screen.prompts.enterTyped(line)
    if (echoed) for (const start of [this.#resume, ...this.#pending]) start.echoes = start.echoes.expecting(lines, line)
  }

  /** Checks the options, fixes the start, and listens to the screen for as long as `use` runs. */
  #pend<E>(
    options: WaitOptions,
    starting: "resume" | "now",
    use: (pending: Pending) => Effect.Effect<WaitResult, E>,
  ): Effect.Effect<WaitResult, E | WaitFailure> {
    return Effect.gen(this, function* () {
      const pattern = yield* compileWait(this.#services.search, options)
      yield* pattern === undefined ? this.#terminal.caughtUp : this.#terminal.liveScreen("Waiting for a pattern")
      return yield* Effect.acquireUseRelease(
        Effect.sync(() => this.#open(options, starting, pattern)),
        use,
        (pending) =>
          Effect.sync(() => {
            pending.watch()?.close()
            this.#pending.delete(pending)
            this.#listen()
          }),
      )
    })
  }

  #open({ from, unseen }: WaitOptions, starting: "resume" | "now", pattern: Pattern | undefined): Pending {
    const { screen } = this.#terminal
    // Output that the screen has put off is drawn first, while the marks that it concerns still hear it.
    const now = screen?.markNow()
    const isFresh = starting === "now" && from === undefined
    if (isFresh) screen?.forgetDrawnRows()
    const pending: Pending = {
      mark: from !== undefined ? new Mark(from) : isFresh && now !== undefined ? now : this.#resume.mark.copy(),
      echoes: isFresh ? this.#echoesToCome(this.#resume) : this.#resume.echoes,
      commandsEnded: isFresh && !unseen ? (screen?.prompts.commands.ended ?? 0) : this.#commandsReported,
      watch: () => watch,
    }
    const watch = pattern && screen && new PatternWatch(this.#terminal, screen, pattern, pending)
    this.#pending.add(pending)
    this.#listen()
    return pending
  }

  #echoesToCome({ mark, echoes }: Start): Echoes {
    const { screen } = this.#terminal
    return screen === undefined ? echoes : echoes.afterScreen(screen, mark.firstLine)
  }

  #listen(): void {
    const { screen } = this.#terminal
    if (screen !== undefined)
      screen.marks = [this.#reported, this.#resume.mark, ...[...this.#pending].map(({ mark }) => mark)]
  }

  /** Why the wait ends. A pattern has the last word: it sees all the output that came before any other reason. */
  #outcome(
    pending: Pending,
    options: WaitOptions,
    byDefault: "input" | "exit",
    isTyped: () => boolean,
    typing?: Fiber.RuntimeFiber<unknown, unknown>,
  ): Effect.Effect<Found | WaitResult["reason"]> {
    return Effect.gen(this, function* () {
      const terminal = this.#terminal
      const watch = pending.watch()
      const { until = watch ? "exit" : byDefault, idleMs = defaults.idleMs, timeoutMs = defaults.timeoutMs } = options
      const inputIsIdle = (): boolean => isTyped() && this.keyboard.isIdle
      const watched = { terminal, wire: this.#wire, inputIsIdle, startedAt: yield* Clock.currentTimeMillis, idleMs }

      let reason: WaitResult["reason"] | undefined
      const endWith = (why: WaitResult["reason"]): void => {
        reason ??= why
        terminal.changes.notify()
      }
      // Typing that failed ends the wait too; `send` then reports the failure in place of this reason.
      typing?.addObserver((exit) => Exit.isFailure(exit) && endWith("timeout"))
      const alarms = [
        ...(until === "exit" ? [] : [until === "idle" ? untilIdle(watched) : untilInput(watched)]),
        ...(timeoutMs === Infinity ? [] : [Effect.as(Effect.sleep(timeoutMs), "timeout" as const)]),
      ]
      const isOver = (): boolean => reason !== undefined || terminal.ended
      const found = yield* Effect.acquireUseRelease(
        Effect.forEach(alarms, (alarm) => Effect.fork(Effect.interruptible(Effect.map(alarm, endWith)))),
        () => watch?.find(isOver) ?? Effect.as(terminal.changes.until(isOver), undefined),
        Fiber.interruptAll,
      )
      return found ?? (terminal.ended || reason === undefined ? "exit" : reason)
    })
  }

  #conclude(
    pending: Pending,
    options: WaitOptions,
    outcome: Found | WaitResult["reason"],
  ): Effect.Effect<WaitResult, DriverError> {
    return Effect.gen(this, function* () {
      const found = typeof outcome === "string" ? undefined : outcome
      if (this.#status.lost !== undefined && found === undefined) return yield* this.#status.lost
      const hiddenInput = yield* this.keyboard.hiddenInput.afterWait

      const { screen } = this.#terminal
      const { info } = this.#status
      const view = screen?.modes.alternateScreen ? screen.view() : undefined
      const commands = screen?.prompts.commands ?? { ended: 0 }
      const since = options.unseen ? this.#reported : pending.mark
      const reading = screen && reportSince(screen, since, options.maxLength ?? defaults.maxLength)
      // Both hear what is drawn while history is read, and neither counts unless this wait gets to its end.
      const reported: Start = {
        mark: screen?.markNow() ?? new Mark(origin),
        echoes: outcome === "timeout" || outcome === "idle" ? this.#echoesToCome(pending) : Echoes.none,
      }
      this.#pending.add(reported)
      this.#listen()
      const report = yield* Effect.ensuring(
        reading ?? Effect.succeed(emptyReport),
        Effect.sync(() => this.#pending.delete(reported)),
      )

      if (found?.end !== undefined) pending.mark.advance(found.end)
      this.#resume = found?.end === undefined ? reported : { mark: pending.mark, echoes: found.echoes }
      // Output that came after the pattern's last look is for the next wait to test.
      const tested = found === undefined ? pending.watch()?.tested : undefined
      if (tested !== undefined && isBefore(tested, reported.mark.position))
        this.#resume = { ...reported, mark: new Mark(tested) }
      // Behind the alternate screen, lines wait for a reply that can show them.
      if (view === undefined) this.#reported = reported.mark
      this.#commandsReported = commands.ended
      return {
        reason: found === undefined ? (outcome as WaitResult["reason"]) : "pattern",
        text: report.lines.map((line) => line.text).join("\n"),
        ...report,
        match: found?.text,
        skipped: pending.watch()?.skipped ?? 0,
        screen: view,
        hiddenInput,
        commandExit: commands.ended > pending.commandsEnded ? commands.exitCode : undefined,
        position: this.#resume.mark.position,
        info,
      }
    })
  }
}
