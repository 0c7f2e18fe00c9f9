import { arrange, find, fromTemplate, onSingleClick } from "./elements.js"
import { showState } from "./showState.js"
import type { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"

/** The tabs: to select, rename and close. */
export class TabStrip {
  readonly #terminals: Terminals
  readonly #tabs = new WeakMap<TerminalView, HTMLElement>()
  #revealed: TerminalView | undefined

  constructor(terminals: Terminals) {
    this.#terminals = terminals
    // Most mice have no sideways wheel.
    const strip = find("#tabs")
    strip.addEventListener("wheel", ({ deltaY }) => strip.scrollBy(deltaY, 0), { passive: true })
  }

  render(): void {
    const { views, selected } = this.#terminals
    const tabs = views.map((view) => {
      const tab = this.#tabOf(view)
      const { title } = view
      showState(tab, this.#terminals.shownState(view))
      find(".title", tab).textContent = title
      find(".icon", tab).ariaLabel = `Close ${title}`
      view.element.ariaLabel = title
      Object.assign(find("[role=tab]", tab), {
        title,
        ariaSelected: `${view === selected}`,
        tabIndex: view === selected ? 0 : -1,
      })
      return tab
    })
    arrange(find("#tabs"), tabs)
    if (selected !== undefined && selected !== this.#revealed)
      this.#tabOf(selected).scrollIntoView({ inline: "nearest" })
    this.#revealed = selected
  }

  focus(): void {
    const { selected } = this.#terminals
    find(selected ? "[role=tab][aria-selected=true]" : "#open-search").focus()
  }

  rename(view: TerminalView): void {
    const input = find<HTMLInputElement>("input", this.#tabOf(view))
    Object.assign(input, { value: view.title, hidden: false })
    input.focus()
    input.select()
  }

  #tabOf(view: TerminalView): HTMLElement {
    const tab = this.#tabs.get(view) ?? this.#create(view)
    this.#tabs.set(view, tab)
    return tab
  }

  #create(view: TerminalView): HTMLElement {
    const terminals = this.#terminals
    const tab = fromTemplate("tab")
    const button = find("[role=tab]", tab)
    const step = (by: number) => () => {
      terminals.selectNeighbour(by, false)
      this.focus()
    }
    const keys: Readonly<Record<string, () => void>> = {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      F2: () => this.rename(view),
      Delete: () => terminals.close(view),
    }
    button.setAttribute("aria-controls", view.element.id)
    button.addEventListener("click", () => terminals.select(view))
    button.addEventListener("dblclick", () => this.rename(view))
    button.addEventListener("auxclick", (event) => event.button === 1 && event.detail <= 1 && terminals.close(view))
    button.addEventListener("keydown", ({ key, repeat }) => !repeat && keys[key]?.())
    onSingleClick(".icon", () => terminals.close(view), tab)

    const input = find<HTMLInputElement>("input", tab)
    input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return
      event.preventDefault()
      if (event.key === "Escape") input.value = ""
      view.terminal.focus()
    })
    input.addEventListener("blur", () => {
      const title = input.value.trim()
      input.hidden = true
      if (title !== "" && title !== view.title) terminals.rename(view, title)
    })
    return tab
  }
}
