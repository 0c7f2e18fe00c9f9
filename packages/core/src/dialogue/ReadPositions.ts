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
}

/** How far one reader of a session has got. */
export interface ReadPosition {
  /** Where its next `wait` starts. After a match, that may be before the end of what was reported. */
  readonly resume: Start
  /** The end of the lines that it has been given. */
  readonly reported: Bookmark
  /** How many of the shell's commands it has been told of. */
  readonly commandCount: number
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
}

export const positionAfter = (before: ReadPosition, ending: Ending): ReadPosition => {
  const { end, afterMatch, tested, showedLines, commandCount } = ending
  // Output that came after the pattern's last look is for the next wait to test.
  const untested =
    tested !== undefined && isBefore(tested, end.bookmark.position)
      ? { ...end, bookmark: new Bookmark(tested) }
      : undefined
  return { resume: afterMatch ?? untested ?? end, reported: showedLines ? end.bookmark : before.reported, commandCount }
}

const origin = { line: 0, column: 0 }

const atOrigin = (): ReadPosition => ({
  resume: { bookmark: new Bookmark(origin), echoes: Echoes.none },
  reported: new Bookmark(origin),
  commandCount: 0,
})

/** A session's read positions by name, and the starts of its pending waits. All hear what is drawn and typed. */
export class ReadPositions {
  readonly #screen: Screen | undefined
  /** Least recently moved first. */
  readonly #named = new Map([["", atOrigin()]])
  readonly #pending = new Set<Start>()

  constructor(screen: Screen | undefined) {
    this.#screen = screen
    this.#listen()
  }

  /** A name that is new starts at the session's beginning. */
  get(name = ""): ReadPosition {
    return this.#named.get(name) ?? atOrigin()
  }

  set(name = "", position: ReadPosition): void {
    this.#named.delete(name)
    this.#named.set(name, position)
    const [oldest] = [...this.#named.keys()].filter((other) => other !== "")
    if (oldest !== undefined && this.#named.size > limits.readPositions + 1) this.#named.delete(oldest)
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

  expectEchoes(lines: ReadonlyArray<string>, fromLine: number): void {
    for (const start of this.#starts) start.echoes = start.echoes.expecting(lines, fromLine)
  }

  /** The lines from `line` on are a new program's, and echo nothing that was typed so far. */
  endEchoes(line: number): void {
    for (const start of this.#starts) start.echoes = start.echoes.endingAt(line)
  }

  get #starts(): Set<Start> {
    return new Set([...[...this.#named.values()].map(({ resume }) => resume), ...this.#pending])
  }

  #listen(): void {
    const reported = [...this.#named.values()].map((position) => position.reported)
    if (this.#screen !== undefined)
      this.#screen.bookmarks = [...reported, ...[...this.#starts].map(({ bookmark }) => bookmark)]
  }
}
