import type { Signal } from "@ptyard/core"

const [endOfFile, tab, newline, enter, eraseLine, erase] = [4, 9, 10, 13, 21, 127]
const signalKeys: Readonly<Record<number, Signal>> = { 3: "SIGINT", 26: "SIGTSTP", 28: "SIGQUIT" }
const rubOut = [8, 32, 8]

/** Linux silently drops the rest of a longer line. */
const longestLine = 4_095

const continuesCharacter = (byte: number | undefined): boolean => byte !== undefined && byte >> 6 === 2

const echoOf = (byte: number): Array<number> =>
  (byte < 32 && byte !== newline && byte !== tab) || byte === erase ? [94, byte ^ 64] : [byte]

/** What the kernel does to bytes between a terminal's two ends: echo, line editing, signal keys and newlines. */
export class LineDiscipline {
  echo = true
  /** Signal keys work, Enter is read as a newline, and a newline is shown as CR LF. */
  translates = true
  #lineMode = true
  #line: Array<number> = []
  /** What the next reads get. An empty entry is an end of file. */
  #ready: Array<Uint8Array> = []
  #unread = 0

  get lineMode(): boolean {
    return this.#lineMode
  }

  set lineMode(on: boolean) {
    if (!on && this.#line.length > 0) this.#finishLine()
    this.#lineMode = on
  }

  /** How many bytes wait for a read. An unfinished line does not. */
  get unread(): number {
    return this.#unread
  }

  get readable(): boolean {
    return this.#ready.length > 0
  }

  /** Takes typed bytes, and gives what they cause. */
  type(bytes: Uint8Array): { echo: Uint8Array; signals: Array<Signal> } {
    const echo: Array<number> = []
    const signals: Array<Signal> = []
    for (const typed of bytes) {
      const byte = this.translates && typed === enter ? newline : typed
      const signal = this.translates ? signalKeys[byte] : undefined
      if (signal !== undefined) {
        this.#discardInput()
        signals.push(signal)
      } else if (this.#lineMode && byte === endOfFile) {
        this.#finishLine()
        continue
      } else if (this.#lineMode && (byte === erase || byte === eraseLine)) {
        for (let erased = this.#eraseCharacter(); erased !== undefined; erased = this.#eraseCharacter()) {
          // A control character was shown as two.
          if (this.echo) echo.push(...echoOf(erased).flatMap(() => rubOut))
          if (byte === erase) break
        }
        continue
      } else if (this.#lineMode && byte === newline) {
        this.#line.push(byte)
        this.#finishLine()
      } else if (!this.#lineMode || this.#line.length < longestLine) this.#line.push(byte)
      if (this.echo) echo.push(...echoOf(byte))
    }
    if (!this.#lineMode && this.#line.length > 0) this.#finishLine()
    return { echo: this.show(Uint8Array.from(echo)), signals }
  }

  /** One read by the program: at most `limit` bytes, and in line mode at most one line. */
  read(limit: number): Uint8Array {
    const next = this.#ready.shift() ?? new Uint8Array()
    if (next.length > limit) this.#ready.unshift(next.subarray(limit))
    const taken = next.subarray(0, limit)
    this.#unread -= taken.length
    return taken
  }

  /** What the host sees of bytes that the program prints. */
  show(bytes: Uint8Array): Uint8Array {
    if (!this.translates || !bytes.includes(newline)) return new Uint8Array(bytes)
    const shown = new Uint8Array(bytes.length * 2)
    let length = 0
    for (const byte of bytes) {
      if (byte === newline) shown[length++] = enter
      shown[length++] = byte
    }
    return shown.slice(0, length)
  }

  #finishLine(): void {
    this.#ready.push(Uint8Array.from(this.#line))
    this.#unread += this.#line.length
    this.#line = []
  }

  /** Gives the first byte of the character. */
  #eraseCharacter(): number | undefined {
    while (continuesCharacter(this.#line.at(-1))) this.#line.pop()
    return this.#line.pop()
  }

  #discardInput(): void {
    this.#line = []
    this.#ready = []
    this.#unread = 0
  }
}
