import type { CommandState } from "./api.js"
import { find } from "./elements.js"

const names = { running: "Running", done: "Done", failed: "Failed", stopped: "Stopped", unknown: "" }

/** Gives a tab or a row its dot, and the words for it, since colour alone does not say how a command ended. */
export const showState = (element: HTMLElement, state: CommandState | undefined): void => {
  const { status, exitCode } = state ?? { status: "unknown", exitCode: null }
  const hasCode = status === "failed" && exitCode !== null
  element.dataset.state = state?.status ?? "idle"
  find(".dot", element).title = hasCode ? `Failed with code ${exitCode}` : names[status]
  find(".outcome", element).textContent = hasCode
    ? `failed ${exitCode}`
    : status === "done" || status === "failed"
      ? status
      : ""
}
