import { find } from "./elements.js"

const element = find("#toast")
const shownMs = { problem: 8_000, done: 2_500 }
let timer: ReturnType<typeof setTimeout> | undefined

export const messageOf = (problem: unknown): string => {
  if (!(problem instanceof Error)) return String(problem)
  return problem.name === "TimeoutError" ? "The server did not answer in time. Try again." : problem.message
}

/** Tells the person about a problem, or that something is done, for a few seconds. */
export const toast = (news: unknown, kind: keyof typeof shownMs = "problem"): void => {
  Object.assign(element, { textContent: messageOf(news), className: kind, hidden: false })
  clearTimeout(timer)
  timer = setTimeout(() => element.toggleAttribute("hidden", true), shownMs[kind])
}
