import { FitAddon } from "@xterm/addon-fit"
import { SearchAddon } from "@xterm/addon-search"
import type { Terminal } from "@xterm/xterm"
import { type Attachment, type AttachmentEnd, attachPty, ptyUpdate, type Remote } from "../src/client/index.js"
import type { TerminalInfo } from "./api.js"
import { createEmulator } from "./emulator.js"
import { Feed } from "./Feed.js"
import { recall } from "./memory.js"
import type { ServerLink } from "./ServerLink.js"
import { toast } from "./toast.js"
import { withLatchedControl } from "./touchKeys.js"
import { scrollByTouch } from "./touchScrolling.js"

const closeCodes = { serverStopping: 1001, inputRefused: 1008 }

/** What the emulator says of the focus and the mouse, which arrives as typing does. */
const report = /^\x1b\[([IO]$|[M<])/

/** An agent names its sessions, so an id can come back: for a new session, or for a restart of an ended one. */
export const runOf = ({ id, createdAt, pid }: TerminalInfo): string => `${id}/${createdAt}/${pid}`

/** One terminal of the server, drawn and kept attached. */
export class TerminalView {
  readonly element = document.createElement("div")
  readonly terminal: Terminal
  readonly search = new SearchAddon()
  info: TerminalInfo
  /** The title that the program has set. */
  programTitle = ""
  connection: "connecting" | "connected" | "lost" = "connecting"
  end: AttachmentEnd | undefined
  readonly #remote: Remote
  readonly #link: ServerLink
  readonly #fitter = new FitAddon()
  readonly #feed: Feed
  readonly #attachment: Attachment
  readonly #disposed = new AbortController()
  /** The replay is drawn at the size that it was written for. */
  #caughtUp = false
  /** Watching an agent's terminal changes nothing for the agent. Typing takes it over. */
  #watching: boolean
  #answering = true
  #resizing = false

  constructor(remote: Remote, link: ServerLink, info: TerminalInfo, onChange: () => void) {
    this.#link = link
    this.#remote = remote
    this.info = info
    this.#watching = info.liveScreen
    Object.assign(this.element, { className: "screen", id: `screen-${info.id}`, role: "tabpanel", hidden: true })
    this.terminal = createEmulator(info.size)
    this.terminal.loadAddon(this.#fitter)
    this.terminal.loadAddon(this.search)
    this.terminal.onResize(onChange)
    this.terminal.onTitleChange((title) => {
      this.programTitle = title.slice(0, 200)
      onChange()
    })
    // The oldest mouse protocol sends bytes. Those beyond ASCII would not be UTF-8, which the socket needs.
    this.terminal.onBinary((bytes) => /^[\0-\x7f]*$/.test(bytes) && this.#attachment.send(bytes))
    this.#feed = new Feed(
      this.terminal,
      (text) => this.#type(text),
      (answer) => this.#attachment.send(answer),
    )
    this.#attachment = attachPty(remote, {
      ptyId: info.id,
      onData: (text, origin) => {
        link.heard()
        this.#feed.write(text, origin === "live" && this.#answering && !info.liveScreen)
      },
      onDropped: () => this.#feed.note("Some earlier output is no longer kept"),
      onConnection: (connected, closeCode) => {
        this.connection = connected ? "connected" : "lost"
        if (closeCode === closeCodes.serverStopping) link.serverStopped()
        if (closeCode === closeCodes.inputRefused) toast("The server refused some of what was typed.")
        if (connected) this.#feed.afterDrawing(() => this.#catchUp())
        onChange()
      },
    })
    this.#attachment.ended.then((end) => {
      this.end = end
      this.#feed.write("\x1b[?25l", false)
      this.terminal.options.disableStdin = true
      onChange()
    })
    this.#answerInTurn()
  }

  /** The server no longer renames a terminal that has ended, so the page keeps that name itself. */
  get title(): string {
    return recall(`title.${runOf(this.info)}`) ?? this.info.title
  }

  get state(): "running" | "succeeded" | "failed" | "ended" {
    if (this.end === undefined) return "running"
    return this.exitCode === null ? "ended" : this.exitCode === 0 ? "succeeded" : "failed"
  }

  get ended(): Promise<AttachmentEnd> {
    return this.#attachment.ended
  }

  get exitCode(): number | null {
    return (this.end?.reason === "exited" ? this.end.exitCode : null) ?? this.info.exitCode
  }

  update(info: TerminalInfo): void {
    const resized = info.size.cols !== this.info.size.cols || info.size.rows !== this.info.size.rows
    this.info = info
    // Of two windows on one terminal, the one in use sets the size, and the other follows.
    if (resized && !this.#resizing) this.terminal.resize(info.size.cols, info.size.rows)
  }

  show(shown: boolean): void {
    if (this.element.hidden === !shown) return
    this.element.hidden = !shown
    // xterm.js measures its font as it opens, which it cannot do while hidden.
    if (shown && this.terminal.element === undefined) {
      this.terminal.open(this.element)
      scrollByTouch(this.terminal, this.element)
    }
    this.fit()
  }

  fit(): void {
    // The bar that tells of an outage takes rows, which the program will have again once it can be told.
    if (this.element.hidden || !this.#caughtUp || this.#watching || this.#link.state !== "connected") return
    this.#fitter.fit()
    if (!this.#resizing) this.#sendSize()
  }

  reconnect(): void {
    this.#attachment.reconnect()
  }

  dispose(): void {
    this.#disposed.abort()
    this.#attachment.close()
    this.#feed.stop()
    this.element.hidden = true
    this.element.remove()
    this.#feed.afterDrawing(() => setTimeout(() => this.terminal.dispose()))
  }

  #catchUp(): void {
    this.#caughtUp = true
    this.fit()
  }

  #type(text: string): void {
    const isKey = !report.test(text)
    if (!this.#attachment.send(isKey ? withLatchedControl(text) : text))
      toast("That is too much to type at once. The limit is 128 KiB.")
    if (!isKey) return
    this.#link.expectOutput()
    this.#watching = false
    this.fit()
  }

  /** One request at a time, so that the last size wins. */
  async #sendSize(): Promise<void> {
    const size = { cols: this.terminal.cols, rows: this.terminal.rows }
    if (this.end !== undefined || (size.cols === this.info.size.cols && size.rows === this.info.size.rows)) return
    this.#resizing = true
    const sent = await ptyUpdate(this.#remote, this.info.id, { size }, { signal: AbortSignal.timeout(10_000) }).catch(
      () => false,
    )
    this.#resizing = false
    // After a failure, the next connection fits again.
    if (!sent) return
    this.info = { ...this.info, size }
    await this.#sendSize()
  }

  /** With one terminal open in several of a browser's windows, only one may answer its queries. */
  #answerInTurn(): void {
    if (navigator.locks === undefined) return
    const { signal } = this.#disposed
    this.#answering = false
    navigator.locks
      .request(`ptyard.${this.info.id}`, { signal }, () => {
        this.#answering = true
        return this.#attachment.ended
      })
      .catch(() => {
        this.#answering = !signal.aborted
      })
  }
}
