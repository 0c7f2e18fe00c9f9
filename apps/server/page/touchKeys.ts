// The keys that a phone's keyboard lacks.
import { keyNamed } from "@ptyard/core/internal"
import type { Terminal } from "@xterm/xterm"
import { textToPaste } from "./clipboard.js"
import { find, keepsFocusAway } from "./elements.js"
import type { Keyboard } from "./Keyboard.js"

const control = find("#touch-ctrl")

/** Lets go of Ctrl, and says whether it was pressed. */
export const releaseControl = (): boolean => {
  const wasPressed = control.ariaPressed === "true"
  control.ariaPressed = "false"
  return wasPressed
}

/** Applies a pressed Ctrl to the next text that is typed, if that is one key which takes it, and lets it go. */
export const withLatchedControl = (text: string, keyboard: Keyboard): string =>
  releaseControl() && /^[@-_a-z ]$/.test(text)
    ? keyboard.encode({ key: text.toLowerCase(), ctrl: true, alt: false, shift: false })
    : text

export const mountTouchKeys = (current: () => { terminal: Terminal; keyboard: Keyboard } | undefined): void => {
  for (const button of document.querySelectorAll<HTMLElement>("#touch-keys button")) {
    keepsFocusAway(button)
    button.addEventListener("click", async () => {
      const [view, key] = [current(), keyNamed(button.dataset.key ?? "")]
      const ctrl = releaseControl()
      if (button === control) control.ariaPressed = `${!ctrl}`
      else if (key !== undefined) view?.terminal.input(view.keyboard.encode({ key, ctrl, alt: false, shift: false }))
      else {
        const text = await textToPaste()
        if (text !== "") view?.terminal.paste(text)
      }
    })
  }
}
