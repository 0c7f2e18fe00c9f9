// kitty's keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
import { characterOf, isControl, type KeyPress, modifierCode } from "./KeyPress.js"

const [disambiguate, reportEvents, reportAlternates, reportAll, reportText] = [1, 2, 4, 8, 16]

/** The text that a press types, if it types any. */
const textOf = ({ key, ...held }: KeyPress): string | undefined =>
  typeof key !== "string" || isControl(key) || held.ctrl || held.alt ? undefined : characterOf({ key, ...held })

/** A sequence's first parameter, and its last character. */
const identify = ({ key, ...held }: KeyPress, flags: number): readonly [code: string, final: string] => {
  // F3's letter would pass for a report of the cursor's position.
  if (typeof key !== "string") return key.final === "R" ? ["13", "~"] : [String(key.number), key.final]
  const shifted = characterOf({ key, ...held })
  const alternate = flags & reportAlternates && shifted !== key ? `:${shifted.codePointAt(0)}` : ""
  return [`${key.codePointAt(0)}${alternate}`, "u"]
}

const sequence = (press: KeyPress, flags: number, event: "press" | "release"): string => {
  const [code, final] = identify(press, flags)
  const modifiers = modifierCode(press)
  const state = event === "release" ? `${modifiers}:3` : modifiers > 1 ? modifiers : ""
  const text = event === "press" && flags & reportText ? textOf(press)?.codePointAt(0) : undefined
  const parameters = [code, state, text].join(";").replace(/;+$/, "")
  return `\x1b[${parameters === "1" && final !== "u" ? "" : parameters}${final}`
}

/** A press of a key, and its release if that is asked for. `classic` is what it sends without the protocol. */
export const kittyKey = (press: KeyPress, flags: number, classic: string): string => {
  const { key } = press
  // Enter, Tab and Backspace stay as they are, so that `reset` can be typed after a program died with the protocol on.
  const isKept = typeof key === "string" && isControl(key) && key !== "\x1b" && modifierCode(press) === 1
  if (isKept && !(flags & reportAll)) return classic
  const isSequence = flags & reportAll || (flags & disambiguate && textOf(press) === undefined)
  const release = flags & reportEvents ? sequence(press, flags, "release") : ""
  return (isSequence ? sequence(press, flags, "press") : classic) + release
}
