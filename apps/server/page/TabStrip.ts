import { arrange, find, fromTemplate, keepsFocusAway, onSingleClick, withText } from "./elements.js"
import { sentenceFor, showState } from "./showState.js"
import type { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"

const portsShown = 3

/** A server on `localhost` may listen on IPv6 alone, and only that name finds both. */
const linkTo = (port: number): HTMLElement =>
  Object.assign(withText("a", `:${port}`), {
    href: `http://${location.hostname.replace("127.0.0.1", "localhost")}:${port}/`,
    target: "_blank",
    rel: "noreferrer",
  })

const showPorts = (element: HTMLElement, ports: ReadonlyArray<number>): void => {
  if (element.title === ports.join(", ")) return
  const more = ports.length > portsShown ? [`+${ports.length - portsShown}`] : []
  element.title = ports.join(", ")
  element.replaceChildren(...ports.slice(0, portsShown).map(linkTo), ...more)
}

/** A phone has room for few tabs, and shows a row of dots for them all. */
const dotFor = ({ dataset }: HTMLElement): HTMLElement => {
  const dot = Object.assign(document.createElement("span"), { className: "dot" })
  dot.dataset.state = dataset.state
  return dot
}

/** The tabs: to select, rename and close. */
export class TabStrip {
  readonly #terminals: Terminals
  readonly #tabs = new WeakMap<TerminalView, HTMLElement>()
  #revealed: { readonly view?: TerminalView | undefined; readonly scrollWidth?: number } = {}

  constructor(terminals: Terminals) {
    this.#terminals = terminals
    // Most mice have no sideways wheel.
    const strip = find("#tabs")
    strip.addEventListener("wheel", ({ deltaY }) => strip.scrollBy(deltaY, 0), { passive: true })
    new ResizeObserver(() => this.#reveal()).observe(strip)
  }

  render(): void {
    const { views, selected } = this.#terminals
    const wasInSight = selected !== undefined && this.#isInSight(selected)
    const tabs = views.map((view) => {
      const tab = this.#tabOf(view)
      const { title } = view
      const state = this.#terminals.shownState(view)
      showState(tab, state)
      showPorts(find(".ports", tab), state.ports ?? [])
      find(".title", tab).textContent = title
      find(".icon", tab).ariaLabel = `Close ${title}`
      view.frame.element.ariaLabel = title
      Object.assign(find("[role=tab]", tab), {
        title: [...new Set([title, view.info.title, sentenceFor(state)])].join("\n"),
        ariaSelected: `${view === selected}`,
        tabIndex: view === selected ? 0 : -1,
      })
      return tab
    })
    arrange(find("#tabs"), tabs)
    find("#every-state").replaceChildren(...tabs.map(dotFor))
    // The strip grows as tabs come and their states are told, which can push the chosen one out of it.
    const { scrollWidth } = find("#tabs")
    if (selected !== this.#revealed.view || (scrollWidth !== this.#revealed.scrollWidth && wasInSight)) this.#reveal()
    this.#revealed = { view: selected, scrollWidth }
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

  #isInSight(view: TerminalView): boolean {
    const [tab, strip] = [this.#tabOf(view).getBoundingClientRect(), find("#tabs").getBoundingClientRect()]
    return tab.right > strip.left && tab.left < strip.right
  }

  #reveal(): void {
    const { selected } = this.#terminals
    if (selected !== undefined) this.#tabOf(selected).scrollIntoView({ inline: "nearest" })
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
    button.setAttribute("aria-controls", view.frame.element.id)
    button.addEventListener("click", () => terminals.select(view))
    button.addEventListener("dblclick", () => this.rename(view))
    button.addEventListener("auxclick", (event) => event.button === 1 && event.detail <= 1 && terminals.close(view))
    button.addEventListener("keydown", ({ key, repeat }) => !repeat && keys[key]?.())
    onSingleClick(".icon", () => terminals.close(view), tab)
    keepsFocusAway(find(".icon", tab))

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
