import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Size } from "../driver/PtyDriver.js"
import { ScreenOffError } from "../errors.js"
import type { LineStore } from "../lines/History.js"
import { Notifier } from "../Notifier.js"
import { Screen } from "../screen/Screen.js"
import { wellFormed } from "../utf16.js"
import type { CursorBuffer } from "./Buffers.js"
import type { Flow } from "./Flow.js"
import { RawOutput } from "./RawOutput.js"
import { Utf8Decoder } from "./Utf8Decoder.js"

/** Hears output as it arrives, for a reader that needs more than the buffer keeps: exact bytes, or times. */
export interface OutputListener {
  onBytes?(bytes: Uint8Array): void
  onText?(text: string): void
  onResize?(size: Size): void
}

export interface TerminalParts {
  readonly size: Size
  readonly buffer: CursorBuffer
  readonly maxOutput: number
  readonly flow: Flow
  /** Without it the screen is off. */
  readonly history: LineStore | undefined
  readonly clock: Clock.Clock
  /** Sends the program the answer to one of its queries. */
  readonly reply: (text: string) => void
}

/** The output side of a session. From the driver's bytes to the buffer and the screen it is all synchronous. */
export class Terminal {
  /** Told of output, of the screen's progress, and of every change to the session. */
  readonly changes = new Notifier()
  readonly listeners = new Set<OutputListener>()
  readonly flow: Flow
  readonly raw: RawOutput
  readonly screen: Screen | undefined
  size: Size
  lastOutputAt = 0
  /** No more output will come, unless the session is restarted. */
  ended = false
  /** Output before this cursor is a replay, and its queries were for an earlier host to answer. */
  replayEnd = 0
  readonly #decoder = new Utf8Decoder()
  readonly #clock: Clock.Clock

  constructor({ size, buffer, maxOutput, flow, history, clock, reply }: TerminalParts) {
    this.size = size
    this.flow = flow
    this.raw = new RawOutput(buffer, maxOutput, flow)
    this.screen = history && new Screen({ size, history, flow, changes: this.changes, reply })
    this.#clock = clock
  }

  readonly onOutput = (bytes: Uint8Array): void => {
    for (const listener of this.listeners) listener.onBytes?.(bytes)
    this.#append(this.#decoder.decode(bytes))
  }

  readonly onGap = (cursor: number): void => {
    this.#decoder.flush()
    this.raw.skipTo(cursor)
    this.changes.notify()
  }

  /** The program did not ask whatever the host's own text asks, so it gets no answer. */
  annotate(text: string): void {
    this.#append(wellFormed(text), text.length)
  }

  #append(text: string, unanswered: number = Math.max(0, this.replayEnd - this.raw.end)): void {
    if (text === "") return
    this.lastOutputAt = this.#clock.unsafeCurrentTimeMillis()
    this.raw.append(text)
    if (unanswered > 0) this.screen?.write(text.slice(0, unanswered), { answer: false })
    this.screen?.write(text.slice(unanswered), { answer: true })
    for (const listener of this.listeners) listener.onText?.(text)
    this.changes.notify()
  }

  resize(size: Size): void {
    this.size = size
    this.screen?.resize(size)
    for (const listener of this.listeners) listener.onResize?.(size)
  }

  /** Completes once the screen shows all the output that had arrived when this was run. */
  get caughtUp(): Effect.Effect<void> {
    return Effect.suspend(() => this.screen?.caughtUp() ?? Effect.void)
  }

  /** Follows a program's last byte. */
  get drained(): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.#append(this.#decoder.flush())
      return this.caughtUp
    })
  }

  /** The screen, up to date, for an operation that cannot do without one. */
  liveScreen(operation: string): Effect.Effect<Screen, ScreenOffError> {
    return this.screen === undefined
      ? Effect.fail(
          new ScreenOffError({ message: `${operation} needs a live screen. Spawn with the option screen: "live".` }),
        )
      : Effect.as(this.caughtUp, this.screen)
  }
}
