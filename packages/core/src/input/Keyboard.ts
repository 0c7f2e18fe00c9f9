import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { PtyProcess } from "../driver/PtyDriver.js"
import { type InvalidArgumentError, WriteError } from "../errors.js"
import { decodeUtf8, encodeUtf8, joinBytes } from "../runtime.js"
import type { Display } from "../screen/Display.js"
import type { ScreenModes } from "../screen/ScreenView.js"
import type { Search } from "../search/Search.js"
import { checkOptions, expecting, flag, invalid, text } from "../validate.js"
import type { Escapes } from "./Escapes.js"
import { HiddenInput } from "./HiddenInput.js"
import type { Input, TypeFailure } from "./Input.js"
import type { Keys } from "./Keys.js"
import { LineEditors } from "./LineEditors.js"
import { maxLineBytes } from "./longLines.js"
import type { ProgramInput } from "./ProgramInput.js"
import { afterSending, safeForSecret } from "./secret.js"
import { Turns } from "./Turns.js"
import { TypedLines } from "./TypedLines.js"
import { encodeText } from "./text.js"

/** Longer than programs wait for more after an Escape: Node's readline takes 500 ms. */
const escapePauseMs = 600

const defaultModes: ScreenModes = { alternateScreen: false, applicationCursorKeys: false, bracketedPaste: false }

const modifier = Schema.optional(flag)

const checkInput = checkOptions<Input>({
  data: text(),
  text: text(),
  keys: expecting(
    'a list of keys, such as ["Ctrl+C", "Enter"]',
    Schema.Array(
      Schema.Union(
        Schema.String,
        Schema.Struct({ name: Schema.String, ctrl: modifier, alt: modifier, shift: modifier }),
      ),
    ),
  ),
  // After a newline in it, the rest would go to whatever reads next, with echo on.
  secret: expecting(
    `one line of at most ${maxLineBytes} bytes, with no control characters`,
    Schema.String.pipe(
      Schema.filter((secret) => !/[\x00-\x1f\x7f]/.test(secret) && encodeUtf8(secret).length <= maxLineBytes),
    ),
  ),
  secretPrompt: text(),
})

/** Bytes that go out together. */
interface Stroke {
  readonly bytes: Uint8Array
  readonly endsWithEscapeKey: boolean
}

/** Hears input just before it is sent: the lines that Enter ends in it, and whether they will be echoed. */
export type OnTyping = (lines: ReadonlyArray<string>, echoed: boolean) => void

/** What a keyboard needs of its registry. */
export interface KeyboardServices {
  readonly rules: { readonly maxWrite: number; readonly maxBacklog: number }
  readonly escapes: Escapes["Type"]
  readonly keys: Keys["Type"]
  readonly search: Search["Type"]
}

/** The input side of a session. */
export class Keyboard {
  readonly editors = new LineEditors()
  readonly hiddenInput: HiddenInput
  readonly #services: KeyboardServices
  readonly #display: Display
  readonly #program: ProgramInput
  readonly #turns: Turns
  readonly #onTyping: OnTyping
  readonly #typedLines = new TypedLines()
  #escape: { readonly at: number; readonly cursor: number } | undefined

  constructor(services: KeyboardServices, display: Display, program: ProgramInput, onTyping: OnTyping) {
    this.#services = services
    this.#display = display
    this.#program = program
    this.#turns = new Turns(services.rules.maxBacklog)
    this.#onTyping = onTyping
    this.hiddenInput = new HiddenInput(display, program, this.editors)
    display.screen?.listeners.add(this.editors)
  }

  /** Nothing is on its way to the program. */
  get isIdle(): boolean {
    return this.#turns.isIdle && !this.#program.isReplying
  }

  /** The relay's path: it asks the kernel nothing unless a line is very long. */
  write(data: string | Uint8Array): Effect.Effect<void, InvalidArgumentError | WriteError> {
    if (typeof data !== "string" && !(data instanceof Uint8Array))
      return Effect.fail(invalid("data", "must be a string or a Uint8Array"))
    return this.#inTurn(data.length, (process) => {
      const bytes = typeof data === "string" ? encodeUtf8(data) : data
      if (this.#display.screen !== undefined)
        this.#onTyping(this.#typedLines.endedBy(decodeUtf8(bytes)), this.hiddenInput.lastKnown !== true)
      return this.#program.send(process, bytes, { probeFirst: false })
    })
  }

  get endInput(): Effect.Effect<void, WriteError> {
    return this.#inTurn(1, (process) => this.#program.endInput(process))
  }

  type(given: Input): Effect.Effect<number, TypeFailure> {
    if (typeof given !== "object" || given === null)
      return Effect.fail(invalid("input", 'must be an object, such as { text: "ls\\n" }'))
    return Effect.gen(this, function* () {
      const { data = "", text = "", keys = [], secret, secretPrompt } = yield* checkInput(given)
      const prompt = secretPrompt === undefined ? undefined : yield* this.#services.search.compile(secretPrompt, false)
      if (prompt !== undefined && this.#display.screen === undefined) yield* this.#display.liveScreen("secretPrompt")
      return yield* this.#inTurn(data.length + text.length + keys.length + (secret?.length ?? 0), (process) =>
        Effect.gen(this, function* () {
          yield* this.#display.caughtUp
          const strokes = yield* this.#encode({ data, text, keys })
          const typed = joinBytes(strokes.map((stroke) => stroke.bytes))
          if (this.#display.screen !== undefined) {
            const lines = this.#typedLines.endedBy(decodeUtf8(typed))
            this.#onTyping(lines, lines.some((line) => line !== "") && !(yield* this.hiddenInput.beforeTyping))
          }
          for (const stroke of strokes) yield* this.#strike(process, stroke)
          if (secret !== undefined) {
            yield* safeForSecret(this.#display, this.#program, process, prompt).pipe(
              Effect.andThen(() => this.#program.send(process, encodeUtf8(`${secret}\r`))),
              Effect.mapError((error) => afterSending(typed.length, error)),
            )
          }
          return typed.length
        }),
      )
    })
  }

  #inTurn<A, E>(size: number, write: (process: PtyProcess) => Effect.Effect<A, E>): Effect.Effect<A, E | WriteError> {
    const { maxWrite } = this.#services.rules
    if (size <= maxWrite)
      return Effect.suspend(() => {
        const { process } = this.#program
        const whenFirst = Effect.suspend(() => Effect.flatMap(this.#program.reach(process), write))
        return this.#turns.take(size, whenFirst)
      })
    const message = `One write is at most ${maxWrite} characters, and this is ${size}, so nothing was sent. Send it in parts.`
    return Effect.fail(new WriteError({ reason: "TooLarge", message }))
  }

  #encode({ data = "", text = "", keys = [] }: Input): Either.Either<Array<Stroke>, InvalidArgumentError> {
    const { screen } = this.#display
    const modes = screen?.modes ?? defaultModes
    const prompt = (): string => screen?.lines().unfinished ?? ""
    return Either.map(Either.all(keys.map((key) => this.#services.keys.encode(key, modes))), (encoded) => {
      const strokes: Array<Stroke> = []
      let parts = [this.#services.escapes.decode(data), encodeUtf8(encodeText(text, modes, prompt))]
      for (const key of encoded) {
        parts.push(encodeUtf8(key))
        if (key !== "\x1b") continue
        strokes.push({ bytes: joinBytes(parts), endsWithEscapeKey: true })
        parts = []
      }
      return parts.length === 0 ? strokes : [...strokes, { bytes: joinBytes(parts), endsWithEscapeKey: false }]
    })
  }

  /** A key right after Escape would be read as Alt and that key, so it waits until the program has reacted. */
  #strike(process: PtyProcess, { bytes, endsWithEscapeKey }: Stroke): Effect.Effect<void, WriteError> {
    return Effect.gen(this, function* () {
      const { raw, changes } = this.#display.output
      const last = this.#escape
      if (last !== undefined) {
        const reacted = changes.until(() => raw.end > last.cursor || this.#display.hasEnded)
        const leftMs = Math.min(escapePauseMs, last.at + escapePauseMs - (yield* Clock.currentTimeMillis))
        if (leftMs > 0) yield* Effect.timeoutOption(Effect.interruptible(reacted), leftMs)
      }
      yield* this.#program.send(process, bytes)
      this.#escape = endsWithEscapeKey ? { at: yield* Clock.currentTimeMillis, cursor: raw.end } : undefined
    })
  }
}
