import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { heldBack, type Why } from "../../HeldBack.js"
import type { Input, TypeFailure } from "../../input/Input.js"
import type { Pattern } from "../../search/Pattern.js"
import { asOneCommand, wouldBeCut } from "../../shell/asOneCommand.js"
import { defined } from "../../validate.js"
import type { Conditions } from "../checkWait.js"
import type { DialogueParts } from "../DialogueParts.js"
import { emptyReport } from "../report.js"
import type { Outcome } from "../untilFirst.js"
import type { Wait } from "../Wait.js"
import type { WaitResult } from "../WaitResult.js"
import { Arrival } from "./Arrival.js"
import { abort } from "./abort.js"
import { type Addressee, addresseeOf, isShellKind } from "./addressee.js"
import { adopt } from "./adopt.js"
import { permitCommand, permitKeystrokes } from "./CommandPermission.js"
import type { Subject } from "./CommandWatch.js"
import { linesPrintedBy } from "./commandOutput.js"
import { handOver } from "./handOver.js"
import type { Turn } from "./LineTurns.js"
import { cancelLine, makeRoom } from "./leftover.js"
import { obstacleAfter, obstacleToLine, obstacleToRun } from "./obstacle.js"
import { isUndecided, watchForOpenBlocks } from "./openBlocks.js"
import { type Type, typeLine } from "./typeLine.js"

/** What a call has to enter. */
export interface Lines {
  /** Keystrokes that go before the first line, and a secret that goes after the last. */
  readonly before: Input
  readonly after: Input
  readonly lines: ReadonlyArray<string>
  readonly stopOn: Pattern | undefined
  /** Its one line is a shell command, to be taken as `-c` would. */
  readonly isRun: boolean
  /** What ends the call once the last line is typed: the wait's conditions, or only the command's end. */
  readonly waitsFor: "conditions" | "end"
}

/** How far the lines got, and why the wait ended. */
export interface Entered extends Pick<WaitResult, "heldBack" | "stoppedOn" | "cleared"> {
  readonly outcome: Outcome
  readonly linesSent: number
}

/** One call that enters lines: each in the call's turn, once it has been asked for, and only to its own reader. */
export class LineEntry {
  readonly #parts: DialogueParts
  readonly #wait: Wait
  readonly #type: Type
  readonly #given: Lines
  readonly #arrival: Arrival
  /** The shell commands that its lines have entered or answered. */
  readonly #subjects: Array<Subject> = []
  /** The one that the last line had to do with. */
  #previous: Subject | undefined
  #addressee: Addressee | undefined
  #linesSent = 0
  #cleared: string | undefined
  #stoppedOn: string | undefined
  /** `emptyLine` must go ahead of whatever is typed next. */
  #needsEmptying = false

  constructor(parts: DialogueParts, wait: Wait, type: Type, given: Lines) {
    this.#parts = parts
    this.#wait = wait
    this.#type = type
    this.#given = given
    this.#arrival = new Arrival(parts)
    wait.commands.claim(this.#subjects)
  }

  enter(turn: Turn): Effect.Effect<Entered, TypeFailure, Scope.Scope> {
    return Effect.gen(this, function* () {
      const [wait, { lines }, { display, program }] = [this.#wait, this.#given, this.#parts]
      const { process } = program
      if (!turn.hasCome()) {
        this.#arrival.hasQueued = true
        const hasCome = yield* wait.holds(turn.hasCome)
        yield* wait.beginHere
        if (!hasCome) return yield* this.#end({ reason: display.hasEnded ? "exit" : "timeout" }, "busy")
      }
      yield* Effect.forkScoped(Effect.interruptible(watchForOpenBlocks(this.#parts, wait)))
      let outcome = yield* this.#typeKeystrokes
      for (const [index, line] of lines.entries()) {
        if (this.#stoppedOn !== undefined) return yield* this.#end(outcome, "stopOn")
        if (outcome.reason !== "input") return yield* this.#end(outcome, "busy")
        yield* program.reach(process)
        const reader = yield* this.#makeWayFor(line).pipe(Effect.tapError(() => Effect.ignore(this.#cancelOpenCommand)))
        if (typeof reader === "string") return yield* this.#end(outcome, reader)
        const isLast = index === lines.length - 1
        if (isLast)
          yield* Effect.zipRight(
            wait.lookFromHere,
            Effect.forkScoped(Effect.interruptible(handOver(this.#parts, wait, turn))),
          )
        outcome = yield* this.#enterLine(line, reader, isLast)
      }
      return yield* this.#end(outcome, undefined)
    })
  }

  get #untilAsked(): Conditions {
    return { until: "input", idleMs: this.#wait.conditions.idleMs }
  }

  /** Types what goes before the lines, and waits for the program to ask for the first. */
  get #typeKeystrokes(): Effect.Effect<Outcome, TypeFailure> {
    return Effect.gen(this, function* () {
      const { log } = this.#parts.observer.shell
      const { lastNumber } = log
      const { before } = this.#given
      yield* this.#wait.outOfTime(permitKeystrokes(this.#parts, before))
      const typed = yield* this.#wait.typeUntil(this.#type(before), this.#untilAsked)
      const command = log.entries.at(-1)
      if (this.#hasKeystrokes && command !== undefined && command.number > lastNumber)
        this.#note({ command, isEntered: false })
      return yield* this.#waitOn(typed, this.#untilAsked)
    })
  }

  get #hasKeystrokes(): boolean {
    return Object.keys(defined(this.#given.before)).length > 0
  }

  /** Gives the reader, once it is ready for this line alone, or else why the line must not go. */
  #makeWayFor(line: string, isPermitted = false): Effect.Effect<Addressee | Why, TypeFailure> {
    return Effect.gen(this, function* () {
      const parts = this.#parts
      const { shell } = parts.observer
      const { isRun } = this.#given
      const isOwnOpen = shell.running === this.#previous?.command && !shell.innermost?.isHoldingError
      const mayCancel = isRun || this.#previous !== undefined || shell.running === parts.turns.lastEntered
      if (shell.wantsMore && !isOwnOpen && mayCancel) yield* cancelLine(parts)

      const reader = yield* addresseeOf(parts)
      this.#addressee = reader
      const isFirst = this.#linesSent === 0
      const why =
        (this.#previous && obstacleAfter(this.#previous, reader)) ??
        (reader.kind === "continuation" && !isOwnOpen ? "unfinished" : undefined) ??
        (isFirst && !this.#hasKeystrokes && this.#arrival.isStranger(reader) ? "newReader" : undefined) ??
        (isRun ? obstacleToRun(reader) : obstacleToLine(line, reader))
      if (why !== undefined) return why

      if (!isPermitted && (isRun || isShellKind(reader))) {
        const cursor = parts.display.output.raw.end
        yield* this.#wait.outOfTime(permitCommand(parts, line, this.#linesSent))
        // A person may have taken minutes to decide.
        if (parts.display.output.raw.end > cursor) return yield* this.#makeWayFor(line, true)
      }
      if (!(isFirst && this.#hasKeystrokes)) {
        const { cleared, needsEmptying = false, isStuck } = yield* makeRoom(parts, reader)
        if (isStuck) return "leftover"
        this.#cleared ??= cleared
        this.#needsEmptying = needsEmptying
      }
      return yield* this.#adoptIfDue(reader)
    })
  }

  /** A shell that the kernel names is adopted for any line. Behind a relay only `run` says that the reader is one. */
  #adoptIfDue(reader: Addressee): Effect.Effect<Addressee | Why, TypeFailure> {
    return Effect.gen(this, function* () {
      const parts = this.#parts
      const { shell } = parts.observer
      const { isRun } = this.#given
      // The caller has been promised word of why integration failed, and asks for a second try with `run`.
      const hasFailed = shell.integration.fault !== undefined && reader.program?.pid === parts.program.process?.pid
      const holdsText = this.#linesSent === 0 && this.#hasKeystrokes && parts.unentered.current !== undefined
      const isDue = isRun ? reader.kind !== "shell" : reader.kind === "localShell" && !hasFailed && !holdsText
      if (!isDue) return reader
      const isAdopted = yield* this.#wait.outOfTime(adopt(parts, reader, this.#needsEmptying))
      this.#needsEmptying = false
      if (isAdopted) return { kind: "shell", prompt: reader.prompt }
      return isRun ? "notAdopted" : reader
    })
  }

  #enterLine(line: string, reader: Addressee, isLast: boolean): Effect.Effect<Outcome, TypeFailure> {
    return Effect.gen(this, function* () {
      const [wait, { after, stopOn, isRun }] = [this.#wait, this.#given]
      const { shell } = this.#parts.observer
      const match = stopOn && (yield* wait.watchFor(stopOn))
      const isEntered = isShellKind(reader)
      const typing = Effect.zipRight(this.#typeLine(line, reader), isLast ? this.#type(after) : Effect.void)
      if (isLast && wait.conditions.until === "typed") return yield* Effect.as(typing, { reason: "typed" } as const)
      const conditions = isLast
        ? {
            ...wait.conditions,
            orWhen: isEntered ? () => shell.wantsMore && this.#linesSent === this.#given.lines.length : undefined,
          }
        : this.#untilAsked
      const outcome = yield* wait
        .typeUntil(typing, conditions, { mayQueue: !isLast || after.secret === undefined })
        .pipe(
          Effect.flatMap((first) => this.#waitOn(first, conditions)),
          Effect.onInterrupt(() =>
            isRun && this.#previous ? abort(this.#parts, this.#previous.command) : Effect.void,
          ),
        )
      if (match !== undefined) this.#stoppedOn = yield* match
      return outcome
    }).pipe(Effect.scoped)
  }

  #typeLine(line: string, reader: Addressee): Effect.Effect<void, TypeFailure> {
    return Effect.gen(this, function* () {
      const { observer, turns } = this.#parts
      const { shell } = observer
      const { isRun } = this.#given
      const isEntered = isShellKind(reader)
      const [answered, lastNumber] = [reader.kind === "shell" ? undefined : shell.running, shell.log.lastNumber]
      if (reader.kind === "localShell" || reader.kind === "shellLike") shell.knownPrompt = reader.prompt
      const language = shell.innermost?.traits.language
      const isWrapped = isRun || (reader.kind === "shell" && wouldBeCut(line, language))
      const text = isWrapped ? asOneCommand(line, language) : line
      // The records hear a line before it is sent, and a wait may end while a long one is still going out.
      const onHeard = (): void => {
        const begun = shell.log.entries.find(({ number }) => number === lastNumber + 1)
        const command = isEntered && reader.kind !== "continuation" ? begun : answered
        if (isWrapped && command !== undefined) shell.log.name(command, line)
        if (isRun && command !== undefined) this.#parts.longOutput.keep(command)
        if (isEntered) turns.lastEntered = command
        this.#note(command && { command, isEntered })
        this.#needsEmptying = false
        this.#linesSent++
      }
      yield* typeLine(this.#parts, this.#type, { text, reader, needsEmptying: this.#needsEmptying, onHeard })
    })
  }

  /** Waits further where the first reason is no answer: a shell may yet want more, and `run` is not ended by silence. */
  #waitOn(first: Outcome, conditions: Conditions): Effect.Effect<Outcome> {
    return Effect.gen(this, function* () {
      const [wait, { isRun, waitsFor }] = [this.#wait, this.#given]
      const { raw } = this.#parts.display.output
      for (let outcome = first; ; outcome = yield* wait.until(conditions, "input")) {
        const command = this.#previous?.command
        const isOpen = isRun && command?.outcome === "running" && !this.#parts.observer.shell.wantsMore
        const isSilent = outcome.reason === "idle" && conditions.until !== "idle"
        const asks = outcome.reason === "input" && waitsFor === "end" && command?.cause === undefined
        const cursor = raw.end
        const isEarly = (outcome.reason === "input" || isSilent) && isUndecided(this.#parts)
        if (!isEarly && !(isOpen && (isSilent || asks))) return outcome
        const hasNews = yield* wait.holds(() => (isEarly ? !isUndecided(this.#parts) : raw.end > cursor))
        if (!hasNews) return yield* wait.until({ ...conditions, until: "exit" }, "exit")
      }
    })
  }

  #note(subject: Subject | undefined): void {
    this.#previous = subject
    const last = this.#subjects.at(-1)
    if (subject !== undefined && (subject.command !== last?.command || subject.isEntered)) this.#subjects.push(subject)
  }

  /** A quote or a block that the call has left open would swallow every later line. */
  get #cancelOpenCommand(): Effect.Effect<void, TypeFailure> {
    const { shell } = this.#parts.observer
    const isOpen = (): boolean =>
      shell.wantsMore && this.#previous !== undefined && shell.running === this.#previous.command
    return Effect.asVoid(Effect.when(cancelLine(this.#parts), isOpen))
  }

  #end(outcome: Outcome, why: Why | undefined): Effect.Effect<Entered, TypeFailure> {
    return Effect.gen(this, function* () {
      const { display, observer } = this.#parts
      if (!display.hasEnded) yield* this.#cancelOpenCommand
      const { running } = observer.shell
      if (this.#subjects.length === 0 && running !== undefined && why !== undefined)
        this.#note({ command: running, isEntered: false })
      const { prompt = "", program } =
        why === "busy" || why === "stopOn" ? yield* addresseeOf(this.#parts) : (this.#addressee ?? {})
      const entered = this.#linesSent > 0 ? this.#previous?.command : undefined
      const ownLines = (maxLength: number) =>
        entered === undefined ? Effect.succeed(emptyReport) : linesPrintedBy(this.#parts, entered, maxLength)
      return {
        outcome: this.#given.isRun ? { ...outcome, ownLines } : outcome,
        linesSent: this.#linesSent,
        ...defined({
          heldBack: why && heldBack(why, this.#given.lines.length - this.#linesSent, prompt, program?.name),
          stoppedOn: this.#stoppedOn,
          cleared: this.#cleared,
        }),
      }
    })
  }
}
