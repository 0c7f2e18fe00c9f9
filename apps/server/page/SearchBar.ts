import type { ISearchOptions } from "@xterm/addon-search"
import type { IDisposable } from "@xterm/xterm"
import { find, onClick } from "./elements.js"
import { cssVariable } from "./emulator.js"
import type { TerminalView } from "./TerminalView.js"

/** Finds text in one terminal's screen and scrollback. */
export class SearchBar {
  readonly #bar = find("#search")
  readonly #input = find<HTMLInputElement>("#search-text")
  readonly #count = find("#search-count")
  #view: TerminalView | undefined
  #results: IDisposable | undefined

  constructor() {
    this.#input.addEventListener("input", () => this.#find("findPrevious", true))
    this.#input.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter") this.#find(shiftKey ? "findNext" : "findPrevious")
    })
    this.#bar.addEventListener("keydown", ({ key }) => key === "Escape" && this.#leave())
    onClick("#search-previous", () => this.#find("findPrevious"))
    onClick("#search-next", () => this.#find("findNext"))
    onClick("#search-close", () => this.#leave())
  }

  open(view: TerminalView): void {
    this.#close()
    this.#view = view
    this.#results = view.search.onDidChangeResults(({ resultIndex, resultCount }) => {
      const count = resultIndex < 0 ? `${resultCount}+` : `${resultIndex + 1} of ${resultCount}`
      this.#count.textContent = this.#input.value === "" ? "" : resultCount === 0 ? "No match" : count
    })
    this.#bar.hidden = false
    this.#input.focus()
    this.#input.select()
    this.#find("findPrevious", true)
  }

  render(selected: TerminalView | undefined): void {
    if (selected !== this.#view) this.#close()
  }

  #find(direction: "findNext" | "findPrevious", incremental = false): void {
    const [match, active] = [cssVariable("match"), cssVariable("active-match")]
    const decorations: ISearchOptions["decorations"] = {
      matchBackground: match,
      matchOverviewRuler: match,
      activeMatchBorder: active,
      activeMatchColorOverviewRuler: active,
    }
    this.#view?.search[direction](this.#input.value, { incremental, decorations })
    const found = this.#view?.terminal.getSelectionPosition()
    if (found !== undefined) this.#view?.frame.reveal(found.start.y)
  }

  #leave(): void {
    this.#view?.terminal.focus()
    this.#close()
  }

  #close(): void {
    this.#results?.dispose()
    this.#view?.search.clearDecorations()
    this.#view = undefined
    this.#bar.hidden = true
  }
}
