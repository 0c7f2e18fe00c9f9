import type { Terminal } from "@xterm/xterm"
import type { Size } from "./api.js"
import { find } from "./elements.js"
import { keepEmojiInCells } from "./emoji.js"
import { lastUsedRow, sizeWithin, syncScrolling } from "./emulator.js"
import { scrollByTouch } from "./touchScrolling.js"

export const touchScreen: MediaQueryList = matchMedia("(pointer: coarse)")

/** The part of the window that shows one terminal. That can be taller, and the frame then keeps its cursor in view. */
export class Frame {
  readonly element = document.createElement("div")
  readonly #terminal: Terminal
  readonly #sizes = new ResizeObserver(() => {
    syncScrolling(this.#terminal)
    this.#follow()
  })
  /** Where the frame has scrolled itself to. Anywhere else is the person's choice. */
  #ownTop = 0
  #isFollowing = true
  #mostRows = 0

  constructor(terminal: Terminal, id: string) {
    this.#terminal = terminal
    Object.assign(this.element, { className: "screen", id: `screen-${id}`, role: "tabpanel", hidden: true })
    terminal.onRender(() => this.#follow())
    this.element.addEventListener("scroll", () => {
      const { scrollTop } = this.element
      if (scrollTop !== this.#ownTop) this.#isFollowing = scrollTop >= this.#topForCursor - 1
    })
  }

  get isShown(): boolean {
    return !this.element.hidden
  }

  /**
   * The size that fits. A screen that loses rows and gets them back has its text in its top half, and a phone's keyboard
   * comes and goes all the time. So there a terminal keeps its most rows, except for a full-screen program.
   */
  get size(): Size | undefined {
    const size = this.isShown ? sizeWithin(this.#terminal, this.element) : undefined
    if (size === undefined || !touchScreen.matches) return size
    this.#mostRows = Math.max(this.#mostRows, size.rows)
    return this.#terminal.buffer.active.type === "normal" ? { ...size, rows: this.#mostRows } : size
  }

  show(shown: boolean): void {
    this.element.hidden = !shown
    this.#isFollowing = true
    // xterm.js measures its font as it opens, which it cannot do while hidden.
    if (!shown || this.#terminal.element !== undefined) return
    this.#terminal.open(this.element)
    scrollByTouch(this.#terminal, this.element)
    keepEmojiInCells(this.#terminal, this.element)
    for (const part of [this.element, find(".xterm-screen", this.element)]) this.#sizes.observe(part)
  }

  followCursor(): void {
    this.#isFollowing = true
    this.#follow()
  }

  /** Brings a row of the scrollback or the screen into view. */
  reveal(row: number): void {
    const { rows, buffer } = this.#terminal
    if (row < buffer.active.viewportY || row >= buffer.active.viewportY + rows) this.#terminal.scrollToLine(row)
    const { scrollTop, clientHeight } = this.element
    const top = (row - buffer.active.viewportY) * this.#rowHeight
    this.#scrollTo(Math.min(top, Math.max(scrollTop, top + this.#rowHeight - clientHeight)))
    this.#isFollowing &&= this.element.scrollTop === scrollTop
  }

  dispose(): void {
    this.#sizes.disconnect()
    this.element.hidden = true
    this.element.remove()
  }

  get #rowHeight(): number {
    return find(".xterm-screen", this.element).offsetHeight / this.#terminal.rows
  }

  /** Shows the cursor's row, and as much as fits of what is below it, such as a question's choices. */
  get #topForCursor(): number {
    const { cursorY } = this.#terminal.buffer.active
    const bottom = (Math.max(cursorY, lastUsedRow(this.#terminal)) + 1) * this.#rowHeight
    return Math.max(0, Math.min(cursorY * this.#rowHeight, Math.ceil(bottom - this.element.clientHeight)))
  }

  #follow(): void {
    const { viewportY, baseY } = this.#terminal.buffer.active
    const { scrollHeight, clientHeight } = this.element
    if (this.#isFollowing && viewportY === baseY && scrollHeight > clientHeight) this.#scrollTo(this.#topForCursor)
  }

  #scrollTo(top: number): void {
    this.element.scrollTop = top
    this.#ownTop = this.element.scrollTop
  }
}
