import { find, onClick, withText } from "./elements.js"

/** A shortcut without an action is the browser's own, and is only kept from the terminal. */
export type Shortcut = readonly [keys: string, help: string, action?: () => void]

const symbols: Readonly<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  "?": "/",
}

const keysOf = ({ ctrlKey, altKey, shiftKey, metaKey, key, code }: KeyboardEvent): string => {
  // The letter is that of the person's layout, unless a modifier has made it another character.
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : (symbols[key] ?? code.replace("Key", ""))
  return [metaKey && "Meta", ctrlKey && "Ctrl", altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+")
}

/** One list gives the keys their work and the help its rows. */
export const mountShortcuts = (given: ReadonlyArray<Shortcut>): void => {
  const dialog = find<HTMLDialogElement>("#shortcuts")
  const shortcuts: ReadonlyArray<Shortcut> = [...given, ["Alt+Shift+/", "Show this list", () => dialog.showModal()]]
  onClick("#open-shortcuts", () => dialog.showModal())
  onClick("#close-shortcuts", () => dialog.close())
  for (const [keys, help] of shortcuts) {
    const cell = document.createElement("dd")
    cell.append(...keys.split("+").map((key) => withText("kbd", key)))
    find("#shortcut-list").append(withText("dt", help), cell)
  }
  const intercept = (event: KeyboardEvent): void => {
    const shortcut = shortcuts.find(([keys]) => keys === keysOf(event))
    if (shortcut === undefined || document.querySelector("dialog[open]")) return
    const [, , action] = shortcut
    event.stopPropagation()
    if (action !== undefined) event.preventDefault()
    // A key that is held would otherwise close, or open, one terminal after another.
    if (!event.repeat) action?.()
  }
  addEventListener("keydown", intercept, { capture: true })
}
