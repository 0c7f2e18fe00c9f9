import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Size } from "../driver/PtyDriver.js"
import { Notifier } from "../Notifier.js"
import { count, metrics } from "../telemetry.js"
import { wellFormed } from "../utf16.js"
import type { CursorBuffer } from "./Buffers.js"
import { Flow } from "./Flow.js"
import { RawOutput } from "./RawOutput.js"
import { type SizeChange, SizeLog } from "./SizeLog.js"
import { Utf8Decoder } from "./Utf8Decoder.js"

const bytesPerCount = 1_048_576

/** Hears output as it arrives: the screen, or a reader that needs more than the buffer keeps, such as exact bytes. */
export interface OutputListener {
  onBytes?(bytes: Uint8Array): void
  /** Queries in the first `unasked` units get no answer: they are a replay, the host's own text, or a viewer's. */
  onText?(text: string, unasked: number): void
  onResize?(size: Size): void
}

/** All that a session's programs print. From the driver's bytes to the buffer and the listeners it is synchronous. */
export class SessionOutput {
  /** Told of output, of the screen's progress, and of every change to the session. */
  readonly changes = new Notifier()
  readonly listeners = new Set<OutputListener>()
  readonly flow = new Flow()
  readonly raw: RawOutput
  readonly sizes: SizeLog
  lastOutputAt = 0
  /** No more output will come, unless the session is restarted. */
  ended = false
  /** Output before this cursor is a replay, and its queries were for an earlier host to answer. */
  #replayEnd = 0
  /** The changes of size that a replay has yet to reach. */
  #replayedSizes: Array<SizeChange> = []
  /** How many viewers answer queries themselves. While one does, the screen must not. */
  answeringViewers = 0
  readonly #decoder = new Utf8Decoder()
  readonly #clock: Clock.Clock
  #uncountedBytes = 0

  constructor(
    buffer: CursorBuffer,
    maxOutput: number,
    size: Size,
    clock: Clock.Clock,
    onFault: (cause: unknown) => void,
  ) {
    this.sizes = new SizeLog(size)
    this.raw = new RawOutput(buffer, maxOutput, this.flow, onFault)
    this.#clock = clock
  }

  /** Some of the output was not UTF-8, and has U+FFFD in its place. */
  get hasInvalidBytes(): boolean {
    return this.#decoder.hasReplaced
  }

  /** The latest output was printed under an earlier host. */
  get isReplaying(): boolean {
    return this.raw.end <= this.#replayEnd
  }

  readonly onOutput = (bytes: Uint8Array): void => {
    this.#uncountedBytes += bytes.length
    if (this.#uncountedBytes >= bytesPerCount) this.#countBytes()
    for (const listener of this.listeners) listener.onBytes?.(bytes)
    const text = this.#decoder.decode(bytes)
    this.#append(this.#replayedSizes.length === 0 ? text : this.#replayUpToLastResize(text))
  }

  readonly onGap = (cursor: number): void => {
    this.#decoder.flush()
    this.raw.skipTo(cursor)
    this.#replayUpToLastResize("")
    this.changes.notify()
  }

  get leaveQueriesToViewer(): Effect.Effect<number, never, Scope.Scope> {
    const enter = Effect.sync(() => {
      this.answeringViewers++
      return this.raw.end
    })
    return Effect.acquireRelease(enter, () => Effect.sync(() => this.answeringViewers--))
  }

  /** Adds the host's own text. */
  annotate(text: string): void {
    this.#append(wellFormed(text), text.length)
  }

  /** Follows a program's last byte, which may have left a character unfinished. */
  flush(): void {
    this.#countBytes()
    this.#append(this.#decoder.flush())
  }

  /** What follows is printed for this size. */
  resize(size: Size): void {
    this.#replayedSizes = []
    this.#resize({ cursor: this.raw.end, size })
  }

  /** What comes up to the cursor `end` was printed under an earlier host, for these sizes. */
  expectReplay(end: number, sizes: ReadonlyArray<SizeChange>): void {
    this.#replayEnd = end
    this.#replayedSizes = sizes.map((change, index) => (index === 0 ? { ...change, cursor: 0 } : change))
    this.#replayUpToLastResize("")
  }

  /** Makes each change of size that falls in a text, after what comes before it. Gives what is left of the text. */
  #replayUpToLastResize(text: string): string {
    const [start, sizes] = [this.raw.end, this.#replayedSizes]
    for (let next = sizes[0]; next !== undefined && next.cursor <= start + text.length; next = sizes[0]) {
      sizes.shift()
      this.#append(text.slice(this.raw.end - start, Math.max(0, next.cursor - start)))
      this.#resize(next)
    }
    return text.slice(this.raw.end - start)
  }

  #resize(change: SizeChange): void {
    this.sizes.add(change)
    for (const listener of this.listeners) listener.onResize?.(change.size)
  }

  #countBytes(): void {
    count(metrics.outputBytes, this.#uncountedBytes)
    this.#uncountedBytes = 0
  }

  #append(text: string, unasked: number = Math.max(0, this.#replayEnd - this.raw.end)): void {
    if (text === "") return
    this.lastOutputAt = this.#clock.unsafeCurrentTimeMillis()
    this.raw.append(text)
    for (const listener of this.listeners) listener.onText?.(text, this.answeringViewers > 0 ? text.length : unasked)
    this.changes.notify()
  }
}
