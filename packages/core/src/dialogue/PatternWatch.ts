import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { linesOf } from "../lines/Block.js"
import type { Position } from "../lines/Line.js"
import { stopwatch } from "../realTime.js"
import { LineFollower } from "../screen/LineFollower.js"
import type { Screen } from "../screen/Screen.js"
import type { Pattern } from "../search/Pattern.js"
import { TimeSlices } from "../TimeSlices.js"
import type { DialogueParts } from "./DialogueParts.js"
import type { Echoes } from "./Echoes.js"
import { isEditorLineIn } from "./echoSigns.js"
import type { Start } from "./ReadPositions.js"
import { withoutEchoes } from "./rowEchoes.js"
import { isRowNew } from "./sinceTime.js"

export interface Found {
  readonly text: string
  /** Where the match ends. Undefined on the alternate screen. */
  readonly end: Position | undefined
  /** The echoes still to come after it. */
  readonly echoes: Echoes
}

/** A look at the screen makes it draw. While lines keep settling, and so are tested anyway, it gets one only this often. */
const floodLookMs = 100

/** Tests each new line against a pattern: once when it has settled, and at each change until then. */
export class PatternWatch {
  /** Settled lines that were too long to test. */
  skipped = 0
  /** The last line that matched, but was taken for an echo. A program's own line can look just like one. */
  echoMatch: string | undefined
  /** Where the text that has been tested ends. */
  tested: Position
  readonly #screen: Screen
  readonly #parts: DialogueParts
  readonly #pattern: Pattern
  readonly #start: Start
  readonly #follower: LineFollower

  private constructor(parts: DialogueParts, screen: Screen, pattern: Pattern, start: Start) {
    this.#screen = screen
    this.#parts = parts
    this.#pattern = pattern
    this.#start = start
    this.tested = start.bookmark.position
    this.#follower = new LineFollower(parts.display, screen, start.bookmark.firstLine)
  }

  static open(
    parts: DialogueParts,
    screen: Screen,
    pattern: Pattern,
    start: Start,
  ): Effect.Effect<PatternWatch, never, Scope.Scope> {
    return Effect.acquireRelease(
      Effect.sync(() => new PatternWatch(parts, screen, pattern, start)),
      (watch) => Effect.sync(() => watch.#follower.close()),
    )
  }

  /** The first match. Undefined once `isOver` holds and all the output until then has been tested. */
  find(isOver: () => boolean): Effect.Effect<Found | undefined> {
    return Effect.gen(this, function* () {
      for (let lookedAt = -Infinity; ; ) {
        const isLastLook = isOver()
        const slices = new TimeSlices()
        const settled = isLastLook ? this.#screen.lines().settled : 0
        const mayPutOff = !isLastLook && this.#follower.hasMore && stopwatch() - lookedAt < floodLookMs
        // On the last look a flood may still be coming, and must not keep the wait going.
        for (
          let reached = 0;
          isLastLook ? !this.#follower.isCaughtUp && reached <= settled : this.#follower.hasMore;
        ) {
          for (const block of yield* this.#follower.take) {
            reached = block.offset + block.count
            const mayMatter = this.#start.echoes.areExpected || this.#pattern.mayMatch(block.text)
            const found = mayMatter ? yield* this.#scan(block.offset, linesOf(block), slices) : undefined
            if (found !== undefined) return found
            this.tested = { line: reached, column: 0 }
          }
          if (slices.isUp) yield* slices.next
          if (!isLastLook && isOver()) break
        }
        if (!mayPutOff || !this.#follower.isBehindOutput) {
          lookedAt = stopwatch()
          const found = this.#follower.isCaughtUp ? yield* this.#scanScreen(slices) : undefined
          if (found !== undefined || isLastLook) return found
        }
        yield* this.#follower.change(isOver)
      }
    })
  }

  #scanScreen(slices: TimeSlices): Effect.Effect<Found | undefined> {
    const { settled, lines, cursor, unfinished } = this.#screen.lines()
    this.tested = this.#screen.bookmarkNow().position
    const rows = this.#screen.modes.alternateScreen ? this.#alternateRows() : []
    // The scan may let more output in, so it judges these lines by the bookmark as it is now.
    const start = { bookmark: this.#start.bookmark.copy(), echoes: this.#start.echoes }
    return Effect.gen(this, function* () {
      const found = yield* this.#scan(settled, lines, slices, { start, line: cursor.line, unfinished })
      if (found !== undefined) return found
      for (const text of rows) {
        if (slices.isUp) yield* slices.next
        if (text.length <= this.#pattern.maxLine && this.#pattern.test(text))
          return { text, end: undefined, echoes: start.echoes }
      }
      return undefined
    })
  }

  #alternateRows(): ReadonlyArray<string> {
    const screen = this.#screen
    const rows = screen.newAlternateRows().filter((row) => isRowNew(screen, row, this.#start.after))
    return withoutEchoes(rows, this.#parts.observer.typedLines, screen.rowBeforeCursor())
  }

  #scan(
    offset: number,
    lines: ReadonlyArray<string>,
    slices: TimeSlices,
    onScreen?: { readonly start: Start; readonly line: number; readonly unfinished: string },
  ): Effect.Effect<Found | undefined> {
    const start = onScreen?.start ?? this.#start
    const isEditorLine = isEditorLineIn(this.#parts)
    const { shell } = this.#parts.observer
    return Effect.gen(this, function* () {
      for (let index = 0; index < lines.length; index++) {
        const line = offset + index
        const newFrom = start.bookmark.newFrom(line)
        const isUnfinished = line === onScreen?.line
        const text = lines[index] as string
        const shown = isUnfinished ? onScreen.unfinished : text
        if (newFrom === undefined) continue
        if (slices.isUp) yield* slices.next

        const echoes = start.echoes.areExpected
          ? start.echoes.after({
              line,
              text,
              newFrom,
              isUnfinished,
              isInLineEditor: isEditorLine(line, shown),
            })
          : undefined
        start.echoes = echoes ?? start.echoes
        if (newFrom > 0 && shown.length <= newFrom) continue
        if (shown.length > this.#pattern.maxLine) {
          if (onScreen === undefined && echoes === undefined) this.skipped++
          continue
        }
        const span = this.#match(shown, newFrom) ?? (shown === text ? undefined : this.#match(text, newFrom))
        if (span === undefined || span.end > (shell.commandLines.from(line, isUnfinished) ?? Infinity)) continue
        if (echoes !== undefined) {
          if (!isUnfinished) this.echoMatch = shown
          continue
        }
        // A match that takes no text would be found again by the next wait.
        const end = span.end === 0 && !isUnfinished ? { line: line + 1, column: 0 } : { line, column: span.end }
        return { text: shown, end, echoes: start.echoes }
      }
      return undefined
    })
  }

  #match(text: string, newFrom: number): { readonly end: number } | undefined {
    return this.#pattern.test(text) ? this.#pattern.find(text, newFrom) : undefined
  }
}
