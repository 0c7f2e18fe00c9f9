import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import type { DriverError } from "../errors.js"
import { sleepUntilLimit } from "../eventLoop.js"
import type { SessionInfo } from "../info/SessionInfo.js"
import type { Input, TypeFailure } from "../input/Input.js"
import { Keyboard, type KeyboardServices } from "../input/Keyboard.js"
import type { ProgramInput } from "../input/ProgramInput.js"
import { Bookmark, isBefore } from "../screen/Bookmark.js"
import type { Display } from "../screen/Display.js"
import type { Pattern } from "../search/Pattern.js"
import { ShellMarks } from "../shell/ShellMarks.js"
import { compileWait } from "./checkWait.js"
import { untilIdle, untilInput } from "./conditions.js"
import { Echoes } from "./Echoes.js"
import { type Found, PatternWatch, type Start } from "./PatternWatch.js"
import { emptyReport, reportSince } from "./report.js"
import type { WaitFailure, WaitOptions, WaitResult } from "./WaitOptions.js"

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
  readonly shell = new ShellMarks()
  readonly #services: KeyboardServices
  readonly #display: Display
  readonly #program: ProgramInput
  readonly #status: () => Status
  readonly #pending = new Set<Start>()
  /** Where the next `wait` starts. After a match, that may be before the end of what was reported. */
  #resume: Start = { bookmark: new Bookmark(origin), echoes: Echoes.none }
  #reported = new Bookmark(origin)
  #commandsReported = 0

  constructor(services: KeyboardServices, display: Display, program: ProgramInput, status: () => Status) {
    this.#services = services
    this.#display = display
    this.#program = program
    this.#status = status
    this.keyboard = new Keyboard(services, display, program, (lines, echoed) => this.#typing(lines, echoed))
    display.screen?.listeners.add(this.shell)
  }

  /** What follows is a new program's output. A shell with our integration will mark its commands with this nonce. */
  startProgram(shellNonce: string | undefined): void {
    this.#display.screen?.whenDrawn(() => {
      this.shell.startProgram(shellNonce)
      this.keyboard.editors.prompt = undefined
    })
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
    const { screen } = this.#display
    screen?.forgetDrawnRows()
    if (screen === undefined || lines.length === 0 || screen.modes.alternateScreen) return
    const { line } = screen.lines().cursor
    this.shell.enterTyped(line, lines, this.#status().info.size.cols)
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
      yield* pattern === undefined ? this.#display.caughtUp : this.#display.liveScreen("Waiting for a pattern")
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
    const { screen } = this.#display
    // Output that the screen has left undrawn is drawn first, while the bookmarks that it concerns still hear it.
    const now = screen?.bookmarkNow()
    const isFresh = starting === "now" && from === undefined
    if (isFresh) screen?.forgetDrawnRows()
    const pending: Pending = {
      bookmark:
        from !== undefined ? new Bookmark(from) : isFresh && now !== undefined ? now : this.#resume.bookmark.copy(),
      echoes: isFresh ? this.#echoesToCome(this.#resume) : this.#resume.echoes,
      commandsEnded: isFresh && !unseen ? this.shell.commandCount : this.#commandsReported,
      watch: () => watch,
    }
    const watch =
      pattern &&
      screen &&
      new PatternWatch(this.#display, screen, { editors: this.keyboard.editors, shell: this.shell }, pattern, pending)
    this.#pending.add(pending)
    this.#listen()
    return pending
  }

  #echoesToCome({ bookmark, echoes }: Start): Echoes {
    const { screen } = this.#display
    return screen === undefined ? echoes : echoes.afterScreen(screen, this.keyboard.editors, bookmark.firstLine)
  }

  #listen(): void {
    const { screen } = this.#display
    if (screen !== undefined)
      screen.bookmarks = [this.#reported, this.#resume.bookmark, ...[...this.#pending].map(({ bookmark }) => bookmark)]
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
      const display = this.#display
      const watch = pending.watch()
      const { until = watch ? "exit" : byDefault, idleMs = defaults.idleMs, timeoutMs = defaults.timeoutMs } = options
      const inputIsIdle = (): boolean => isTyped() && this.keyboard.isIdle
      const watched = {
        display,
        program: this.#program,
        inputIsIdle,
        startedAt: yield* Clock.currentTimeMillis,
        idleMs,
      }

      let reason: WaitResult["reason"] | undefined
      const endWith = (why: WaitResult["reason"]): void => {
        reason ??= why
        display.output.changes.notify()
      }
      // Typing that failed ends the wait too; `send` then reports the failure in place of this reason.
      typing?.addObserver((exit) => Exit.isFailure(exit) && endWith("timeout"))
      const alarms = [
        ...(until === "exit" ? [] : [until === "idle" ? untilIdle(watched) : untilInput(watched)]),
        ...(timeoutMs === Infinity ? [] : [Effect.as(sleepUntilLimit(timeoutMs), "timeout" as const)]),
      ]
      const isOver = (): boolean => reason !== undefined || display.hasEnded
      const found = yield* Effect.acquireUseRelease(
        Effect.forEach(alarms, (alarm) => Effect.fork(Effect.interruptible(Effect.map(alarm, endWith)))),
        () => watch?.find(isOver) ?? Effect.as(display.output.changes.until(isOver), undefined),
        Fiber.interruptAll,
      )
      return found ?? (display.hasEnded || reason === undefined ? "exit" : reason)
    })
  }

  #conclude(
    pending: Pending,
    options: WaitOptions,
    outcome: Found | WaitResult["reason"],
  ): Effect.Effect<WaitResult, DriverError> {
    return Effect.gen(this, function* () {
      const found = typeof outcome === "string" ? undefined : outcome
      const { lost } = this.#status()
      if (lost !== undefined && found === undefined) return yield* lost
      const hiddenInput = yield* this.keyboard.hiddenInput.afterWait

      const { screen } = this.#display
      const { info } = this.#status()
      const view = screen?.modes.alternateScreen ? screen.view() : undefined
      const { commandCount } = this.shell
      const commands = this.shell.commandsSince(pending.commandsEnded)
      const since = options.unseen ? this.#reported : pending.bookmark
      const reading = screen && reportSince(screen, since, options.maxLength ?? defaults.maxLength)
      // Both hear what is drawn while history is read, and neither counts unless this wait gets to its end.
      const reported: Start = {
        bookmark: screen?.bookmarkNow() ?? new Bookmark(origin),
        echoes: outcome === "timeout" || outcome === "idle" ? this.#echoesToCome(pending) : Echoes.none,
      }
      this.#pending.add(reported)
      this.#listen()
      const report = yield* Effect.ensuring(
        reading ?? Effect.succeed(emptyReport),
        Effect.sync(() => this.#pending.delete(reported)),
      )

      if (found?.end !== undefined) pending.bookmark.advance(found.end)
      this.#resume = found?.end === undefined ? reported : { bookmark: pending.bookmark, echoes: found.echoes }
      // Output that came after the pattern's last look is for the next wait to test.
      const tested = found === undefined ? pending.watch()?.tested : undefined
      if (tested !== undefined && isBefore(tested, reported.bookmark.position))
        this.#resume = { ...reported, bookmark: new Bookmark(tested) }
      // Behind the alternate screen, lines wait for a reply that can show them.
      if (view === undefined) this.#reported = reported.bookmark
      this.#commandsReported = commandCount
      return {
        reason: found === undefined ? (outcome as WaitResult["reason"]) : "pattern",
        text: report.lines.map((line) => line.text).join("\n"),
        ...report,
        match: found?.text,
        skipped: pending.watch()?.skipped ?? 0,
        screen: view,
        hiddenInput,
        commandExit: commands.at(-1)?.exitCode,
        position: this.#resume.bookmark.position,
        info,
      }
    })
  }
}
