import type { Size } from "../../driver/PtyDriver.js"
import { head } from "../../utf16.js"
import type { BypassableEmulator, Dump, Emulator, Modes, Rows } from "../Emulator.js"
import type { Theme } from "../StyledScreen.js"
import type { Passage, Start } from "./Passage.js"
import { maxScanned, scan } from "./scan.js"

/** One scan reads this much, which is what a terminal's pipe gives at a time. */
const scanLength = 4_096

/** One write takes up to this much, as long as all of it goes round the emulator. */
const maxPassedAtOnce = 1_048_576

/** A row is scanned again with each write until it ends, so one that takes more than this is drawn instead. */
const maxRest = maxScanned - scanLength

/**
 * What is waiting is drawn all at once when somebody looks, so it never costs more than this. That is two screenfuls in
 * which every character has a true colour of its own.
 */
const maxWaiting = 262_144

export interface ShortcutOptions {
  readonly keepTabs: boolean
  /** Whether nobody needs to hear of what is drawn from the cursor on. */
  mayPass(rows: Rows): boolean
  /** Takes a passage's lines, in place of its rows. */
  pass(passage: Passage): void
}

/**
 * Leads a log round the emulator. Output that only prints lines waits undrawn until somebody looks, or something else
 * comes. Meanwhile whatever would have scrolled off goes straight to history, so an unwatched flood is never drawn.
 */
export class FloodShortcut implements Emulator {
  readonly #emulator: BypassableEmulator
  readonly #options: ShortcutOptions
  #passages: Array<Passage> = []
  #waitingRows = 0
  #waitingCost = 0
  /** The row after the passages. Its start is undefined while nothing waits. */
  #rest = ""
  #restStart: Start | undefined
  /** Passages have gone round since the emulator last drew, so its screen is empty. */
  #isBypassed = false
  /** A scan failed on the next this many units, so there is no point in another. */
  #unscannable = 0

  constructor(emulator: BypassableEmulator, options: ShortcutOptions) {
    this.#emulator = emulator
    this.#options = options
  }

  get size(): Size {
    return this.#emulator.size
  }

  get modes(): Modes {
    return this.#emulator.modes
  }

  get title(): string {
    return this.#emulator.title
  }

  get theme(): Theme {
    return this.#emulator.theme
  }

  write(text: string): number {
    let taken = 0
    while (this.#unscannable <= 0 && this.#emulator.isPlain) {
      const part = head(text.slice(taken), scanLength)
      if (!this.#wait(part)) {
        // All but the last line: the next scan then starts a row, where the emulator is likeliest to be at rest.
        this.#unscannable = part.lastIndexOf("\n") + 1 || part.length
        break
      }
      taken += part.length
      if (taken === text.length || taken >= (this.#isBypassed ? maxPassedAtOnce : 4 * scanLength)) break
    }
    if (taken > 0 || text === "") return taken
    const emulator = this.#drawn()
    const written = emulator.write(this.#unscannable > 0 ? text.slice(0, this.#unscannable) : text)
    this.#unscannable -= written
    return written
  }

  resize(size: Size): void {
    this.#drawn().resize(size)
  }

  rows(screen: "normal" | "active"): Rows {
    return this.#drawn().rows(screen)
  }

  dump(carried: string): Dump {
    return this.#drawn().dump(carried)
  }

  close(): void {
    this.#drawn().close()
  }

  forgetDrawnRows(): void {
    this.#emulator.forgetDrawnRows()
  }

  isNewRow(y: number): boolean {
    return this.#emulator.isNewRow(y)
  }

  /** Adds text to what waits, unless it must be drawn now. */
  #wait(text: string): boolean {
    const emulator = this.#emulator
    const rows = emulator.rows("normal")
    const start = this.#restStart ?? { x: rows.x, midLine: rows.isWrapped(rows.y) }
    const layout = { cols: rows.cols, keepTabs: this.#options.keepTabs, nextTabStop: this.#nextTabStop }
    const scanned = scan(this.#rest + text, start, layout)
    if (scanned === undefined || scanned.rest.length > maxRest) return false
    this.#rest = scanned.rest
    this.#restStart = scanned.restStart
    if (scanned.passage === undefined) return true
    this.#passages.push(scanned.passage)
    this.#waitingRows += scanned.passage.rows
    this.#waitingCost += scanned.passage.cost
    this.#letGo(rows)
    return true
  }

  /** Lets go of the passages that can no longer be seen. */
  #letGo(rows: Rows): void {
    for (let oldest = this.#passages[0]; oldest !== undefined; oldest = this.#passages[0]) {
      // One screenful fills the emptied screen. A second scrolls it, which gives each new row the pen's background.
      const isOutOfSight = this.#waitingRows - oldest.rows >= 2 * rows.count
      if (!isOutOfSight && this.#waitingCost <= maxWaiting) return
      this.#passages.shift()
      this.#waitingRows -= oldest.rows
      this.#waitingCost -= oldest.cost
      if (isOutOfSight && (this.#isBypassed || this.#mayPass(oldest, rows))) this.#pass(oldest)
      else this.#draw(oldest.output, oldest.start)
    }
  }

  /** Whether a passage starts a row, with nothing there or below that it would mix with. */
  #mayPass({ start, output }: Passage, rows: Rows): boolean {
    const startsRow = start.midLine ? start.x === rows.cols && output.charCodeAt(0) >= 0x20 : start.x === 0
    if (!startsRow) return false
    for (let y = start.midLine ? rows.y + 1 : rows.y; y < rows.count; y++)
      if (!rows.isEmpty(y) || rows.isWrapped(y)) return false
    return this.#options.mayPass(rows)
  }

  #pass(passage: Passage): void {
    if (!this.#isBypassed) this.#emulator.scrollAway(passage.start.midLine)
    this.#isBypassed = true
    this.#options.pass(passage)
    this.#writeAll(passage.pen)
  }

  #draw(output: string, start: Start): void {
    if (this.#isBypassed) this.#emulator.scrollAway(start.midLine)
    this.#isBypassed = false
    this.#writeAll(output)
  }

  /** The emulator, once it has drawn all that waits. */
  #drawn(): Emulator {
    const [passages, rest, restStart] = [this.#passages, this.#rest, this.#restStart]
    if (restStart === undefined) return this.#emulator
    this.#passages = []
    this.#rest = ""
    this.#restStart = undefined
    this.#waitingRows = this.#waitingCost = 0
    for (const { output, start } of passages) this.#draw(output, start)
    this.#draw(rest, restStart)
    return this.#emulator
  }

  #writeAll(text: string): void {
    for (let written = 0; written < text.length; ) written += this.#emulator.write(text.slice(written))
  }

  readonly #nextTabStop = (x: number): number => this.#emulator.nextTabStop(x)
}
