import { SearchAddon } from "@xterm/addon-search"
import type { Terminal } from "@xterm/xterm"
import { type Attachment, type AttachmentEnd, attachPty, type Remote } from "../src/client/index.js"
import type { CommandState, TerminalInfo } from "./api.js"
import { createEmulator, sizeWithin } from "./emulator.js"
import { Feed } from "./Feed.js"
import { recall } from "./memory.js"
import type { ServerLink } from "./ServerLink.js"
import { SizeRequests } from "./SizeRequests.js"
import { toast } from "./toast.js"
import { withLatchedControl } from "./touchKeys.js"
import { scrollByTouch } from "./touchScrolling.js"

const closeCodes = { serverStopping: 1001, inputRefused: 1008 }

/** What the emulator says of the focus and the mouse, which arrives as typing does. */
const report = /^\x1b\[([IO]$|[M<])/

/** An agent names its sessions, so an id can come back: for a new session, or for a restart of an ended one. */
export const runOf = ({ id, createdAt, pid }: TerminalInfo): string => `${id}/${createdAt}/${pid}`

/** A copy of one of the server's screens, size and all: a snapshot of it, and then its output. */
export class TerminalView {
  readonly element = document.createElement("div")
  readonly terminal: Terminal
  readonly search = new SearchAddon()
  info: TerminalInfo
  /** The title that the program has set. */
  programTitle = ""
  connection: "connecting" | "connected" | "lost" = "connecting"
  end: AttachmentEnd | undefined
  readonly #link: ServerLink
  readonly #sizes: SizeRequests
  readonly #feed: Feed
  readonly #attachment: Attachment
  /** Watching an agent's terminal changes nothing for the agent. Typing takes it over. */
  #watching: boolean
  /** The page is dropping the connection by its own choice, which is no loss to report. */
  #isRenewing = false

  constructor(remote: Remote, link: ServerLink, info: TerminalInfo, onChange: () => void) {
    this.#link = link
    this.#sizes = new SizeRequests(remote, info.id)
    this.info = info
    this.#watching = info.liveScreen
    Object.assign(this.element, { className: "screen", id: `screen-${info.id}`, role: "tabpanel", hidden: true })
    this.terminal = createEmulator(info.size)
    this.terminal.loadAddon(this.search)
    this.terminal.onResize(onChange)
    this.terminal.onTitleChange((title) => {
      this.programTitle = title.slice(0, 200)
      onChange()
    })
    // The oldest mouse protocol sends bytes. Those beyond ASCII would not be UTF-8, which the socket needs.
    this.terminal.onBinary((bytes) => /^[\0-\x7f]*$/.test(bytes) && this.#attachment.send(bytes))
    this.#feed = new Feed(this.terminal, (text) => this.#type(text))
    this.#attachment = attachPty(remote, {
      ptyId: info.id,
      onSnapshot: (snapshot) => {
        this.programTitle = ""
        this.#feed.restore(snapshot)
      },
      onData: (text) => {
        link.heard()
        this.#feed.write(text)
        // A fresh snapshot skips the middle of a flood, and still has the modes that were set there.
        if (this.#feed.isFarBehind) this.reconnect()
      },
      onConnection: (connected, closeCode) => {
        if (this.#isRenewing) return
        this.connection = connected ? "connected" : "lost"
        if (closeCode === closeCodes.serverStopping) link.serverStopped()
        if (closeCode === closeCodes.inputRefused) toast("The server refused some of what was typed.")
        onChange()
      },
    })
    this.#attachment.ended.then((end) => {
      this.end = end
      this.#feed.write("\x1b[?25l")
      this.fit()
      this.terminal.options.disableStdin = true
      onChange()
    })
  }

  /** The server no longer renames a terminal that has ended, so the page keeps that name itself. */
  get title(): string {
    return recall(`title.${runOf(this.info)}`) ?? this.info.title
  }

  /** That of its program, or of its listed command, which the shell outlives. */
  get state(): CommandState {
    const { end, info } = this
    if (end === undefined) return info.commandState ?? { status: "running", exitCode: null }
    const exitCode = (end.reason === "exited" ? end.exitCode : null) ?? info.exitCode
    return { status: exitCode === null ? "stopped" : exitCode === 0 ? "done" : "failed", exitCode }
  }

  get ended(): Promise<AttachmentEnd> {
    return this.#attachment.ended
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

  /** Gives the terminal this window's size. Any other window on it follows. */
  fit(): void {
    const size = this.element.hidden || this.#watching ? undefined : sizeWithin(this.terminal, this.element)
    if (size === undefined) return
    const { state } = this.#link
    if (this.end !== undefined || state === "stopped")
      this.#feed.afterDrawing(() => this.terminal.resize(size.cols, size.rows))
    else if (state === "connected") this.#sizes.ask(size, this.info.size)
    // The bar that tells of an outage takes rows, which the program will have again by the time it can be told.
    else this.element.querySelector(".xterm-cursor")?.scrollIntoView({ block: "nearest" })
  }

  reconnect(): void {
    this.#isRenewing = true
    this.#attachment.reconnect()
    this.#isRenewing = false
  }

  dispose(): void {
    this.#attachment.close()
    this.#feed.discard()
    this.element.hidden = true
    this.element.remove()
    this.#feed.afterDrawing(() => setTimeout(() => this.terminal.dispose()))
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
}
