import type { SessionState } from "@ptyard/core"
import { type PtyScreen, ptyCreate, ptyRemove, ptyUpdate, type Remote, RemoteError } from "../src/client/index.js"
import { serverLimits } from "../src/limits.js"
import { getForeground, getOverview, type Overview, postRun, type TerminalInfo } from "./api.js"
import { ask } from "./ask.js"
import { find } from "./elements.js"
import { currentColours } from "./emulator.js"
import { recall, remember } from "./memory.js"
import type { ServerLink } from "./ServerLink.js"
import type { ShownState } from "./showState.js"
import { runOf, TerminalView } from "./TerminalView.js"
import { toast } from "./toast.js"
import { releaseControl } from "./touchKeys.js"

const unlessGone = (error: unknown): undefined => {
  if (error instanceof RemoteError && error.status === 404) return undefined
  throw error
}

/** The page's terminals, kept in step with the server's, and what a person can do with them. */
export class Terminals {
  views: ReadonlyArray<TerminalView> = []
  selected: TerminalView | undefined
  overview: Overview | undefined
  readonly #remote: Remote
  readonly #link: ServerLink
  readonly #onChange: () => void
  /** The server lists an ended terminal for a while, and its closed tab must not come back. */
  readonly #closed = new Set(recall("closed")?.split(" "))
  readonly #closing = new Set<TerminalView>()
  /** The titles of terminals that have been asked for, and have no tab yet. */
  readonly #promised = new Set<string>()
  #refreshing: Promise<unknown> = Promise.resolve()

  constructor(remote: Remote, link: ServerLink, onChange: () => void) {
    this.#link = link
    this.#remote = remote
    this.#onChange = onChange
  }

  /** One at a time, so that an older answer never follows a newer one. */
  refresh(): Promise<void> {
    const done = this.#refreshing.then(async () => {
      // Taken before the request: an answer that is older than an exit says "running" too.
      const ended = this.views.filter(({ end }) => end !== undefined)
      this.#apply(await getOverview(this.#remote), ended)
    })
    this.#refreshing = done.catch(() => {})
    return done
  }

  get serverHasStopped(): boolean {
    return this.#link.state === "stopped"
  }

  ofCommand(name: string): TerminalView | undefined {
    const own = this.views.filter(({ info }) => info.commandName === name)
    return own.findLast(({ info }) => info.commandState !== null) ?? own.at(-1)
  }

  /** Those that cannot go on until a person answers. */
  get asking(): ReadonlyArray<TerminalView> {
    return this.views.filter((view) => ["question", "password"].includes(this.shownState(view).is))
  }

  setState({ id, createdAt, state }: { id: string; createdAt: number; state: SessionState }): void {
    const view = this.views.find(({ info }) => info.id === id && info.createdAt === createdAt)
    if (view !== undefined) view.state = state
  }

  /** What the server last said, for as long as that can be trusted. Without the server, only an end still holds. */
  shownState({ state, end, info }: TerminalView): ShownState {
    if (state?.isOver) return state
    const isKeptOut = end?.reason === "refused" && end.error.status !== 404
    if (this.#link.state !== "connected" || isKeptOut) return { is: "unknown" }
    if (end !== undefined) return { is: "ended" }
    if (state === undefined || state.is === "unknown") return { ...state, is: "running" }
    const isDone = info.commandState?.status === "done" && state.is === "prompt" && state.exitCode === 0
    return isDone ? { ...state, is: "done" } : state
  }

  select(view: TerminalView | undefined, focus = true): void {
    if (view !== this.selected) releaseControl()
    this.selected = view
    if (view !== undefined) remember("selected", view.info.id)
    for (const other of this.views) other.show(other === view)
    this.#onChange()
    if (focus) view?.terminal.focus()
  }

  selectNeighbour(step: number, focus = true): void {
    const index = this.selected === undefined ? 0 : this.views.indexOf(this.selected)
    this.select(this.views.at((index + step) % this.views.length), focus)
  }

  async create(): Promise<void> {
    const titles = new Set([...this.views.map(({ title }) => title), ...this.#promised])
    let number = 1
    while (titles.has(`Terminal ${number}`)) number++
    const title = `Terminal ${number}`
    this.#promised.add(title)
    await this.#open(ptyCreate(this.#remote, { title, screen: this.#looks }))
    this.#promised.delete(title)
  }

  /** A command runs in a fresh shell. It asks first if that would end anything but its own last run. */
  async run(name: string): Promise<void> {
    const view = this.ofCommand(name)
    const isRestart = view?.info.commandState?.status === "running"
    try {
      const loss = view === undefined || isRestart ? undefined : await this.#lossFromEnding(view)
      if (loss === undefined || (await ask(`Run “${name}”?`, loss, "End and run")))
        await this.#open(postRun(this.#remote, name, this.#looks))
    } catch (error) {
      toast(error)
    }
  }

  rename(view: TerminalView, title: string): void {
    if (view.end !== undefined) remember(`title.${runOf(view.info)}`, title)
    else {
      view.info = { ...view.info, label: title }
      ptyUpdate(this.#remote, view.info.id, { title }).catch(toast)
    }
    this.#onChange()
  }

  /** Asks first if that would end a program at work. */
  async close(view: TerminalView): Promise<void> {
    if (this.#closing.has(view)) return
    this.#closing.add(view)
    try {
      const loss = await this.#lossFromEnding(view)
      if (loss === undefined || (await ask(`Close “${view.title}”?`, loss, "End and close"))) await this.end(view)
    } catch (error) {
      toast(error)
    }
    this.#closing.delete(view)
  }

  async end(view: TerminalView): Promise<void> {
    // An agent's ended terminal is the agent's to read still, so only its tab goes.
    const isOurs = this.overview?.canCreate && this.#link.state === "connected"
    if (this.#mayRun(view) || isOurs) await ptyRemove(this.#remote, view.info.id).catch(unlessGone)
    this.#drop(view)
  }

  /** Of a new terminal. The size is a guess, until it is shown. */
  get #looks(): PtyScreen {
    return { size: this.selected?.info.size, colours: currentColours() }
  }

  #mayRun(view: TerminalView): boolean {
    return view.end === undefined && !this.serverHasStopped
  }

  async #lossFromEnding(view: TerminalView): Promise<string | undefined> {
    if (!this.#mayRun(view)) return undefined
    if (!this.overview?.canCreate) return "The agent may be using it. Closing it ends its program."
    const found = await getForeground(this.#remote, view.info.id).catch(unlessGone)
    if (found === undefined) return undefined
    const { program, background } = found
    if (program !== null) return `${program} is still running in its terminal, and will be ended.`
    if (background === null) return "Any background jobs in its terminal will be ended."
    return background.length === 0 ? undefined : `Its background jobs will be ended: ${background.join(", ")}.`
  }

  async #open(starting: Promise<{ readonly id: string }>): Promise<void> {
    try {
      const { id } = await starting
      await this.refresh()
      this.select(this.views.find(({ info }) => info.id === id) ?? this.selected)
    } catch (error) {
      toast(error)
    }
  }

  #apply(overview: Overview, ended: ReadonlyArray<TerminalView>): void {
    this.overview = overview
    this.#onChange()
    for (const info of overview.terminals) {
      const view = this.views.find((view) => view.info.id === info.id)
      if (view === undefined) {
        const lastRun = this.views.find(
          (view) => view.end && info.commandName && view.info.commandName === info.commandName,
        )
        if (!this.#closed.has(runOf(info))) this.#add(info, lastRun)
        continue
      }
      // A terminal that is read from its record has no pid.
      const restarted = ended.includes(view) && (info.status === "running" || ![0, view.info.pid].includes(info.pid))
      if (restarted || info.createdAt !== view.info.createdAt) this.#add(info, view)
      else if (view.end === undefined || info.pid === view.info.pid) view.info = info
    }
    for (const view of this.views.filter(({ end }) => end !== undefined).slice(0, -serverLimits.endedTerminals))
      if (view !== this.selected) this.#drop(view)
    const remembered = this.views.find(({ info }) => info.id === recall("selected"))
    this.select(this.selected ?? remembered ?? this.views[0], this.selected === undefined)
  }

  /** A command that is run again, or an id that comes back, takes the tab of the `earlier` run. */
  #add(info: TerminalInfo, earlier: TerminalView | undefined): void {
    const view: TerminalView = new TerminalView(this.#remote, this.#link, info, () =>
      view.end?.reason === "deleted" ? this.#drop(view) : this.#onChange(),
    )
    // The news of a restart can overtake the end of the socket. A failure shows in the event stream too.
    view.ended.then(({ reason }) => (reason === "exited" ? this.refresh() : undefined)).catch(() => {})
    if (info.createdAt === earlier?.info.createdAt) view.state = earlier.state
    find("#screens").append(view.frame.element)
    this.views = this.views.toSpliced(
      earlier === undefined ? this.views.length : this.views.indexOf(earlier) + 1,
      0,
      view,
    )
    if (earlier !== undefined) this.#drop(earlier)
  }

  #drop(view: TerminalView): void {
    const index = this.views.indexOf(view)
    if (index < 0) return
    this.views = this.views.toSpliced(index, 1)
    if (!this.views.some(({ info }) => runOf(info) === runOf(view.info))) this.#closed.add(runOf(view.info))
    remember("closed", [...this.#closed].slice(-256).join(" "))
    view.dispose()
    if (view === this.selected) this.select(this.views[index] ?? this.views.at(-1))
    else this.#onChange()
  }
}
