import * as Schema from "effect/Schema"
import { Command, hasFailed } from "../../shell/Command.js"
import { commandOf, type Entry } from "../../shell/CommandLog.js"
import type { DialogueParts } from "../DialogueParts.js"

/** What a wait's result says of a shell's commands. */
export const commandFacts = {
  /**
   * The shell command that the call answers for: the last that it entered, or else the one that it answered or waited
   * on. `isEntered` tells which.
   */
  command: Schema.optional(Schema.Struct({ ...Command.fields, isEntered: Schema.Boolean })),
  /** The code of `command` for a `send`. For a `wait`, that of the last command which ended during it. */
  commandExit: Schema.UndefinedOr(Schema.Number),
  /** Each command that ended during the wait, if any did. `null` is one whose code cannot be known. */
  commandExits: Schema.optional(Schema.Array(Schema.NullOr(Schema.Number))),
  /** Other commands that have failed, and that this read position had not been told of. */
  failedUnseen: Schema.optional(Schema.Array(Command)),
}

/** A command that a call has to do with. */
export interface Subject {
  readonly command: Entry
  readonly isEntered: boolean
}

/** The shells' counts at one moment. */
export interface Counts {
  readonly ended: number
  readonly prompts: number
}

export const describeCommand = ({ display }: DialogueParts, entry: Entry): Command =>
  commandOf(entry, display.screen?.lines().cursor ?? entry.from)

/** `exit 3` ends at the same mark as the command that opened its shell, and that is one failure and not two. */
const endsAlike = (entry: Entry, own: Entry | undefined): boolean =>
  own !== undefined && entry.exitCode === own.exitCode && entry.number < own.number && entry.to?.line === own.to?.line

/** Follows the shells' commands for one call, and knows which of them is the call's own. */
export class CommandWatch {
  /** From where the option `command` looks for an end. */
  since: Counts
  readonly #parts: DialogueParts
  readonly #as: string | undefined
  readonly #isTyping: boolean
  #listedFrom: number
  readonly #lastNumber: number
  readonly #runningAtStart: Entry | undefined
  /** Set by a call that enters lines, which knows whose they were. */
  #claimed: Array<Subject> | undefined

  constructor(
    parts: DialogueParts,
    { as, unseen }: { readonly as?: string | undefined; readonly unseen?: boolean | undefined },
    { isTyping, isFresh }: { readonly isTyping: boolean; readonly isFresh: boolean },
  ) {
    const { shell } = parts.observer
    const told = parts.positions.get(as).commandCount
    this.#parts = parts
    this.#as = as
    this.#isTyping = isTyping
    this.since = isFresh ? this.#counts : { ended: told, prompts: Infinity }
    this.#listedFrom = unseen ? told : this.since.ended
    this.#lastNumber = shell.log.lastNumber
    this.#runningAtStart = shell.running
  }

  get #counts(): Counts {
    const { shell } = this.#parts.observer
    return { ended: shell.log.endedCount, prompts: shell.promptCount }
  }

  lookFromHere(): void {
    this.since = this.#counts
  }

  /** The commands so far were other callers'. */
  listFromHere(): void {
    this.#listedFrom = this.#counts.ended
  }

  /** The call answers for these commands and no other. The last is its `command`. */
  claim(subjects: Array<Subject>): void {
    this.#claimed = subjects
  }

  get facts(): Schema.Struct.Type<typeof commandFacts> {
    const { display, observer, positions } = this.#parts
    const { log } = observer.shell
    const listed = log.endedSince(this.#listedFrom)
    const subject = this.#claimed === undefined ? this.#likelySubject(listed) : this.#claimed.at(-1)
    const own = [subject, ...(this.#claimed ?? [])].map((one) => one?.command)
    const failed = log
      .endedSince(positions.get(this.#as).commandCount)
      .filter((entry) => hasFailed(entry) && !own.includes(entry) && !endsAlike(entry, subject?.command))
    // The status of a command that ended the whole program is the session's.
    const isProgramsExit = display.hasEnded && !listed.some((entry) => entry === subject?.command)
    const last = this.#isTyping ? (isProgramsExit ? undefined : subject?.command) : listed.at(-1)
    return {
      ...(subject && { command: { ...describeCommand(this.#parts, subject.command), isEntered: subject.isEntered } }),
      commandExit: last?.exitCode,
      ...(listed.length > 0 && { commandExits: listed.map(({ exitCode }) => exitCode ?? null) }),
      ...(failed.length > 0 && { failedUnseen: failed.map((entry) => describeCommand(this.#parts, entry)) }),
    }
  }

  /** Keystrokes and plain waits take no turn, so theirs is the latest command that they can have to do with. */
  #likelySubject(listed: ReadonlyArray<Entry>): Subject | undefined {
    const { log, running } = this.#parts.observer.shell
    const newest = log.entries.at(-1)
    if (this.#isTyping && newest !== undefined && newest.number > this.#lastNumber)
      return { command: newest, isEntered: true }
    const ended = (this.#isTyping ? log.endedSince(this.since.ended) : listed).at(-1)
    const command = this.#isTyping
      ? (this.#runningAtStart ?? ended)
      : running !== undefined && running.number > (ended?.number ?? 0)
        ? running
        : ended
    return command && { command, isEntered: false }
  }
}
