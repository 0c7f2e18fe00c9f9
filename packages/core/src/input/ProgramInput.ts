import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { PtyProcess, Reader, TerminalModes } from "../driver/PtyDriver.js"
import type { Signal } from "../driver/signals.js"
import { type DriverError, WriteError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import { encodeUtf8 } from "../runtime.js"
import { count, metrics, orLog } from "../telemetry.js"
import { endOfFile, lineBytesOn, lineCuts, withEndsOfFile } from "./longLines.js"
import type { WaitRecording } from "./WaitRecording.js"

/** Answers that may wait for a program which asks and never reads. Later ones are dropped, as a terminal would. */
const maxReplyBytes = 65_536

const busy: Reader = { state: "busy" }

const ctrlZ = 0x1a

/** After Ctrl-Z, a program that has stopped itself is looked for at these intervals, even if nobody waits. */
const stopChecksMs = [20, 80, 400, 2_000, 10_000]

/** The latest bytes that the program was sent. */
export interface Delivery {
  readonly at: number
  /** Who was reading just before, if that was asked. */
  readonly readerBefore: Reader | undefined
}

/** Carries bytes to a session's current program, and keeps what the `input` wait needs to know of them. */
export class ProgramInput {
  lastDelivery: Delivery | undefined
  /** The system that the program runs on. */
  readonly platform: string | undefined
  /** The name of the driver that runs it. */
  readonly driver: string
  /** The current program, or after its exit the last. */
  latest: PtyProcess | undefined
  /** Only if the spawn asked for one. */
  readonly recording: WaitRecording | undefined
  readonly #clock: Clock.Clock
  readonly #fork: (effect: Effect.Effect<void>) => void
  #process: PtyProcess | undefined
  #lost: DriverError | undefined
  #unfinishedLine = 0
  #replies = ""
  #replying = false
  #isStoppedByCaller = false
  /** The screen may be behind, and one program's queries must not be answered to the next. */
  #wantsReplies = false

  constructor(
    clock: Clock.Clock,
    fork: (effect: Effect.Effect<void>) => void,
    { driver, platform }: { readonly driver: string; readonly platform: string | undefined },
    recording?: WaitRecording,
  ) {
    this.recording = recording
    this.platform = platform
    this.driver = driver
    this.#clock = clock
    this.#fork = fork
  }

  /** Undefined when no program runs. */
  get process(): PtyProcess | undefined {
    return this.#process
  }

  /** Fails unless this is the program that runs now. Input that waited through a restart must not reach the next. */
  reach(process: PtyProcess | undefined): Either.Either<PtyProcess, WriteError> {
    if (process !== undefined && process === this.#process) return Either.right(process)
    const cause = this.#lost
    const message =
      this.#process !== undefined
        ? "The session was restarted before this input went out, so it was not sent. Send it again if it still applies."
        : (cause?.message ?? "The program has exited, so it takes no input. Restart it, or spawn another.")
    return Either.left(new WriteError({ reason: cause === undefined ? "Exited" : "Failed", message, cause }))
  }

  /** The name of the program that has the terminal now. Empty where the driver cannot tell. */
  get foregroundName(): Effect.Effect<string> {
    return Effect.suspend(() =>
      Effect.map(this.#process?.foreground ?? Effect.succeed(undefined), (job) => job?.name ?? ""),
    )
  }

  /** Who reads the terminal now. Nobody does once the program has ended. */
  get reader(): Effect.Effect<Reader> {
    const ask = Effect.suspend(() => {
      const process = this.#process
      if (process === undefined) return Effect.succeed(busy)
      return Effect.flatMap(process.reader, (reader) => {
        if (reader.state !== "busy" || reader.stopped !== "program" || this.#isStoppedByCaller)
          return Effect.succeed(reader)
        // The program has stopped itself, as nano does on Ctrl-Z, and no shell is there to type `fg` into.
        return Effect.as(Effect.ignore(process.signalForeground?.("SIGCONT") ?? process.signal("SIGCONT")), busy)
      })
    })
    return whenThereIsTime(this.recording?.noted("reader", ask) ?? ask)
  }

  /** The same for somebody who only watches. It continues no program that is stopped, and is left out of a recording. */
  get watchedReader(): Effect.Effect<Reader> {
    return whenThereIsTime(Effect.suspend(() => this.#process?.reader ?? Effect.succeed(busy)))
  }

  /** Hears of a signal that a caller is about to send. A program that is stopped so stays stopped. */
  signalling(name: Signal): void {
    if (/^SIG(?:STOP|TSTP|TTIN|TTOU|CONT)$/.test(name)) this.#isStoppedByCaller = name !== "SIGCONT"
  }

  get modes(): Effect.Effect<TerminalModes | undefined> {
    const ask = Effect.suspend(() => this.#process?.modes ?? Effect.succeed(undefined))
    return whenThereIsTime(this.recording?.noted("modes", ask) ?? ask)
  }

  get isReplying(): boolean {
    return this.#replying
  }

  connect(process: PtyProcess): void {
    this.#process = this.latest = process
    if (this.recording !== undefined) this.#fork(this.recording.sample(process))
    this.#sendReplies()
  }

  disconnect(lost?: DriverError): void {
    this.#lost = lost
    this.#process = this.lastDelivery = undefined
    this.#unfinishedLine = 0
    this.#replies = ""
    this.#wantsReplies = this.#isStoppedByCaller = false
  }

  /** The queries that the screen comes to from now on are the current program's. */
  startReplying(): void {
    this.#wantsReplies = true
  }

  /** A line too long for line mode goes in pieces, and arrives whole. */
  send(process: PtyProcess, bytes: Uint8Array, { probeFirst = true } = {}): Effect.Effect<void, WriteError> {
    return Effect.suspend(() => {
      const reached = this.reach(process)
      if (Either.isLeft(reached)) return reached
      if (bytes.length === 0) return Effect.void
      const limit = lineBytesOn(this.platform)
      const { cuts, unfinished } = lineCuts(bytes, this.#unfinishedLine, limit)
      const deliver = (whole: Uint8Array): Effect.Effect<void, WriteError> => {
        this.#unfinishedLine = unfinished
        return probeFirst
          ? Effect.flatMap(this.reader, (reader) => this.#deliver(process, whole, reader))
          : this.#deliver(process, whole, undefined)
      }
      if (cuts.length === 0) return deliver(bytes)
      return Effect.flatMap(process.modes, (modes) => {
        if (modes !== undefined) return deliver(modes.lineMode ? withEndsOfFile(bytes, cuts) : bytes)
        // Keys typed one by one add up without being a line, so only this write's own lines are held against it.
        if (lineCuts(bytes, 0, limit).cuts.length === 0) return deliver(bytes)
        const message = `A line of over ${limit} bytes would be cut in line mode, and this terminal's mode cannot be told, so nothing was sent. Send shorter lines.`
        return Effect.fail(new WriteError({ reason: "LineTooLong", message }))
      })
    })
  }

  /** After an unfinished line in line mode, the first Ctrl-D only hands that line over. */
  endInput(process: PtyProcess): Effect.Effect<void, WriteError> {
    return Effect.gen(this, function* () {
      const handsOverLine = this.#unfinishedLine > 0 && (yield* process.modes)?.lineMode !== false
      yield* this.send(process, new Uint8Array(handsOverLine ? 2 : 1).fill(endOfFile))
    })
  }

  /** Answers a query. It does not queue behind typing, which may itself be waiting for the program to go on. */
  reply(text: string): void {
    if (this.#wantsReplies && this.#replies.length < maxReplyBytes) this.#replies += text
    this.#sendReplies()
  }

  #sendReplies(): void {
    const process = this.#process
    if (process === undefined || this.#replying || this.#replies === "") return
    const bytes = encodeUtf8(this.#replies)
    this.#replies = ""
    this.#replying = true
    this.#fork(
      Effect.flatMap(process.reader, (reader) => this.#deliver(process, bytes, reader)).pipe(
        Effect.catchIf(
          ({ reason }) => reason === "Exited",
          () => Effect.void,
        ),
        orLog("A program's query could not be answered"),
        Effect.andThen(() => {
          this.#replying = false
          this.#sendReplies()
        }),
      ),
    )
  }

  #deliver(process: PtyProcess, bytes: Uint8Array, readerBefore: Reader | undefined): Effect.Effect<void, WriteError> {
    return Effect.map(process.write(bytes), () => {
      count(metrics.inputBytes, bytes.length)
      if (bytes.length === 1 && bytes[0] === ctrlZ)
        this.#fork(Effect.forEach(stopChecksMs, (ms) => Effect.delay(this.reader, ms), { discard: true }))
      this.lastDelivery = { at: this.#clock.unsafeCurrentTimeMillis(), readerBefore }
    })
  }
}
