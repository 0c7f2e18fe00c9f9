import { encodePress, KeyModes, type KeyPress, keyNamed, unshifted } from "@ptyard/core/internal"
import type { Terminal } from "@xterm/xterm"

const isMac = /Mac|iP/.test(navigator.platform)

/** Nothing for a key that is the system's or the emulator's own, or that is a part of typing one character. */
const pressOf = (event: KeyboardEvent): KeyPress | undefined => {
  const { ctrlKey: ctrl, altKey: alt, shiftKey: shift } = event
  const key = keyNamed(event.key)
  const isComposing = event.isComposing || event.keyCode === 229
  const scrollsOrPastes = shift && !ctrl && /^(Page|Insert)/.test(event.key)
  if (key === undefined || event.metaKey || isComposing || scrollsOrPastes) return undefined
  if (key !== event.key || key === " ") return { key, ctrl, alt, shift }
  if (event.getModifierState("AltGraph") || (isMac && alt)) return undefined
  // The character is that of the person's layout and Caps Lock, whichever keys were held to type it.
  const base = unshifted(event.key)
  return { key: base ?? key, ctrl, alt, shift: ctrl || alt ? shift : base !== undefined }
}

/** Sends keys by kitty's protocol or `modifyOtherKeys` once a program asks, as core does. xterm.js knows neither. */
export class Keyboard {
  readonly #terminal: Terminal
  readonly #modes: KeyModes

  constructor(terminal: Terminal) {
    const { parser, buffer } = terminal
    this.#terminal = terminal
    this.#modes = new KeyModes(
      {
        before: (id, see) =>
          parser.registerCsiHandler(id, (params) => {
            see(params.flat(), params.length)
            return false
          }),
        isAlternate: () => buffer.active.type === "alternate",
      },
      // The server answers queries.
      () => {},
    )
    parser.registerEscHandler({ final: "c" }, () => {
      this.#modes.reset()
      return false
    })
    terminal.attachCustomKeyEventHandler((event) => event.type !== "keydown" || !this.#take(event))
  }

  encode(press: KeyPress): string {
    const { kittyFlags: kittyKeys, modifyOtherKeys } = this.#modes
    const applicationCursorKeys = this.#terminal.modes.applicationCursorKeysMode
    return encodePress(press, { kittyKeys, modifyOtherKeys, applicationCursorKeys })
  }

  /** Plain text and Enter are left to xterm.js, which keeps them in order with what an input method composes. */
  #take(event: KeyboardEvent): boolean {
    const press = this.#modes.kittyFlags + this.#modes.modifyOtherKeys > 0 ? pressOf(event) : undefined
    const sequence = press && this.encode(press)
    if (!sequence?.includes("\x1b")) return false
    event.preventDefault()
    this.#terminal.input(sequence)
    return true
  }
}
