import type { SessionState } from "@ptyard/core"
import { find } from "./elements.js"

/** A state as the page shows it. `done` and `running` are a listed command's, and `unknown` is for want of the server. */
export interface ShownState extends Partial<Pick<SessionState, "exitCode" | "signal" | "ports">> {
  readonly is: SessionState["is"] | "done" | "running"
}

const sentences: Readonly<Record<ShownState["is"], string>> = {
  working: "Working",
  running: "Running",
  prompt: "At a prompt",
  waiting: "Waiting for input",
  question: "Asking a question",
  password: "Asking for a password",
  done: "Done",
  failed: "Failed",
  ended: "Ended",
  stopped: "Stopped by a signal",
  lost: "Lost",
  unknown: "Not known",
}

export const sentenceFor = ({ is, exitCode, signal }: ShownState): string => {
  if (is !== "failed" || (signal ?? exitCode) === undefined) return sentences[is]
  return signal === undefined ? `Failed with code ${exitCode}` : `Failed by ${signal}`
}

/** Gives a tab or a row its dot, and a word too, since colour alone does not say how it stands. */
export const showState = (element: HTMLElement, state: ShownState | undefined): void => {
  const cause = state?.is === "failed" ? (state.signal ?? state.exitCode) : undefined
  element.dataset.state = state?.is ?? "idle"
  find(".dot", element).title = state ? sentenceFor(state) : "Not yet run"
  find(".outcome", element).textContent = [state?.is, cause].join(" ").trim()
}
