/** A multiplexer draws only what stays on its screen for a moment. */
const shownMs = 50

/**
 * Finds out whether what this command prints comes back in the terminal that it shows: through another attach, ssh or
 * tmux. No variable or parent tells of all those. So it prints a concealed word before anything else, and looks for it.
 */
export class LoopGuard {
  readonly #word = `~${Math.random().toString(36).slice(2, 10).padEnd(8, "0")}`
  readonly #draw: (text: string) => void
  #timer: NodeJS.Timeout | undefined
  /** What waits to be drawn while the word shows. */
  #held: string | undefined = ""
  /** The end of the last piece, which may be the start of the word. */
  #recent = ""
  #hasLooped = false

  constructor(draw: (text: string) => void) {
    this.#draw = draw
  }

  /** Draws a piece of the terminal's output. False, and nothing more is drawn, once the word has come back. */
  pass(text: string): boolean {
    const seen = this.#recent + text
    this.#recent = seen.slice(-this.#word.length)
    this.#hasLooped ||= seen.includes(this.#word)
    if (this.#hasLooped) return false
    if (this.#timer === undefined) {
      this.#draw(`\r\x1b[8m${this.#word}\x1b[28m`)
      this.#timer = setTimeout(() => this.close(), shownMs)
    }
    if (this.#held === undefined) this.#draw(text)
    else this.#held += text
    return true
  }

  /** Erases the word if it still shows, and draws what has waited. */
  close(): void {
    clearTimeout(this.#timer)
    if (this.#timer !== undefined && this.#held !== undefined)
      this.#draw(`\r\x1b[K${this.#hasLooped ? "" : this.#held}`)
    this.#held = undefined
  }
}
