/** The five flags that kitty's protocol defines. */
const knownFlags = 0b11111

/** As deep as kitty's own. A push beyond it drops the oldest. */
const maxPushed = 8

/** The resource that `CSI > 4 ; level m` sets. */
const otherKeys = 4

/** What these modes need of a terminal, which is a session's own or the one in the web page. */
interface Terminal {
  /** Shows each such control sequence, with its parameters, before the terminal acts on it. */
  before(id: { prefix: string; final: string }, see: (params: ArrayLike<number>, length: number) => void): void
  isAlternate(): boolean
}

/** How a program has asked for its keys, by kitty's protocol or xterm's `modifyOtherKeys`. The terminal knows neither. */
export class KeyModes {
  modifyOtherKeys = 0
  /** Each screen has its own stack of kitty's flags. The last are in force. */
  #stacks = { normal: [0], alternate: [0] }
  readonly #terminal: Terminal

  constructor(terminal: Terminal, reply: (text: string) => void) {
    this.#terminal = terminal
    const on = (prefix: string, final: string, act: (first: number, second: number) => void): void =>
      terminal.before({ prefix, final }, (params, length) => act(params[0] ?? 0, length > 1 ? (params[1] ?? 0) : 0))
    on("?", "u", () => reply(`\x1b[?${this.kittyFlags}u`))
    on(">", "u", (flags) => {
      if (this.#stack.push(flags & knownFlags) > maxPushed) this.#stack.shift()
    })
    on("<", "u", (count) => {
      this.#stack.splice(-(count || 1))
      if (this.#stack.length === 0) this.#stack.push(0)
    })
    on("=", "u", (flags, how) => {
      const now = this.kittyFlags
      this.#stack.splice(-1, 1, (how === 2 ? now | flags : how === 3 ? now & ~flags : flags) & knownFlags)
    })
    on(">", "m", (resource, level) => {
      if (resource === otherKeys) this.modifyOtherKeys = Math.min(level, 2)
      else if (resource === 0 && level === 0) this.modifyOtherKeys = 0
    })
    on(">", "n", (resource) => {
      if (resource === otherKeys) this.modifyOtherKeys = 0
    })
    on("?", "m", (resource) => resource === otherKeys && reply(`\x1b[>${otherKeys};${this.modifyOtherKeys}m`))
  }

  get kittyFlags(): number {
    return this.#stack.at(-1) ?? 0
  }

  /** Sequences that give the screen that is showing the stack that this one has. */
  dumpStack(screen: "normal" | "alternate"): string {
    const [first = 0, ...pushed] = this.#stacks[screen]
    return (first === 0 ? "" : `\x1b[=${first}u`) + pushed.map((flags) => `\x1b[>${flags}u`).join("")
  }

  reset(): void {
    this.modifyOtherKeys = 0
    this.#stacks = { normal: [0], alternate: [0] }
  }

  get #stack(): Array<number> {
    return this.#terminal.isAlternate() ? this.#stacks.alternate : this.#stacks.normal
  }
}
