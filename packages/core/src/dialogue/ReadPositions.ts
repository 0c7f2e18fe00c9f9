import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { limits } from "../limits.js"
import type { Position } from "../lines/Line.js"
import { Bookmark, isBefore } from "../screen/Bookmark.js"
import type { Screen } from "../screen/Screen.js"
import { Echoes } from "./Echoes.js"

/** Where a wait starts: what counts as new, and which new lines will only be echoes. */
export interface Start {
  readonly bookmark: Bookmark
  echoes: Echoes
  /** With the option `since`, the time after which output counts. */
  readonly after?: number | undefined
}

/** How far one reader of a session has got. */
export interface ReadPosition {
  /** Where its next `wait` starts. After a match, that may be before the end of what was reported. */
  readonly resume: Start
  /** The end of the lines that it has been given. */
  readonly reported: Bookmark
  /** How many of the shell's commands it has been told of. */
  readonly commandCount: number
  /** When its last wait ended. */
  readonly at: number
}

/** How a wait ended, as far as the next one is concerned. */
export interface Ending {
  /** The end of the output, and the echoes still to come after it. */
  readonly end: Start
  /** Just after the match, if a line matched. */
  readonly afterMatch: Start | undefined
  /** How far a pattern that did not match was tested. */
  readonly tested: Position | undefined
  /** Behind the alternate screen, lines wait for a reply that can show them. */
  readonly showedLines: boolean
  readonly commandCount: number
  readonly at: number
}

export const positionAfter = (before: ReadPosition, ending: Ending): ReadPosition => {
  const { end, afterMatch, tested, showedLines, commandCount, at } = ending
  // Output that came after the pattern's last look is for the next wait to test.
  const untested =
    tested !== undefined && isBefore(tested, end.bookmark.position)
      ? { ...end, bookmark: new Bookmark(tested) }
      : undefined
  return {
    resume: afterMatch ?? untested ?? end,
    reported: showedLines ? end.bookmark : before.reported,
    commandCount,
    at,
  }
}

const origin = { line: 0, column: 0 }

const positionAt = (place: Position, commandCount: number): ReadPosition => ({
  resume: { bookmark: new Bookmark(place), echoes: Echoes.none },
  reported: new Bookmark(place),
  commandCount,
  at: 0,
})

/** A session's read positions by name, and the starts of its pending waits. All hear what is drawn and typed. */
export class ReadPositions {
  readonly #screen: Screen | undefined
  readonly #named = new Map([["", positionAt(origin, 0)]])
  /** The moves of provisional waits, by their receipts, oldest first. */
  readonly #offered = new Map<number, { readonly name: string; readonly position: ReadPosition }>()
  readonly #pending = new Set<Start>()
  #receipts = 0
  #programStart = { place: origin, commandCount: 0 }

  constructor(screen: Screen | undefined) {
    this.#screen = screen
    this.#listen()
  }

  /** A name that is new starts at the current program's first output. */
  get(name = ""): ReadPosition {
    return this.#named.get(name) ?? positionAt(this.#programStart.place, this.#programStart.commandCount)
  }

  /** No position makes room for a new one, since its reader would then take old output for new. */
  hasRoomFor(name = ""): boolean {
    return name === "" || this.#named.has(name) || this.#named.size <= limits.readPositions
  }

  /** Notes where a wait would leave a reader, and gives the receipt that makes it so. */
  offer(name = "", position: ReadPosition): number {
    this.#offered.set(++this.#receipts, { name, position })
    const [oldest = 0] = this.#offered.keys()
    if (this.#offered.size > limits.readPositions) this.#offered.delete(oldest)
    this.#listen()
    return this.#receipts
  }

  /** Moves a reader as was offered, unless a later wait has moved it further. */
  confirm(receipt: number): void {
    const offer = this.#offered.get(receipt)
    if (offer === undefined) return
    this.forget(offer.name, receipt)
    this.#named.set(offer.name, offer.position)
    this.#listen()
  }

  /** Frees a reader's position, and the offers made to it up to a receipt. */
  forget(name: string, upTo = Infinity): void {
    this.#named.delete(name)
    for (const [receipt, offer] of this.#offered)
      if (offer.name === name && receipt <= upTo) this.#offered.delete(receipt)
    this.#listen()
  }

  /** Keeps a start up to date until the scope closes. It is made and heard in one step, so it misses nothing. */
  hold(make: () => Start): Effect.Effect<Start, never, Scope.Scope> {
    const change = (start: Start, how: "add" | "delete"): Start => {
      this.#pending[how](start)
      this.#listen()
      return start
    }
    return Effect.acquireRelease(
      Effect.sync(() => change(make(), "add")),
      (start) => Effect.sync(() => change(start, "delete")),
    )
  }

  /** The end of the output. What the screen has left undrawn is drawn first, while the bookmarks still hear it. */
  now(): Bookmark {
    return this.#screen?.bookmarkNow() ?? new Bookmark(origin)
  }

  expectEchoes(lines: ReadonlyArray<string>, fromLine: number, editedAt: string | undefined): void {
    for (const start of this.#starts) start.echoes = start.echoes.expecting(lines, fromLine, editedAt)
  }

  /**
   * The lines from `line` on are a new program's. Every reader moves there, since the last program's words and its
   * shell's statuses must not pass for this one's. A wait that is under way keeps its start.
   */
  startProgram(line: number, commandCount: number): void {
    for (const start of this.#pending) start.echoes = start.echoes.endingAt(line)
    this.#programStart = { place: { line, column: 0 }, commandCount }
    this.#offered.clear()
    this.#named.clear()
    this.#named.set("", this.get())
    this.#listen()
  }

  get #positions(): Array<ReadPosition> {
    return [...this.#named.values(), ...[...this.#offered.values()].map(({ position }) => position)]
  }

  get #starts(): Set<Start> {
    return new Set([...this.#positions.map(({ resume }) => resume), ...this.#pending])
  }

  #listen(): void {
    const reported = this.#positions.map((position) => position.reported)
    if (this.#screen !== undefined)
      this.#screen.bookmarks.held = [...reported, ...[...this.#starts].map(({ bookmark }) => bookmark)]
  }
}
