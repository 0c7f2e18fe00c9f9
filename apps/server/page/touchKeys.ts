// The keys that a phone's keyboard lacks.
import type { Terminal } from "@xterm/xterm"
import { find } from "./elements.js"

const control = find("#touch-ctrl")

/** Applies a pressed Ctrl to the next key, whichever it is, and lets it go. */
export const withLatchedControl = (text: string): string => {
  if (control.ariaPressed !== "true") return text
  control.ariaPressed = "false"
  if (/^[@-_a-z ]$/.test(text)) return String.fromCharCode(text.charCodeAt(0) & 0x1f)
  return text.replace(/^\x1b[[O]([A-DFH])$/, "\x1b[1;5$1")
}

const sequenceOf = (key: string, { modes }: Terminal): string =>
  ({ Escape: "\x1b", Tab: "\t" })[key] ?? `\x1b${modes.applicationCursorKeysMode ? "O" : "["}${key}`

export const mountTouchKeys = (current: () => Terminal | undefined): void => {
  for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
    // The focus stays in the terminal, or the keyboard would fold away.
    button.addEventListener("mousedown", (event) => event.preventDefault())
    button.addEventListener("click", () => {
      const terminal = current()
      if (button === control) control.ariaPressed = String(control.ariaPressed !== "true")
      else terminal?.input(sequenceOf(button.dataset.key ?? "", terminal))
    })
  }
}
