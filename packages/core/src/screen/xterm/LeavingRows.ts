import { type EmulatorEvents, type Rows, usedRows } from "../Emulator.js"
import { blankRow } from "./blankRows.js"
import { beforeSequence, type Xterm } from "./internals.js"

/**
 * Hands over each row just before it leaves the normal screen. The terminal's own scroll event comes too late, and
 * misses most of the ways in which a row can go.
 */
export class LeavingRows {
  readonly #terminal: Xterm
  readonly #rows: Rows
  readonly #events: EmulatorEvents

  constructor(terminal: Xterm, rows: Rows, events: EmulatorEvents) {
    this.#terminal = terminal
    this.#rows = rows
    this.#events = events
    const service = terminal._bufferService
    const { buffers } = service
    const { normal } = buffers
    const scroll = service.scroll.bind(service)
    const scrollsIntoHistory = (): boolean => buffers.active === normal && normal.scrollTop === 0
    service.scroll = (eraseAttributes, isWrapped = false) => {
      if (scrollsIntoHistory()) events.rowLeaves(rows, 0, normal.scrollBottom === 0 ? isWrapped : rows.isWrapped(1))
      scroll(eraseAttributes, isWrapped)
    }
    beforeSequence(terminal, { final: "S" }, ([count]) => {
      const height = normal.scrollBottom + 1
      if (scrollsIntoHistory()) this.handOver(Math.min(count || 1, height), this.#goesOn(count || 1))
    })
    for (const prefix of ["", "?"])
      beforeSequence(terminal, { prefix, final: "J" }, ([extent]) => {
        if (buffers.active !== normal) return
        if (extent === 2 || (extent === 0 && normal.x === 0 && normal.y === 0)) this.handOver(this.used, false)
        if (extent === 3) events.scrollbackErased?.()
      })
  }

  /** How many rows there are down to the last that shows some text. */
  get used(): number {
    return usedRows(this.#rows, this.#touched)
  }

  /** Hands over the top `count` rows. `continues`: the line of the last of them goes on. */
  handOver(count: number, continues: boolean): void {
    for (let y = 0; y < count; y++)
      this.#events.rowLeaves(this.#rows, y, y + 1 < count ? this.#rows.isWrapped(y + 1) : continues)
  }

  /** Empties the normal screen and homes its cursor, at a cost that goes by the rows in use. */
  empty(): void {
    const { normal } = this.#terminal._bufferService.buffers
    const blank = blankRow(this.#terminal, "default")
    for (let y = 0; y < this.#touched; y++) normal.lines.get(y).copyFrom(blank)
    this.#terminal._inputHandler._dirtyRowTracker.end = normal.x = normal.y = 0
  }

  get #touched(): number {
    return Math.min(this.#terminal._inputHandler._dirtyRowTracker.end + 1, this.#terminal.rows)
  }

  #goesOn(y: number): boolean {
    return y <= this.#terminal._bufferService.buffers.normal.scrollBottom && this.#rows.isWrapped(y)
  }
}
