import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { WriteError } from "../errors.js"
import type { Input, TypeFailure } from "../input/Input.js"
import { Keyboard, type KeyboardServices, type Typing } from "../input/Keyboard.js"
import type { ProgramInput } from "../input/ProgramInput.js"
import type { Display } from "../screen/Display.js"
import type { ShellMarks } from "../shell/ShellMarks.js"
import { Turns } from "../Turns.js"
import { defined } from "../validate.js"
import { activityNow } from "./conditions.js"
import type { DialogueParts, Status } from "./DialogueParts.js"
import { enterLines } from "./enterLines.js"
import { type ExpectError, unmetExpectation } from "./expect.js"
import { Observer } from "./Observer.js"
import { ReadPositions } from "./ReadPositions.js"
import { type RunOptions, type RunResult, run } from "./run.js"
import { styleFor } from "./typingStyle.js"
import { defaults, Wait } from "./Wait.js"
import type { WaitFailure, WaitOptions } from "./WaitOptions.js"
import type { WaitResult } from "./WaitResult.js"

/** A session's typing and waiting. */
export class Dialogue {
  readonly keyboard: Keyboard
  readonly #parts: DialogueParts
  readonly #runs = new Turns()

  constructor(
    services: KeyboardServices & { readonly clock: Clock.Clock },
    display: Display,
    program: ProgramInput,
    status: () => Status,
  ) {
    const keyboard = new Keyboard(services, display, program, (typing) => this.#hear(typing))
    const [observer, positions] = [new Observer(display, services.clock), new ReadPositions(display.screen)]
    this.keyboard = keyboard
    this.#parts = { display, program, keyboard, observer, positions, search: services.search, status }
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

  /** What follows is a new program's output. A shell with our integration will mark its commands with this nonce. */
  startProgram(shellNonce: string | undefined): void {
    const { observer, positions, display } = this.#parts
    const { screen } = display
    observer.startProgram(shellNonce)
    this.keyboard.startProgram()
    screen?.whenDrawn(() => {
      const line = screen.lines().settled
      positions.startProgram(line, this.shell.commandCount)
      // The last program may have ended in its line editor, with no word of that.
      this.keyboard.editors.bracketedPaste(false, { line, column: 0 })
    })
  }

  wait(options: WaitOptions): Effect.Effect<WaitResult, WaitFailure> {
    return Effect.gen(this, function* () {
      const wait = yield* Wait.open(this.#parts, options, "resume")
      return yield* wait.conclude(yield* wait.until(wait.conditions, "exit"))
    }).pipe(Effect.scoped)
  }

  send(given: Input, options: WaitOptions): Effect.Effect<WaitResult, TypeFailure | WaitFailure> {
    return Effect.gen(this, function* () {
      const wait = yield* Wait.open(this.#parts, options, "now")
      const input = yield* this.#inLinesIfNeeded(given)
      // A secret is never left to go out unwatched.
      if (!input.lines?.length)
        return yield* wait.conclude(
          yield* wait.typeUntil(this.#type(input), wait.conditions, { mayQueue: input.secret === undefined }),
        )
      const { outcome, linesSent, hasCommandEnded } = yield* this.#enterLines(wait, input, this.#type)
      const result = yield* wait.conclude(outcome)
      // An earlier line's code would pass for that of the command which still runs.
      return { ...result, linesSent, commandExit: hasCommandEnded ? result.commandExit : undefined }
    }).pipe(Effect.scoped)
  }

  /** With `lines` it must wait between them, but it moves no read position. */
  type(input: Input): Effect.Effect<number, TypeFailure> {
    return Effect.gen(this, function* () {
      if (!input.lines?.length) return yield* this.#type(input)
      let sentBytes = 0
      const type = (part: Input) => Effect.map(this.#type(part), (bytes) => (sentBytes += bytes))
      const wait = yield* Effect.orDie(Wait.open(this.#parts, {}, "now"))
      const { outcome, linesSent } = yield* this.#enterLines(wait, input, type, { waitsAfter: false })
      if (linesSent === input.lines.length) return sentBytes
      const message = `Only ${linesSent} of ${input.lines.length} lines were entered: the program did not ask for the next. Use send to see why.`
      return yield* new WriteError({ reason: outcome.reason === "exit" ? "Exited" : "Failed", sentBytes, message })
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
    return this.#runs.take(run(this.#parts, this.#type, command, options))
  }

  readonly #type = (input: Input): Effect.Effect<number, TypeFailure> =>
    Object.keys(defined(input)).length === 0 && this.#parts.program.process !== undefined
      ? Effect.succeed(0)
      : this.keyboard.type(
          input,
          Effect.suspend(() => styleFor(this.#parts, input.text ?? "")),
        )

  /** Text of several lines goes line by line to a program that would take a paste as one broken command. */
  #inLinesIfNeeded(input: Input): Effect.Effect<Input> {
    const { text = "", data, keys, lines } = input
    const isOnlyText = !data && !keys?.length && !lines?.length
    if (!isOnlyText || !/[\r\n]./s.test(text.replace(/\r\n/g, "\n")) || !/[\r\n]$/.test(text))
      return Effect.succeed(input)
    return Effect.map(styleFor(this.#parts, text), ({ neverPaste }) =>
      neverPaste ? { ...input, text: undefined, lines: text.split(/\r\n|\r|\n/).slice(0, -1) } : input,
    )
  }

  #enterLines(
    wait: Wait,
    input: Input,
    type: (input: Input) => Effect.Effect<unknown, TypeFailure>,
    { waitsAfter } = { waitsAfter: true },
  ) {
    const { lines = [], secret, secretPrompt, ...before } = input
    return Effect.zipRight(
      this.keyboard.check(input),
      enterLines(this.#parts, wait, type, {
        before,
        lines,
        after: { secret, secretPrompt },
        waitsAfter,
      }),
    )
  }

  #hear(typing: Typing): void {
    const { display, observer, positions } = this.#parts
    const { screen } = display
    observer.typing(typing)
    screen?.forgetDrawnRows()
    if (screen !== undefined && typing.isEchoed && typing.lines.length > 0 && !screen.modes.alternateScreen)
      positions.expectEchoes(typing.lines, screen.lines().cursor.line)
  }
}
