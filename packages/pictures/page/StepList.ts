import type { Step } from "../src/film/Show.js"
import { duration, element } from "./elements.js"

const signs = { passed: "✓", failed: "✕", unfinished: "…" }

const fact = (name: string, value: string | undefined): Array<HTMLElement> =>
  value ? [element("dt", "", name), element("dd", "", value)] : []

/** A test's steps as a list to choose from, and all about the chosen one. */
export class StepList {
  readonly element = element("nav", "steps")
  readonly details = element("section", "details")
  readonly #buttons: ReadonlyArray<HTMLElement>
  chosen = -1

  /** With `hasSeveralPrograms`, each step says which one it was about. */
  constructor(
    private readonly steps: ReadonlyArray<Step>,
    hasSeveralPrograms: boolean,
    onChoose: (index: number) => void,
  ) {
    this.#buttons = steps.map(({ call, state, start, end, outcome, because, reel }, index) => {
      const sign = Object.assign(element("span", "sign", signs[state]), { role: "img", ariaLabel: state })
      const button = element(
        "button",
        `step ${state}`,
        sign,
        element("code", "", hasSeveralPrograms && reel !== undefined && element("b", "", String(reel + 1)), call),
        element("span", "time", duration(end - start)),
        element("span", "outcome", because !== undefined && element("i", "", because), outcome),
      )
      button.addEventListener("click", () => onChoose(index))
      return button
    })
    this.element.ariaLabel = "Steps"
    this.element.append(...this.#buttons)
  }

  mark(index: number): void {
    const [step, button] = [this.steps[index], this.#buttons[index]]
    if (index === this.chosen || step === undefined || button === undefined) return
    this.#buttons[this.chosen]?.removeAttribute("aria-current")
    this.chosen = index
    button.setAttribute("aria-current", "step")
    if (this.element.contains(document.activeElement)) button.focus({ preventScroll: true })
    const { scrollTop, clientHeight } = this.element
    const showsEnd = button.offsetTop + button.offsetHeight - clientHeight
    this.element.scrollTop = Math.min(Math.max(scrollTop, showsEnd), button.offsetTop)
    const { call, place, start, end, outcome, because, seen, detail } = step
    const facts = [
      ...fact("Result", outcome),
      ...fact("Because", seen === undefined ? because : `${because}: ${seen}`),
      ...fact("When", `at ${duration(start)}, for ${duration(end - start)}${place ? `, from ${place}` : ""}`),
    ]
    this.details.replaceChildren(
      element("h2", "", call),
      element("dl", "", ...facts),
      ...(detail ? [element("pre", "", detail)] : []),
    )
  }
}
