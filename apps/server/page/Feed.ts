import type { Terminal } from "@xterm/xterm"

interface Piece {
  readonly text: string
  readonly answerQueries: boolean
  readonly onDrawn?: (() => void) | undefined
}

/** Output that may wait to be drawn, in UTF-16 units. More than a replay, and than the scrollback holds. */
const maxBacklog = 3 * 1_048_576
const sliceLength = 65_536

/**
 * Gives output to the emulator, and sorts what the emulator sends back into typing and answers to queries.
 *
 * xterm.js reports both alike. But it parses a write in one go and calls back at once, so what it has sent by then
 * is an answer, and what is still unclaimed at the next microtask is typing. That needs no list of queries.
 */
export class Feed {
  readonly #terminal: Terminal
  readonly #onAnswer: (text: string) => void
  #unclaimed = ""
  readonly #waiting: Array<Piece> = []
  #backlog = 0
  #writing = 0
  #skipped = false

  constructor(terminal: Terminal, onTyping: (text: string) => void, onAnswer: (text: string) => void) {
    this.#terminal = terminal
    this.#onAnswer = onAnswer
    terminal.onData((text) => {
      this.#unclaimed += text
      queueMicrotask(() => this.#unclaimed !== "" && onTyping(this.#claim()))
    })
  }

  write(text: string, answerQueries: boolean): void {
    for (let start = 0; start < text.length; start += sliceLength)
      this.#waiting.push({ text: text.slice(start, start + sliceLength), answerQueries })
    this.#backlog += text.length
    // A browser cannot slow a socket down, so a flood that outruns the drawing loses its middle.
    while (this.#backlog > maxBacklog) {
      const oldest = this.#waiting.shift()
      this.#backlog -= oldest?.text.length ?? 0
      oldest?.onDrawn?.()
      this.#skipped = true
    }
    this.#pump()
  }

  /** Shows a line of the page's own, in order with the output. */
  note(text: string): void {
    this.write(noteOf(text), false)
  }

  afterDrawing(onDrawn: () => void): void {
    this.#waiting.push({ text: "", answerQueries: false, onDrawn })
    this.#pump()
  }

  stop(): void {
    this.#waiting.length = 0
  }

  #claim(): string {
    const text = this.#unclaimed
    this.#unclaimed = ""
    return text
  }

  #pump(): void {
    while (this.#writing < sliceLength) {
      const piece = this.#waiting.shift()
      if (piece === undefined) return
      const text = this.#skipped
        ? noteOf("Output came faster than it could be drawn; some is left out") + piece.text
        : piece.text
      this.#skipped = false
      this.#backlog -= piece.text.length
      this.#writing += text.length
      this.#terminal.write(text, () => {
        const answer = this.#claim()
        if (answer !== "" && piece.answerQueries) this.#onAnswer(answer)
        this.#writing -= text.length
        piece.onDrawn?.()
        this.#pump()
      })
    }
  }
}

/** CAN ends an escape sequence that a gap has cut in two. */
const noteOf = (text: string): string => `\x18\r\n\x1b[0;2m[${text}]\x1b[0m\r\n`
