import type { Remote } from "../src/client/index.js"
import { type Command, type CommandList, getCommands, putCommands } from "./api.js"
import { ask } from "./ask.js"
import { editCommand } from "./commandEditor.js"
import { arrange, find, fromTemplate, onClick, onSingleClick, withText } from "./elements.js"
import { recall, remember } from "./memory.js"
import { type ShownState, showState } from "./showState.js"
import type { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"

const narrow = matchMedia("(max-width: 720px)")

/** A shell without marks cannot say that its command has ended. */
const mayRun = (view: TerminalView | undefined): boolean =>
  view?.end === undefined && ["running", "unknown"].includes(view?.info.commandState?.status ?? "")

const isSame = (one: Command | undefined, other: Command | undefined): boolean =>
  one?.command === other?.command && (one?.cwd ?? "") === (other?.cwd ?? "")

/** The side list of the project's commands: to run, restart and edit. */
export class CommandPanel {
  readonly #remote: Remote
  readonly #terminals: Terminals
  readonly #panel = find("#commands")
  #list: CommandList = { commands: [], warnings: [] }
  #rows = new Map<string, HTMLElement>()
  #fetches = 0
  readonly #starting = new Set<string>()
  #open = !narrow.matches && recall("commands") !== "closed"

  constructor(remote: Remote, terminals: Terminals) {
    this.#remote = remote
    this.#terminals = terminals
    onClick("#toggle-commands", () => this.#setOpen(!this.#open))
    onClick("#add-command", () => this.#edit(undefined))
    // The file may have been edited elsewhere, or in one of these terminals.
    addEventListener("focus", () => this.refresh())
    this.#panel.addEventListener("pointerenter", () => this.refresh())
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.#leave())
    find("main").addEventListener("pointerdown", () => narrow.matches && this.#setOpen(false))
    narrow.addEventListener("change", () => this.#setOpen(!narrow.matches))
  }

  async refresh(): Promise<void> {
    if (!this.#terminals.overview?.canCreate) return
    const number = ++this.#fetches
    // The footer shows a lost connection, and the list is fetched again when it is back.
    const list = await getCommands(this.#remote).catch(() => this.#list)
    if (number === this.#fetches) this.#list = list
    this.render()
  }

  /** Goes to the list, or back from it. */
  toggleFocus(): void {
    if (this.#panel.contains(document.activeElement)) {
      this.#leave()
      return
    }
    this.#setOpen(true)
    find("button", this.#panel).focus()
    this.refresh()
  }

  render(): void {
    const offered = this.#terminals.overview?.canCreate === true
    const { commands, warnings } = this.#list
    Object.assign(find("#toggle-commands"), { hidden: !offered, ariaExpanded: `${this.#open}` })
    this.#panel.hidden = !offered || !this.#open
    this.#rows = new Map(commands.map((command) => [command.name, this.#renderRow(command)]))
    arrange(find("#command-list"), [...this.#rows.values()])
    find("#no-commands").hidden = commands.length + warnings.length > 0
    const project = `${this.#terminals.overview?.project}/`
    find("#command-warnings").replaceChildren(...warnings.map((text) => withText("li", text.replace(project, ""))))
  }

  #renderRow({ name, command }: Command): HTMLElement {
    const row = this.#rows.get(name) ?? this.#createRow(name)
    const view = this.#terminals.ofCommand(name)
    const verb = mayRun(view) ? "Restart" : "Run"
    showState(row, view && this.#stateIn(view))
    row.ariaCurrent = `${view !== undefined && view === this.#terminals.selected}`
    row.ariaBusy = `${this.#starting.has(name)}`
    Object.assign(find("code", row), { textContent: command, title: command })
    Object.assign(find(".run", row), {
      ariaLabel: `${verb} ${name}`,
      title: verb,
      hidden: this.#terminals.serverHasStopped,
    })
    find(".run use", row).setAttribute("href", `#i-${verb.toLowerCase()}`)
    return row
  }

  /** How the command itself stands. One that has been edited since it ran has no state. */
  #stateIn(view: TerminalView): ShownState | undefined {
    const { status, exitCode } = view.info.commandState ?? {}
    if (status === undefined) return undefined
    if (status === "done" || status === "failed") return { is: status, exitCode: exitCode ?? undefined }
    if (status === "stopped" || view.end !== undefined) return { is: "ended" }
    return { is: this.#terminals.shownState(view).is === "unknown" ? "unknown" : status }
  }

  #createRow(name: string): HTMLElement {
    const row = fromTemplate("command")
    find(".name", row).textContent = name
    find(".edit", row).ariaLabel = `Edit ${name}`
    onClick(".open", () => this.#showOrRun(name), row)
    onSingleClick(".run", () => this.#run(name), row)
    onClick(".edit", () => this.#edit(this.#list.commands.find((command) => command.name === name)), row)
    return row
  }

  #showOrRun(name: string): void {
    const view = this.#terminals.ofCommand(name)
    if (!view?.info.commandState) this.#run(name)
    else this.#terminals.select(view)
    if (narrow.matches) this.#setOpen(false)
  }

  async #run(name: string): Promise<void> {
    if (this.#starting.has(name)) return
    this.#starting.add(name)
    this.#setOpen(!narrow.matches)
    await this.#terminals.run(name)
    this.#starting.delete(name)
    await this.refresh()
  }

  #edit(original: Command | undefined): void {
    let seen = original
    /** Only this one change is made, to the list as it is now, and never over a change that the person has not seen. */
    const replace = async (edited: Command | undefined): Promise<void> => {
      const { commands: basedOn } = await getCommands(this.#remote)
      const now = basedOn.find(({ name }) => name === seen?.name)
      if (!isSame(now, seen) && (now ?? edited) !== undefined) {
        const change = now ? `changed elsewhere, and now runs: ${now.command}` : "deleted or renamed elsewhere"
        const message = `“${seen?.name}” has been ${change}\nNothing was saved. Do it again to go ahead.`
        seen = now
        throw new Error(message)
      }
      const commands = basedOn.toSpliced(now ? basedOn.indexOf(now) : basedOn.length, 1, ...(edited ? [edited] : []))
      const written = edited && { name: edited.name, formerName: now?.name }
      this.#list = await putCommands(this.#remote, { commands, basedOn, edited: written })
      this.render()
    }
    editCommand(original, {
      isTaken: (name) => name !== seen?.name && this.#list.commands.some((other) => other.name === name),
      save: replace,
      remove: async () => original !== undefined && (await this.#remove(original.name, () => replace(undefined))),
    })
  }

  async #remove(name: string, fromList: () => Promise<void>): Promise<boolean> {
    const view = this.#terminals.ofCommand(name)
    const running = mayRun(view) ? view : undefined
    const consequence = "It is still running. Deleting it also ends it, and closes its terminal."
    if (running && !(await ask(`Delete “${name}”?`, consequence, "End and delete"))) return false
    await fromList()
    if (running) await this.#terminals.end(running)
    return true
  }

  #leave(): void {
    if (narrow.matches) this.#setOpen(false)
    this.#terminals.selected?.terminal.focus()
  }

  #setOpen(open: boolean): void {
    this.#open = open
    if (!narrow.matches) remember("commands", open ? "open" : "closed")
    this.render()
  }
}
