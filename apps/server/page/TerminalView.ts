import type { SessionState } from "@ptyard/core"
import { SearchAddon } from "@xterm/addon-search"
import type { Terminal } from "@xterm/xterm"
import { type Attachment, type AttachmentEnd, attachPty, type Remote } from "../src/client/index.js"
import { callerFor, type TerminalInfo } from "./api.js"
import { createEmulator, resizeForReading } from "./emulator.js"
import { Feed } from "./Feed.js"
import { Frame, touchScreen } from "./Frame.js"
import { Keyboard } from "./Keyboard.js"
import { Marks } from "./Marks.js"
import { recall } from "./memory.js"
import { notePlace } from "./place.js"
import type { ServerLink } from "./ServerLink.js"
import { SizeRequests } from "./SizeRequests.js"
import { toast } from "./toast.js"
import { withLatchedControl } from "./touchKeys.js"

const closeCodes = { serverStopping: 1001, inputRefused: 1008 }

/** What the emulator says of the focus and the mouse, which arrives as typing does. */
const report = /^\x1b\[([IO]$|[M<])/

/** An agent names its sessions, so an id can come back: for a new session, or for a restart of an ended one. */
export const runOf = ({ id, createdAt, pid }: TerminalInfo): string => `${id}/${createdAt}/${pid}`

/** A copy of one of the server's screens, size and all: a snapshot of it, and then its output. */
export class TerminalView {
  readonly terminal: Terminal
  readonly frame: Frame
  readonly keyboard: Keyboard
  readonly marks: Marks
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
  #state: SessionState | undefined
  /** Watching an agent's terminal changes nothing for the agent. Typing takes it over. */
  #watching: boolean
  /** The page is dropping the connection by its own choice, which is no loss to report. */
  #isRenewing = false

  constructor(remote: Remote, link: ServerLink, info: TerminalInfo, onChange: () => void) {
    const terminal = createEmulator(info.size)
    this.#link = link
    this.#sizes = new SizeRequests(remote, info.id)
    this.info = info
    this.#watching = info.liveScreen
    this.terminal = terminal
    this.frame = new Frame(terminal, info.id)
    this.keyboard = new Keyboard(terminal)
    this.#feed = new Feed(terminal, (text) => this.#type(text))
    const [call, cursor] = [callerFor(remote, info), () => this.#attachment.cursor]
    this.marks = new Marks({ terminal, frame: this.frame, feed: this.#feed, call, cursor })
    terminal.loadAddon(this.search)
    terminal.onResize(onChange)
    terminal.onTitleChange((title) => {
      this.programTitle = title.slice(0, 200)
      onChange()
    })
    // The oldest mouse protocol sends bytes. Those beyond ASCII would not be UTF-8, which the socket needs.
    terminal.onBinary((bytes) => /^[\0-\x7f]*$/.test(bytes) && this.#attachment.send(bytes))
    this.#fitFullScreenPrograms()
    this.#attachment = this.#attach(remote, onChange)
  }

  /** The server no longer renames a terminal that has ended, so the page keeps that name itself. */
  get title(): string {
    return recall(`title.${runOf(this.info)}`) ?? this.info.label
  }

  /** As the server last told it. */
  get state(): SessionState | undefined {
    return this.#state
  }

  set state(state: SessionState | undefined) {
    const hasNews = state?.isOver || (state?.commandChanges ?? 0) !== (this.#state?.commandChanges ?? 0)
    if (hasNews) this.marks.renew()
    this.#state = state
  }

  get ended(): Promise<AttachmentEnd> {
    return this.#attachment.ended
  }

  show(shown: boolean): void {
    if (this.frame.isShown === shown) return
    this.frame.show(shown)
    this.marks.update()
    this.fit()
  }

  /** Gives the terminal this window's size. Any other window on it follows. */
  fit(): void {
    const { state } = this.#link
    const isOver = this.end !== undefined || state === "stopped"
    const size = document.hidden || (this.#watching && !isOver) ? undefined : this.frame.size
    if (size === undefined) return
    if (isOver)
      this.#feed.afterDrawing(() => {
        const restorePlace = notePlace(this.terminal)
        resizeForReading(this.terminal, size)
        restorePlace()
      })
    // The bar that tells of an outage takes rows, which the program will have again by the time it can be told.
    else if (state === "connected") this.#sizes.ask(size, this.info.size)
  }

  reconnect(): void {
    this.#isRenewing = true
    this.#attachment.reconnect()
    this.#isRenewing = false
  }

  dispose(): void {
    this.frame.dispose()
    this.marks.update()
    this.#attachment.close()
    this.#feed.discard()
    this.#feed.afterDrawing(() => setTimeout(() => this.terminal.dispose()))
  }

  #attach(remote: Remote, onChange: () => void): Attachment {
    const attachment = attachPty(remote, {
      ptyId: this.info.id,
      onSnapshot: (snapshot) => {
        this.programTitle = ""
        this.#feed.restore(snapshot)
      },
      onData: (text) => {
        this.#link.heard()
        this.#feed.write(text)
        // A fresh snapshot skips the middle of a flood, and still has the modes that were set there.
        if (this.#feed.isFarBehind) this.reconnect()
      },
      onConnection: (connected, closeCode) => {
        if (this.#isRenewing) return
        this.connection = connected ? "connected" : "lost"
        if (closeCode === closeCodes.serverStopping) this.#link.serverStopped()
        if (closeCode === closeCodes.inputRefused) toast("The server refused some of what was typed.")
        onChange()
      },
    })
    attachment.ended.then((end) => {
      this.end = end
      this.#feed.write("\x1b[?25l")
      this.fit()
      this.terminal.options.disableStdin = true
      onChange()
    })
    return attachment
  }

  /** On a phone the size depends on which screen shows. A snapshot passes through both, and must not count. */
  #fitFullScreenPrograms(): void {
    let shown = "normal"
    this.terminal.onWriteParsed(() => {
      const { type } = this.terminal.buffer.active
      if (type !== shown && touchScreen.matches && document.hasFocus()) this.fit()
      shown = type
    })
  }

  #type(text: string): void {
    const isKey = !report.test(text)
    if (!this.#attachment.send(isKey ? withLatchedControl(text, this.keyboard) : text))
      toast("That is too much to type at once. The limit is 128 KiB.")
    if (!isKey) return
    this.#link.expectOutput()
    this.#watching = false
    this.marks.leave()
    this.frame.followCursor()
    this.fit()
  }
}
