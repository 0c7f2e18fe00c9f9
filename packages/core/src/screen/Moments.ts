import type { Position } from "../lines/Line.js"
import type { Bookmark } from "./Bookmark.js"

/** Output that arrived at one time. Its bookmark was made just before it, and heard what it drew. */
interface Moment {
  readonly at: number
  readonly bookmark: Bookmark
  /** For how long nothing had been printed. */
  readonly silenceMs: number
}

/** Past this many, two neighbours become one. */
const maxMoments = 1_024

/**
 * To begin a moment draws the screen and reads it, which a flood must be spared. So once this many units have been
 * printed, or read for moments, all the rest of that span of time is one moment, and so is the next span. Spans
 * double while the flood goes on.
 */
const span = { ms: 100, mostMs: 800, units: 32_768 }

/** To read this many cells costs as much as to draw a unit. */
const cellsPerUnit = 4

/**
 * When each part of the output was printed. Where that is not known exactly it errs towards earlier, so that old text
 * never passes for new.
 */
export class Moments {
  #moments: Array<Moment> = []
  #spanStart = -Infinity
  #spanUnits = 0
  #spanMs = span.ms
  #outputAt = -Infinity
  #silenceMs = 0
  /** The alternate screen has no lines to bookmark. For each row's text before the last moment: since when it has shown. */
  #shownSince = new Map<string, number>()

  /** The bookmark that must hear what is drawn now. */
  get current(): Bookmark | undefined {
    return this.#moments.at(-1)?.bookmark
  }

  get lastAt(): number {
    return this.#moments.at(-1)?.at ?? -Infinity
  }

  /** Counts some output that is about to be drawn, and says whether a moment should begin with it. */
  isDue(at: number, units: number): boolean {
    this.#silenceMs = at - this.#outputAt
    this.#outputAt = at
    const isAfterPause = this.#silenceMs >= span.ms
    const isNewSpan = isAfterPause || at - this.#spanStart >= this.#spanMs
    if (isNewSpan) {
      const isFlood = !isAfterPause && this.#spanUnits >= (span.units * this.#spanMs) / span.ms
      this.#spanMs = isFlood ? Math.min(2 * this.#spanMs, span.mostMs) : span.ms
      this.#spanStart = at
      this.#spanUnits = 0
    }
    const isAffordable = isNewSpan || (this.#spanMs === span.ms && this.#spanUnits < span.units)
    this.#spanUnits += units
    return isAffordable && at > this.lastAt
  }

  begin(at: number, bookmark: Bookmark, cells: number, alternateRows: ReadonlyArray<string>): void {
    this.#spanUnits += cells / cellsPerUnit
    this.#shownSince = new Map(alternateRows.map((row) => [row, this.alternateRowAt(row)]))
    if (this.#moments.push({ at, bookmark, silenceMs: this.#silenceMs }) > maxMoments) this.#mergeClosest(at)
  }

  clear(): void {
    this.#moments = []
    this.#shownSince.clear()
  }

  /** Makes all that was printed after a time new to a bookmark. */
  rewind(bookmark: Bookmark, time: number): Bookmark {
    for (const moment of this.#moments) if (moment.at > time) bookmark.include(moment.bookmark)
    return bookmark
  }

  /** When the last output before a time began and ended, taking pauses shorter than `pauseMs` as part of it. */
  burstBefore(time: number, pauseMs: number): { readonly from: number; readonly to: number } | undefined {
    const earlier = this.#moments.filter(({ at }) => at <= time)
    const [first, last] = [earlier.findLast(({ silenceMs }) => silenceMs >= pauseMs) ?? earlier[0], earlier.at(-1)]
    return first && last && { from: first.at, to: last.at }
  }

  /** When the text that ends at a position was printed, if that is known. */
  printedAt({ line, column }: Position): number | undefined {
    return this.#moments.findLast(({ bookmark }) => (bookmark.newFrom(line) ?? Infinity) < Math.max(1, column))?.at
  }

  /** Since when the alternate screen has had a row with this text. */
  alternateRowAt(row: string): number {
    return this.#shownSince.get(row) ?? this.lastAt
  }

  /** Gives up the boundary that follows the shortest silence for its age, so a spinner's go before a watcher's. */
  #mergeClosest(now: number): void {
    const moments = this.#moments
    const losses = moments.slice(1, -1).map(({ at, silenceMs }) => silenceMs / (now - at))
    const index = losses.indexOf(Math.min(...losses))
    for (const { bookmark } of moments.splice(index + 1, 1)) moments[index]?.bookmark.include(bookmark)
  }
}
