import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import type { PtyProcess } from "../driver/PtyDriver.js"
import { type InvalidArgumentError, WriteError } from "../errors.js"
import { realPause } from "../eventLoop.js"
import { decodeUtf8, encodeUtf8, joinBytes } from "../runtime.js"
import type { Display } from "../screen/Display.js"
import type { Pattern } from "../search/Pattern.js"
import { inTurn, type Turn, Turns } from "../Turns.js"
import { invalid } from "../validate.js"
import type { Escapes } from "./Escapes.js"
import { HiddenInput, hidesInput } from "./HiddenInput.js"
import type { Input, Key, TypeFailure } from "./Input.js"
import type { KeyboardModes } from "./Keys.js"
import { LineEditors } from "./LineEditors.js"
import { Mouse, type MouseServices, mouseActionsOf } from "./Mouse.js"
import { Place } from "./Place.js"
import type { ProgramInput } from "./ProgramInput.js"
import { gathered, meaningOf, reactionMs, type Stroke } from "./Stroke.js"
import { afterSending, safeForSecret } from "./secret.js"
import { TypedLines } from "./TypedLines.js"
import { encodeText, pasteStart, type TextStyle } from "./text.js"

/** Longer than a chat program counts typing as one burst: Codex takes 120 ms. */
const burstPauseMs = 150

/** How long such a program gets to draw the text, before that pause begins. */
const drawMs = 1_000

const sizeOf = ({ data = "", text = "", keys = [], lines = [], run = "", secret = "" }: Input): number =>
  lines.reduce(
    (size, line) => size + line.length + 1,
    data.length + text.length + keys.length + run.length + secret.length,
  )

const defaultModes: KeyboardModes = {
  kittyKeys: 0,
  modifyOtherKeys: 0,
  alternateScreen: false,
  applicationCursorKeys: false,
  bracketedPaste: false,
}

/** Input that is about to be sent. */
export interface Typing {
  readonly text: string
  /** The lines that Enter ends in it. */
  readonly lines: ReadonlyArray<string>
  readonly isPaste: boolean
  readonly isEchoed: boolean
}

/** How one input is typed. */
export interface TypeOptions {
  readonly place?: Place | undefined
  /** Called once the input has been heard, just before it is sent. */
  readonly onHeard?: (() => void) | undefined
}

type OnTyping = (typing: Typing) => void

/** What a keyboard needs of its registry. */
export interface KeyboardServices extends MouseServices {
  readonly rules: { readonly maxWrite: number; readonly maxBacklog: number }
  readonly escapes: Escapes["Type"]
}

/** The input side of a session. */
export class Keyboard {
  readonly editors = new LineEditors()
  readonly hiddenInput: HiddenInput
  readonly #services: KeyboardServices
  readonly #display: Display
  readonly #program: ProgramInput
  readonly #turns = new Turns()
  readonly #onTyping: OnTyping
  /** The characters in the writes that run or wait. */
  #backlog = 0
  #typedLines = new TypedLines()
  /** The terminal hid input as this write began. Only a session that records its waits asks. */
  #isRecordingHidden = false
  /** The reaction to the last stroke, which the next must wait for: any output after `cursor`. */
  #reaction: { readonly since: number; readonly ms: number; readonly cursor: number } | undefined

  constructor(services: KeyboardServices, display: Display, program: ProgramInput, onTyping: OnTyping) {
    this.#services = services
    this.#display = display
    this.#program = program
    this.#onTyping = (typing) => {
      // What the terminal hides is a password, even if it did not come as `secret`.
      const isHidden = this.#isRecordingHidden || (!typing.isEchoed && typing.lines.some(Boolean))
      program.recording?.add("typed", isHidden ? "\r".repeat(Math.min(1, typing.lines.length)) : typing.text)
      onTyping(typing)
    }
    this.hiddenInput = new HiddenInput(display, program, this.editors)
    display.screen?.listeners.add(this.editors)
  }

  /** Nothing is on its way to the program. */
  get isIdle(): boolean {
    return this.#turns.isIdle && !this.#program.isReplying
  }

  /** Forgets what it knew of the last program, and what was typed at it. */
  startProgram(): void {
    this.editors.prompt = this.#reaction = undefined
    this.#typedLines = new TypedLines()
  }

  /** The relay's path: it asks the kernel nothing unless a line is very long. */
  write(data: string | Uint8Array): Effect.Effect<void, InvalidArgumentError | WriteError> {
    if (typeof data !== "string" && !(data instanceof Uint8Array))
      return Effect.fail(invalid("data", "must be a string or a Uint8Array"))
    return this.#inTurn(data.length, (process) => {
      const bytes = typeof data === "string" ? encodeUtf8(data) : data
      if (this.#display.screen !== undefined)
        this.#onTyping({ ...this.#typingOf(bytes), isEchoed: !hidesInput(this.hiddenInput.lastModes) })
      return this.#program.send(process, bytes, { probeFirst: false })
    })
  }

  get endInput(): Effect.Effect<void, WriteError> {
    return this.#inTurn(1, (process) => this.#program.endInput(process))
  }

  /** Fails as typing all of this input would, so that one bad part means that nothing is sent. */
  check(input: Input): Effect.Effect<Pattern | undefined, TypeFailure> {
    return Effect.gen(this, function* () {
      const { keys = [], secretPrompt } = input
      yield* Either.all(keys.map((key) => this.#services.keys.encode(key, defaultModes)))
      yield* this.#checkSize(sizeOf(input))
      if (secretPrompt === undefined) return undefined
      if (this.#display.screen === undefined) yield* this.#display.liveScreen("secretPrompt")
      return yield* this.#services.search.compile(secretPrompt, false)
    })
  }

  /** The place is given up when the scope closes, unless a write has taken it. */
  holdPlace(input: Input): Effect.Effect<Place, WriteError, Scope.Scope> {
    const reserve = Effect.suspend(() => Either.map(this.#reserve(sizeOf(input)), (turn) => new Place(turn)))
    return Effect.acquireRelease(reserve, (place) => Effect.sync(() => place.giveUp()))
  }

  /** What an input's keystrokes would mean to a program, with each key in its classic form. */
  meaningOf(input: Input): Either.Either<string, InvalidArgumentError> {
    return Either.map(this.#encode(input, {}), (strokes) => decodeUtf8(meaningOf(strokes)))
  }

  /** Holds all other input back, and lets `work` send text that nothing hears as typing. */
  unheard<A, E>(
    work: (send: (text: string) => Effect.Effect<void, WriteError>) => Effect.Effect<A, E>,
  ): Effect.Effect<A, E | WriteError> {
    return this.#inTurn(0, (process) => work((text) => this.#program.send(process, encodeUtf8(text))))
  }

  /** Types all but the `lines` of a checked input. The text's `style` is chosen when its turn has come. */
  type(
    input: Input,
    style: Effect.Effect<TextStyle>,
    { place, onHeard }: TypeOptions = {},
  ): Effect.Effect<number, TypeFailure> {
    const { secret } = input
    return Effect.flatMap(this.check({ ...input, keys: [] }), (prompt) =>
      this.#inTurn(place ?? sizeOf(input), (process) =>
        Effect.gen(this, function* () {
          yield* this.#display.caughtUp
          const strokes = [...(yield* this.#encodeMouse(input)), ...(yield* this.#encode(input, yield* style))]
          const typed = joinBytes(strokes.map((stroke) => stroke.bytes))
          if (typed.length > 0) {
            const typing = this.#typingOf(meaningOf(strokes))
            const isEchoed =
              this.#display.screen !== undefined &&
              typing.lines.some((line) => line !== "") &&
              !(yield* this.hiddenInput.beforeTyping)
            this.#onTyping({ ...typing, isEchoed })
            onHeard?.()
          }
          for (const stroke of strokes) yield* this.#sendStroke(process, stroke)
          this.#program.recording?.add("sent", typed.length)
          if (secret !== undefined) {
            yield* safeForSecret(
              { display: this.#display, program: this.#program, hiddenInput: this.hiddenInput },
              process,
              prompt,
            ).pipe(
              Effect.andThen(() => this.#onTyping({ text: "\r", lines: [""], isPaste: false, isEchoed: false })),
              Effect.andThen(() => this.#program.send(process, encodeUtf8(`${secret}\r`))),
              Effect.mapError((error) => afterSending(typed.length, error)),
            )
          }
          return typed.length
        }),
      ),
    )
  }

  #typingOf(bytes: Uint8Array): Omit<Typing, "isEchoed"> {
    const text = decodeUtf8(bytes)
    return { text, lines: this.#typedLines.endedBy(text), isPaste: text.includes(pasteStart) }
  }

  #checkSize(size: number): Either.Either<void, WriteError> {
    const { maxWrite } = this.#services.rules
    const message = `One write is at most ${maxWrite} characters, and this is ${size}, so nothing was sent. Send it in parts.`
    return size <= maxWrite ? Either.void : Either.left(new WriteError({ reason: "TooLarge", message }))
  }

  /** Takes a place for a write of `size` characters, unless that or all that waits is too much. */
  #reserve(size: number): Either.Either<Turn, WriteError> {
    return Either.flatMap(this.#checkSize(size), () => {
      if (this.#backlog + size > this.#services.rules.maxBacklog && !this.#turns.isIdle) {
        const message = `The program has not yet read ${this.#backlog} characters of earlier input, so nothing more was sent. Wait until it reads, or kill it.`
        return Either.left(new WriteError({ reason: "BacklogFull", message }))
      }
      const { isFirst, leave } = this.#turns.reserve()
      this.#backlog += size
      return Either.right({
        isFirst,
        leave: () => {
          this.#backlog -= size
          leave()
        },
      })
    })
  }

  /** `place` is one that is held already, or else the size of the write, which then joins the end of the queue. */
  #inTurn<A, E>(
    place: Place | number,
    write: (process: PtyProcess) => Effect.Effect<A, E>,
  ): Effect.Effect<A, E | WriteError> {
    return Effect.suspend(() => {
      const { process } = this.#program
      const writeNow = Effect.suspend(() => Effect.flatMap(this.#program.reach(process), write))
      const whenFirst =
        this.#program.recording === undefined
          ? writeNow
          : Effect.flatMap(this.#program.modes, (modes) => {
              this.#isRecordingHidden = hidesInput(modes)
              return writeNow
            })
      const reserve = Effect.suspend(() =>
        typeof place === "number" ? this.#reserve(place) : Either.right(place.take()),
      )
      return inTurn(reserve, whenFirst)
    })
  }

  #encodeMouse(input: Input): Effect.Effect<Array<Stroke>, TypeFailure> {
    const actions = mouseActionsOf(input)
    if (actions.length === 0) return Effect.succeed([])
    return this.#display.liveScreen("The mouse").pipe(
      Effect.flatMap((screen) => new Mouse(this.#services, screen).encode(actions)),
      Effect.tap((strokes) => this.#checkSize(strokes.reduce((size, { bytes }) => size + bytes.length, sizeOf(input)))),
    )
  }

  #encode(
    { data = "", text = "", keys = [] }: Input,
    style: TextStyle,
  ): Either.Either<Array<Stroke>, InvalidArgumentError> {
    const { screen } = this.#display
    const modes = screen?.modes ?? defaultModes
    const prompt = (): string => screen?.lines().unfinished ?? ""
    const classicModes = { ...modes, kittyKeys: 0, modifyOtherKeys: 0 }
    const bothForms = (key: string | Key) =>
      Either.all([this.#services.keys.encode(key, modes), this.#services.keys.encode(key, classicModes)])
    return Either.map(Either.all(keys.map(bothForms)), (encoded) => {
      const { body, enter } = encodeText(text, modes, style, prompt)
      const typed = joinBytes([this.#services.escapes.decode(data), encodeUtf8(body)])
      return gathered([
        { bytes: typed, ending: style.pauseBeforeEnter ? "pause" : undefined },
        { bytes: encodeUtf8(enter) },
        ...encoded.map(
          ([sent, classic]): Stroke => ({
            bytes: encodeUtf8(sent),
            meaning: encodeUtf8(classic),
            ending: sent === "\x1b" ? "escape" : undefined,
          }),
        ),
      ])
    })
  }

  #sendStroke(process: PtyProcess, { bytes, ending }: Stroke): Effect.Effect<void, WriteError> {
    return Effect.gen(this, function* () {
      const { raw, changes } = this.#display.output
      const last = this.#reaction
      if (last !== undefined) {
        const leftMs = Math.min(last.ms, last.since + last.ms - (yield* Clock.currentTimeMillis))
        if (leftMs > 0) yield* changes.within(leftMs, () => raw.end > last.cursor || this.#display.hasEnded)
      }
      const cursor = raw.end
      yield* this.#program.send(process, bytes)
      if (ending === "pause") {
        // A program that is slow to read would get the text and Enter together, however long ago the text was sent.
        const untilDrawn = changes.within(drawMs, () => raw.end > cursor || this.#display.hasEnded)
        yield* realPause(Effect.zipRight(untilDrawn, Effect.sleep(burstPauseMs)))
      }
      this.#reaction =
        ending === undefined || ending === "pause"
          ? undefined
          : { since: yield* Clock.currentTimeMillis, ms: reactionMs[ending], cursor: raw.end }
    })
  }
}
