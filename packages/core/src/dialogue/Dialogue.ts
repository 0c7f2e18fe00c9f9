import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type InvalidArgumentError, type ScreenOffError, WriteError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import { explain } from "../HeldBack.js"
import type { Input, TypeFailure } from "../input/Input.js"
import { Keyboard, type KeyboardServices, type TypeOptions, type Typing } from "../input/Keyboard.js"
import type { Place } from "../input/Place.js"
import type { ProgramInput } from "../input/ProgramInput.js"
import type { Display } from "../screen/Display.js"
import type { Command } from "../shell/Command.js"
import type { Integration } from "../shell/integration.js"
import { ShellMarks } from "../shell/ShellMarks.js"
import { defined } from "../validate.js"
import { permitKeystrokes } from "./commands/CommandPermission.js"
import { describeCommand } from "./commands/CommandWatch.js"
import { type CommandOutput, type CommandOutputOptions, commandOutput, linesToRead } from "./commands/commandOutput.js"
import { type Entered, LineEntry, type Lines } from "./commands/enterLines.js"
import { hearTyping } from "./commands/hearTyping.js"
import { LineTurns, type Turn } from "./commands/LineTurns.js"
import { LongOutput } from "./commands/LongOutput.js"
import { type RunOptions, type RunResult, runResultOf } from "./commands/run.js"
import type { Type } from "./commands/typeLine.js"
import { UnenteredText } from "./commands/UnenteredText.js"
import { activityNow } from "./conditions.js"
import type { DialogueParts, Status } from "./DialogueParts.js"
import { expectEchoes } from "./echoSigns.js"
import { type ExpectError, unmetExpectation } from "./expect.js"
import { followState } from "./followState.js"
import { Observer } from "./Observer.js"
import { ReadPositions } from "./ReadPositions.js"
import { styleFor } from "./typingStyle.js"
import { defaults, Wait } from "./Wait.js"
import type { WaitFailure, WaitOptions } from "./WaitOptions.js"
import type { WaitResult } from "./WaitResult.js"
import { watchFocus } from "./watchFocus.js"

const hasLines = ({ lines, run }: Input): boolean => run !== undefined || Boolean(lines?.length)

/** A session's typing and waiting. */
export class Dialogue {
  readonly keyboard: Keyboard
  readonly #parts: DialogueParts

  constructor(
    services: KeyboardServices & { readonly clock: Clock.Clock },
    display: Display,
    program: ProgramInput,
    status: () => Status,
  ) {
    const keyboard = new Keyboard(services, display, program, (typing) => this.#hear(typing))
    const { clock, search } = services
    const shell = new ShellMarks(() => ({
      at: clock.unsafeCurrentTimeMillis(),
      cursor: display.output.raw.end,
      isDrawn: display.screen?.isCaughtUp === true,
    }))
    const [observer, positions] = [new Observer(display, clock, shell), new ReadPositions(display.screen)]
    const [turns, unentered] = [new LineTurns(display.output.changes), new UnenteredText()]
    const longOutput = new LongOutput(display.output)
    this.keyboard = keyboard
    this.#parts = { display, program, keyboard, observer, positions, longOutput, turns, unentered, search, status }
  }

  get shell(): ShellMarks {
    return this.#parts.observer.shell
  }

  get positions(): ReadPositions {
    return this.#parts.positions
  }

  get activity(): ReturnType<typeof activityNow> {
    return activityNow(this.#parts)
  }

  get followState(): ReturnType<typeof followState> {
    return followState(this.#parts)
  }

  get commands(): Effect.Effect<ReadonlyArray<Command>> {
    const parts = this.#parts
    return Effect.map(parts.display.caughtUp, () =>
      this.shell.log.entries.map((entry) => describeCommand(parts, entry)),
    )
  }

  commandOutput(
    which: number | "last",
    options: CommandOutputOptions,
  ): Effect.Effect<CommandOutput, InvalidArgumentError | ScreenOffError> {
    return commandOutput(this.#parts, which, options)
  }

  linesToRead(command: number | undefined): ReturnType<typeof linesToRead> {
    return linesToRead(this.#parts, command)
  }

  /** What follows is a new program's output. */
  startProgram(integration: Integration): void {
    const { observer, positions, display, unentered } = this.#parts
    const { screen } = display
    observer.startProgram()
    unentered.forget()
    this.keyboard.startProgram()
    screen?.whenDrawn(() => {
      const line = screen.lines().settled
      this.shell.startProgram(integration, { line, column: 0 })
      positions.startProgram(line, this.shell.log.endedCount)
      // The last program may have ended in its line editor, with no word of that.
      this.keyboard.editors.bracketedPaste(false, { line, column: 0 })
    })
  }

  /** The program has ended, and with it any command of a shell in it. */
  endProgram(): void {
    const { display, status } = this.#parts
    const { screen } = display
    const { info } = status()
    const exitCode = info.status === "exited" ? (info.exitCode ?? undefined) : undefined
    screen?.whenDrawn(() => this.shell.endProgram(exitCode, screen.lines().cursor))
  }

  wait(options: WaitOptions): Effect.Effect<WaitResult, WaitFailure> {
    return Effect.gen(this, function* () {
      const wait = yield* Wait.open(this.#parts, options, "resume")
      return yield* wait.conclude(yield* wait.until(wait.conditions, "exit"))
    }).pipe(Effect.scoped)
  }

  /** It takes its place among the session's input at once, so a call that is made after it cannot get ahead. */
  send(
    given: Input,
    options: WaitOptions,
    waitsFor: "conditions" | "end" = "conditions",
  ): Effect.Effect<WaitResult, TypeFailure | WaitFailure> {
    const inPlace = (place: Place | undefined, turn: Turn | undefined) =>
      Effect.gen(this, function* () {
        const wait = yield* Wait.open(this.#parts, options, "now")
        const input = yield* this.#inLinesIfNeeded(given)
        if (!hasLines(input)) {
          yield* wait.outOfTime(permitKeystrokes(this.#parts, input))
          // A secret is never left to go out unwatched.
          const mayQueue = input.secret === undefined
          const focusNow = watchFocus(this.#parts.display.screen, input)
          const outcome = yield* wait.typeUntil(this.#type(input, { place }), wait.conditions, { mayQueue })
          const focus = focusNow()
          return { ...(yield* wait.conclude(outcome)), ...(focus && { focus }) }
        }
        place?.giveUp()
        const { outcome, ...entered } = yield* this.#enterLines(wait, input, this.#type, waitsFor, turn)
        return { ...(yield* wait.conclude(outcome)), ...entered }
      })
    return Effect.gen(this, function* () {
      const turn = hasLines(given) ? yield* this.#parts.turns.join(given.run !== undefined) : undefined
      const place = turn === undefined ? yield* this.keyboard.holdPlace(given) : undefined
      return yield* whenThereIsTime(inPlace(place, turn))
    }).pipe(Effect.scoped)
  }

  /** With `lines` it must wait between them, but it moves no read position. */
  type(input: Input): Effect.Effect<number, TypeFailure> {
    return Effect.gen(this, function* () {
      if (!hasLines(input)) return yield* Effect.zipRight(permitKeystrokes(this.#parts, input), this.#type(input))
      let sentBytes = 0
      const type = (part: Input, options?: TypeOptions) =>
        Effect.map(this.#type(part, options), (bytes) => (sentBytes += bytes))
      const turn = yield* this.#parts.turns.join(input.run !== undefined)
      const wait = yield* Effect.orDie(Wait.open(this.#parts, { until: "typed" }, "now"))
      const { outcome, linesSent, heldBack } = yield* this.#enterLines(wait, input, type, "conditions", turn)
      if (heldBack === undefined) return sentBytes
      const message = `Only ${linesSent} of ${linesSent + heldBack.lines} lines were entered: ${explain(heldBack.why)}.`
      return yield* new WriteError({
        reason: outcome.reason === "exit" ? "Exited" : "Failed",
        sentBytes,
        heldBack,
        message,
      })
    }).pipe(Effect.scoped)
  }

  expect(options: WaitOptions): Effect.Effect<WaitResult, WaitFailure | ExpectError> {
    return Effect.tap(
      this.wait(options),
      (result) =>
        unmetExpectation(
          options,
          result,
          options.timeoutMs ?? defaults.timeoutMs,
          this.#parts.display.screen?.view().text,
        ) ?? Effect.void,
    )
  }

  run(command: string, options: RunOptions): Effect.Effect<RunResult, TypeFailure | WaitFailure> {
    const { timeoutMs, as, untilInput } = options
    const sending = this.send({ run: command }, { timeoutMs, as, maxLength: 1 }, untilInput ? "conditions" : "end")
    return Effect.flatMap(sending, (result) => runResultOf(this.#parts, result, options))
  }

  readonly #type = (input: Input, options: TypeOptions = {}): Effect.Effect<number, TypeFailure> =>
    Object.keys(defined(input)).length === 0 && this.#parts.program.process !== undefined
      ? Effect.as(
          Effect.sync(() => options.place?.giveUp()),
          0,
        )
      : this.keyboard.type(
          input,
          Effect.suspend(() => styleFor(this.#parts, input.text ?? "")),
          options,
        )

  /** Text of several lines goes line by line to a program that would take a paste as one broken command. */
  #inLinesIfNeeded(input: Input): Effect.Effect<Input> {
    const { text = "", data, keys } = input
    const isOnlyText = !data && !keys?.length && !hasLines(input)
    if (!isOnlyText || !/[\r\n]./s.test(text.replace(/\r\n/g, "\n")) || !/[\r\n]$/.test(text))
      return Effect.succeed(input)
    return Effect.map(styleFor(this.#parts, text), ({ neverPaste }) =>
      neverPaste ? { ...input, text: undefined, lines: text.split(/\r\n|\r|\n/).slice(0, -1) } : input,
    )
  }

  #enterLines(
    wait: Wait,
    input: Input,
    type: Type,
    waitsFor: Lines["waitsFor"],
    joined: Turn | undefined,
  ): Effect.Effect<Entered, TypeFailure, Scope.Scope> {
    return Effect.gen(this, function* () {
      const parts = this.#parts
      const { run, stopOn, lines = [], secret, secretPrompt, ...keystrokes } = input
      yield* this.keyboard.check(input)
      if ((run ?? stopOn) !== undefined) yield* parts.display.liveScreen(run === undefined ? "stopOn" : "run")
      // Text that only begins the first line is part of it, and has the same care.
      const { text = "", data, keys } = keystrokes
      const joins = text !== "" && !/[\r\n]/.test(text) && !data && !keys?.length
      const before = joins ? { ...keystrokes, text: undefined } : keystrokes
      const entry = new LineEntry(parts, wait, type, {
        before,
        after: { secret, secretPrompt },
        lines:
          run === undefined
            ? lines.map((line, index) => (joins && index === 0 ? text + line : line))
            : [run.replaceAll("\r\n", "\n").replace(/\n+$/, "")],
        stopOn:
          stopOn === undefined ? undefined : yield* parts.search.compile(stopOn, wait.conditions.ignoreCase ?? false),
        isRun: run !== undefined,
        waitsFor,
      })
      return yield* entry.enter(joined ?? (yield* parts.turns.join(false)))
    })
  }

  #hear(typing: Typing): void {
    const { display, observer } = this.#parts
    observer.typing(typing)
    expectEchoes(this.#parts, typing)
    hearTyping(this.#parts, typing.text)
    display.screen?.forgetDrawnRows()
  }
}
