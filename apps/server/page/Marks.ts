import type { Command } from "@ptyard/core"
import type { IMarker, Terminal } from "@xterm/xterm"
import type { SessionCaller } from "./api.js"
import { copyWhenReady } from "./clipboard.js"
import { arrange, find } from "./elements.js"
import type { Feed } from "./Feed.js"
import type { Frame } from "./Frame.js"
import { Lines, withoutBlanks } from "./Lines.js"
import { toast } from "./toast.js"

/** The records are fetched once the output has paused for this long. */
const pauseMs = 100

/** A command's line is known by this much of its text. The rest may have been quoted for the shell. */
const knownLength = 12

interface Mark {
  readonly number: number
  readonly marker: IMarker
  readonly element: HTMLElement
}

interface Parts {
  readonly terminal: Terminal
  readonly frame: Frame
  readonly feed: Feed
  readonly call: SessionCaller
  /** The end of the output that the page has been given. */
  readonly cursor: () => number | undefined
}

const describe = (element: HTMLElement, { text, outcome, exitCode }: Command): void => {
  const hasFailed = outcome === "refused" || Boolean(exitCode)
  element.dataset.outcome = hasFailed ? "failed" : outcome === "exited" ? "done" : outcome
  element.ariaLabel = `Copy the output of ${text}`
  element.title = `${text}\n${exitCode === undefined ? outcome : `exit code ${exitCode}`} · Click to copy its output`
}

/** Marks in the margin for a shell's commands, from the server's records of them. */
export class Marks {
  readonly #parts: Parts
  readonly #margin = Object.assign(document.createElement("div"), { className: "marks" })
  #marks: Array<Mark> = []
  /** The mark that the keys have gone to. */
  #current: Mark | undefined
  /** Commands up to this one have been looked for in the rows. One that runs may have yet to be echoed. */
  #lastSought = 0
  /** What is shown is stale while these differ. */
  #versions = { wanted: 0, shown: 0 }
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(parts: Parts) {
    this.#parts = parts
    parts.terminal.onRender(() => this.#draw())
    parts.terminal.onWriteParsed(() => this.update())
    // Every snapshot begins with this reset, which leaves the markers in rows that are no more.
    parts.terminal.parser.registerEscHandler({ final: "c" }, () => {
      for (const { marker } of this.#marks) marker.dispose()
      this.#lastSought = 0
      if (this.#versions.wanted > 0) this.renew()
      return false
    })
  }

  /** The server's records have changed. */
  renew(): void {
    this.#versions.wanted++
    this.update()
  }

  update(): void {
    clearTimeout(this.#timer)
    // A failure leaves the marks stale, and the next output tries again.
    if (this.#versions.shown !== this.#versions.wanted && this.#parts.frame.isShown)
      this.#timer = setTimeout(() => this.#fetch().catch(() => {}), pauseMs)
  }

  /** Goes to the previous command or the next. After the last comes the cursor. */
  step(by: -1 | 1): void {
    const marks = this.#inRows
    const index = this.#current === undefined ? -1 : marks.indexOf(this.#current)
    this.#current = marks[Math.max(0, (index < 0 ? marks.length : index) + by)]
    const { terminal, frame } = this.#parts
    if (this.#current === undefined) {
      terminal.scrollToBottom()
      frame.followCursor()
    } else frame.reveal(this.#current.marker.line)
    this.#draw()
  }

  leave(): void {
    this.#current = undefined
  }

  /** By default of the command that the keys have gone to, or else of the last. */
  async copyOutput(command: number | "last" = this.#current?.number ?? "last"): Promise<void> {
    const output = this.#parts.call("commandOutput", { command })
    try {
      await copyWhenReady(output.then(({ text }) => text))
      const { command, omitted } = await output
      toast(`Copied the output of ${command.text}${omitted > 0 ? `, less ${omitted} lines` : ""}`, "done")
    } catch (error) {
      toast(error)
    }
  }

  get #inRows(): Array<Mark> {
    this.#marks = this.#marks.filter(({ marker }) => !marker.isDisposed)
    return this.#parts.terminal.buffer.active.type === "normal" ? this.#marks : []
  }

  /** The server's numbers for lines fit our rows only if both have drawn the same output. If not, more is on its way. */
  async #fetch(): Promise<void> {
    const { terminal, feed, call, cursor } = this.#parts
    const [version, drawn] = [this.#versions.wanted, cursor()]
    if (terminal.buffer.active.type === "alternate") return
    const [commands, { line }] = await Promise.all([call("commands"), call("position")])
    if ((await call("cursor")) !== drawn) return
    feed.afterDrawing(() => {
      if (cursor() !== drawn || version !== this.#versions.wanted) return
      this.#versions.shown = version
      this.#place(commands, line)
    })
  }

  #place(commands: ReadonlyArray<Command>, cursorLine: number): void {
    const lines = new Lines(this.#parts.terminal)
    const shift = lines.atCursor - cursorLine
    const known = new Map(this.#inRows.map((mark) => [mark.number, mark]))
    for (const command of commands) {
      const isNew = command.number > this.#lastSought
      const mark = known.get(command.number) ?? (isNew ? this.#add(command, lines, shift) : undefined)
      if (mark !== undefined) describe(mark.element, command)
    }
    this.#lastSought = commands.findLast(({ outcome }) => outcome !== "running")?.number ?? 0
    this.#draw()
  }

  /** A command gets no mark unless its text is where its record says. It is not once the screen has been cleared. */
  #add({ number, text, lines: output }: Command, lines: Lines, shift: number): Mark | undefined {
    const typed = text.split("\n")
    const start = withoutBlanks(typed[0] ?? "").slice(0, knownLength)
    const line = Array.from({ length: typed.length + 1 }, (_, above) => output.offset + shift - 1 - above).find(
      (one) => one >= 0 && withoutBlanks(lines.text(one)).includes(start),
    )
    if (line === undefined) return undefined
    const { terminal } = this.#parts
    const { baseY, cursorY } = terminal.buffer.active
    const element = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 })
    element.addEventListener("click", () => this.copyOutput(number))
    // The terminal would start a selection, or report the click to its program.
    element.addEventListener("mousedown", (event) => {
      event.stopPropagation()
      event.preventDefault()
    })
    const mark = { number, element, marker: terminal.registerMarker(lines.cell(line).y - baseY - cursorY) }
    this.#marks.push(mark)
    return mark
  }

  #draw(): void {
    const { terminal, frame } = this.#parts
    const rowOf = ({ marker }: Mark): number => marker.line - terminal.buffer.active.viewportY
    const visible = this.#inRows.filter((mark) => rowOf(mark) >= 0 && rowOf(mark) < terminal.rows)
    for (const mark of visible) {
      const percent = 100 / terminal.rows
      Object.assign(mark.element.style, { top: `${rowOf(mark) * percent}%`, height: `${percent}%` })
      mark.element.ariaCurrent = `${mark === this.#current}`
    }
    if (visible.length > 0 && !this.#margin.isConnected) find(".xterm-screen", frame.element).append(this.#margin)
    arrange(
      this.#margin,
      visible.map(({ element }) => element),
    )
  }
}
