import { find } from "./elements.js"

const element = find("#toast")
let timer: ReturnType<typeof setTimeout> | undefined

export const messageOf = (problem: unknown): string => (problem instanceof Error ? problem.message : String(problem))

/** Tells the person about a problem, for a few seconds. */
export const toast = (problem: unknown): void => {
  element.textContent = messageOf(problem)
  element.hidden = false
  clearTimeout(timer)
  timer = setTimeout(() => element.toggleAttribute("hidden", true), 8_000)
}
