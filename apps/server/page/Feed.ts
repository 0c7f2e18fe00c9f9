import type { Terminal } from "@xterm/xterm"
import type { SnapshotStart } from "../src/client/index.js"
import { serverLimits } from "../src/limits.js"
import { notePlace } from "./place.js"

interface Piece {
  readonly text: string
  readonly onDrawn?: () => void
}

/** Live output that may wait to be drawn, in UTF-16 units. A snapshot costs about as much to draw. */
const maxBacklog = 1_048_576
const sliceLength = 65_536

/** Ends any unfinished sequence, and resets all, with the colours and the cursor that xterm.js's own reset leaves. */
const reset = "\x18\x1bc\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07\x1b[?25h"
const gapMark = "\x1b[2m[Some earlier output is no longer kept]\x1b[m\r\n"

/**
 * Gives output to the emulator, and passes on what is typed there. The emulator's answers to queries are dropped,
 * since the server has given its own.
 *
 * xterm.js reports both alike. But it parses a write in one go and calls back at once, so what it has sent by then
 * is an answer, and what is still there at the next microtask is typing. That needs no list of queries.
 */
export class Feed {
  readonly #terminal: Terminal
  #sent = ""
  #waiting: Array<Piece> = []
  #backlog = 0
  #writing = 0

  constructor(terminal: Terminal, onTyping: (text: string) => void) {
    this.#terminal = terminal
    terminal.onData((text) => {
      this.#sent += text
      queueMicrotask(() => {
        const typed = this.#sent
        this.#sent = ""
        if (typed !== "") onTyping(typed)
      })
    })
  }

  /** A browser cannot slow a socket down, so a flood can outrun the drawing. */
  get isFarBehind(): boolean {
    return this.#backlog > maxBacklog
  }

  write(text: string): void {
    this.#backlog += text.length
    for (let start = 0; start < text.length; start += sliceLength)
      this.#waiting.push({ text: text.slice(start, start + sliceLength) })
    this.afterDrawing(() => {
      this.#backlog = Math.max(0, this.#backlog - text.length)
    })
  }

  /**
   * Replaces all that is shown. The person's place and selection stay. It is one write, however long:
   * between two, a frame would show the scrollback going by, and a key would be sent without the program's modes.
   */
  restore({ text, size, truncated }: SnapshotStart & { readonly text: string }): void {
    const terminal = this.#terminal
    let restorePlace = (): void => {}
    this.discard()
    this.afterDrawing(() => {
      restorePlace = notePlace(terminal)
      terminal.resize(size.cols, size.rows)
      // Room for its lines however they wrap, and for as many again.
      terminal.options.scrollback = 2 * serverLimits.scrollback + Math.ceil(text.length / size.cols)
    })
    this.#waiting.push({
      text: reset + (truncated ? gapMark : "") + text,
      onDrawn: () => restorePlace(),
    })
    this.#pump()
  }

  afterDrawing(onDrawn: () => void): void {
    this.#waiting.push({ text: "", onDrawn })
    this.#pump()
  }

  /** Forgets the output that has yet to be drawn. */
  discard(): void {
    this.#waiting = this.#waiting.filter(({ text }) => text === "")
    this.#backlog = 0
  }

  #pump(): void {
    while (this.#writing < sliceLength) {
      const piece = this.#waiting.shift()
      if (piece === undefined) return
      this.#writing += piece.text.length
      this.#terminal.write(piece.text, () => {
        this.#sent = ""
        this.#writing -= piece.text.length
        piece.onDrawn?.()
        this.#pump()
      })
    }
  }
}
