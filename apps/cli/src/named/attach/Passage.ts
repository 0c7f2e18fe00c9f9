// biome-ignore-all lint/suspicious/noControlCharactersInRegex: this file reads escape sequences

const sequence = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P][^\x07\x18\x1b]{0,4096}(?:\x07|\x1b\\)|c)/g
/** The start of one, at the end of a piece. A longer string, such as an image, is no query and need not be held. */
const unfinished = /\x1b(?:\[[0-?]{0,256}[ -/]{0,8}|[\]P][^\x07\x18\x1b]{0,4096}\x1b?)?$/

/** What the daemon's screen answers: identity, status, cursor, modes, settings, sizes, key protocols and colours. */
const answered =
  /^\x1b(?:\[(?:>?0?c|>0?q|[56]n|\?6n|\??\d*\$p|(?:14|16|18)(?:;\d*)*t|\?u|\?4m)$|P[$+]q|\](?:4|1[012]);(?:.*;)?\?)/

const screenSwitch = /^\x1b\[\?(?:\d*;)*(1049|1047|47)(?:;\d*)*([hl])$/

/** Every mode that a shell expects to find as it left it. */
const plainModes =
  "\x1b[?2026l\x1b[?9l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1005l\x1b[?1006l\x1b[?1015l\x1b[?1016l\x1b[?1004l" +
  "\x1b[?2004l\x1b[?2031l\x1b[?2048l\x1b[?1l\x1b>\x1b[?5l\x1b[?45l\x1b[?7h\x1b[4l\x1b[20l\x1b[?25h\x1b[0m\x1b(B\x0f"

/** State that the user may have set on purpose, or that not every terminal knows: undone only if the program touched it. */
const undoings: ReadonlyArray<readonly [RegExp, string]> = [
  // Resetting the origin or the scroll region moves the cursor, so that is saved meanwhile.
  [/^\x1b\[(?:[\d;]+r|\?6h)/, "\x1b[s\x1b[?6l\x1b[r\x1b[u"],
  [/^\x1b\[[>=][\d;]*u/, "\x1b[<99u\x1b[=0u"],
  [/^\x1b\[>4;[12]m/, "\x1b[>4m"],
  [/^\x1b\[\d* q/, "\x1b[0 q"],
  [/^\x1b\[\?12h/, "\x1b[?12l"],
  [/^\x1b\[3g/, "\x1b[?5W"],
  [/^\x1b\]8;/, "\x1b]8;;\x1b\\"],
  [/^\x1b\]4;/, "\x1b]104\x1b\\"],
  [/^\x1b\]10;/, "\x1b]110\x1b\\"],
  [/^\x1b\]11;/, "\x1b]111\x1b\\"],
  [/^\x1b\]12;/, "\x1b]112\x1b\\"],
]

/**
 * A program's output on its way to the person's terminal. It takes out the queries that the daemon has answered, since
 * a second answer would reach the program as typing, and it notes what must be undone afterwards.
 */
export class Passage {
  #held = ""
  /** The mode by which the alternate screen was entered, while it shows. */
  #alternate: string | undefined
  readonly #owed = new Set<string>()

  pass(piece: string): string {
    const text = this.#held + piece
    if (!text.includes("\x1b")) return text
    this.#held = unfinished.exec(text.slice(-5_000))?.[0] ?? ""
    return text.slice(0, text.length - this.#held.length).replace(sequence, (one) => this.#translate(one))
  }

  get isOnAlternateScreen(): boolean {
    return this.#alternate !== undefined
  }

  /** Sequences that put the terminal's modes back. Each screen has a scroll region and key modes of its own. */
  restore(): string {
    const owed = [...this.#owed].join("")
    const leave = this.#alternate === undefined ? "" : `${owed}\x1b[?${this.#alternate}l`
    this.#alternate = undefined
    this.#owed.clear()
    return leave + owed + plainModes
  }

  #translate(one: string): string {
    // Colours are most of what passes.
    if (one.endsWith("m") && one[2] !== "?" && one[2] !== ">") return one
    if (answered.test(one)) return ""
    // A full reset would wipe the person's own scrollback. The daemon also sends one before it draws the screen anew.
    if (one === "\x1bc") return `${this.restore()}\x1b[H\x1b[J`
    const [, mode, turn] = screenSwitch.exec(one) ?? []
    if (mode !== undefined) this.#alternate = turn === "h" ? mode : undefined
    for (const [touches, undoing] of undoings) if (touches.test(one)) this.#owed.add(undoing)
    return one
  }
}
