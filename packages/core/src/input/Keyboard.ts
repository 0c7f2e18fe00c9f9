import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { PtyProcess } from "../driver/PtyDriver.js"
import { type InvalidArgumentError, WriteError } from "../errors.js"
import type { Terminal } from "../output/Terminal.js"
import { decodeUtf8, encodeUtf8, joinBytes } from "../runtime.js"
import type { ScreenModes } from "../screen/ScreenView.js"
import type { Services } from "../session/Services.js"
import type { TypeFailure } from "../session/Session.js"
import { checkOptions, expecting, flag, invalid, text } from "../validate.js"
import { HiddenInput } from "./HiddenInput.js"
import type { Input } from "./Input.js"
import { maxLineBytes } from "./longLines.js"
import { afterSending, safeForSecret } from "./secret.js"
import { Turns } from "./Turns.js"
import { TypedLines } from "./TypedLines.js"
import { encodeText } from "./text.js"
import type { Wire } from "./Wire.js"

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

/** The input side of a session. */
export class Keyboard {
  readonly hiddenInput: HiddenInput
  readonly #services: Services
  readonly #terminal: Terminal
  readonly #wire: Wire
  readonly #turns: Turns
  readonly #onTyping: OnTyping
  readonly #typedLines = new TypedLines()
  #escape: { readonly at: number; readonly cursor: number } | undefined

  constructor(services: Services, terminal: Terminal, wire: Wire, onTyping: OnTyping) {
    this.#services = services
    this.#terminal = terminal
    this.#wire = wire
    this.#turns = new Turns(services.rules.maxBacklog)
    this.#onTyping = onTyping
    this.hiddenInput = new HiddenInput(terminal, wire)
  }

  /** Nothing is on its way to the program. */
  get isIdle(): boolean {
    return this.#turns.isIdle && !this.#wire.isReplying
  }

  /** The relay's path: it asks the kernel nothing unless a line is very long. */
  write(data: string | Uint8Array): Effect.Effect<void, InvalidArgumentError | WriteError> {
    if (typeof data !== "string" && !(data instanceof Uint8Array))
      return Effect.fail(invalid("data", "must be a string or a Uint8Array"))
    return this.#inTurn(data.length, (process) => {
      const bytes = typeof data === "string" ? encodeUtf8(data) : data
      if (this.#terminal.screen !== undefined)
        this.#onTyping(this.#typedLines.endedBy(decodeUtf8(bytes)), this.hiddenInput.lastKnown !== true)
      return this.#wire.send(process, bytes, { probeFirst: false })
    })
  }

  get endInput(): Effect.Effect<void, WriteError> {
    return this.#inTurn(1, (process) => this.#wire.endInput(process))
  }

  type(given: Input): Effect.Effect<number, TypeFailure> {
    if (typeof given !== "object" || given === null)
      return Effect.fail(invalid("input", 'must be an object, such as { text: "ls\\n" }'))
    return Effect.gen(this, function* () {
      const { data = "", text = "", keys = [], secret, secretPrompt } = yield* checkInput(given)
      const prompt = secretPrompt === undefined ? undefined : yield* this.#services.search.compile(secretPrompt, false)
      if (prompt !== undefined && this.#terminal.screen === undefined) yield* this.#terminal.liveScreen("secretPrompt")
      return yield* this.#inTurn(data.length + text.length + keys.length + (secret?.length ?? 0), (process) =>
        Effect.gen(this, function* () {
          yield* this.#terminal.caughtUp
          const strokes = yield* this.#encode({ data, text, keys })
          const typed = joinBytes(strokes.map((stroke) => stroke.bytes))
          if (this.#terminal.screen !== undefined) {
            const lines = this.#typedLines.endedBy(decodeUtf8(typed))
            this.#onTyping(lines, lines.some((line) => line !== "") && !(yield* this.hiddenInput.beforeTyping))
          }
          for (const stroke of strokes) yield* this.#strike(process, stroke)
          if (secret !== undefined) {
            yield* safeForSecret(this.#terminal, this.#wire, process, prompt).pipe(
              Effect.andThen(() => this.#wire.send(process, encodeUtf8(`${secret}\r`))),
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
        const { process } = this.#wire
        const whenFirst = Effect.suspend(() => Effect.flatMap(this.#wire.reach(process), write))
        return this.#turns.take(size, whenFirst)
      })
    const message = `One write is at most ${maxWrite} characters, and this is ${size}, so nothing was sent. Send it in parts.`
    return Effect.fail(new WriteError({ reason: "TooLarge", message }))
  }

  #encode({ data = "", text = "", keys = [] }: Input): Either.Either<Array<Stroke>, InvalidArgumentError> {
    const { screen } = this.#terminal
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
      const { raw, changes } = this.#terminal
      const last = this.#escape
      if (last !== undefined) {
        const reacted = changes.until(() => raw.end > last.cursor || this.#terminal.ended)
        const leftMs = Math.min(escapePauseMs, last.at + escapePauseMs - (yield* Clock.currentTimeMillis))
        if (leftMs > 0) yield* Effect.timeoutOption(Effect.interruptible(reacted), leftMs)
      }
      yield* this.#wire.send(process, bytes)
      this.#escape = endsWithEscapeKey ? { at: yield* Clock.currentTimeMillis, cursor: raw.end } : undefined
    })
  }
}
