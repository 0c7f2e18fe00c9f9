import * as Either from "effect/Either"
import { InvalidArgumentError } from "../errors.js"
import type { Key } from "./Input.js"

/** A key with no character. Its sequence ends with `final`, and has `number` first unless that is 1 and alone. */
export interface FunctionKey {
  readonly number: number
  readonly final: string
  /** When it takes `ESC O` in place of `ESC [`, with no modifier: always, or in application cursor mode. */
  readonly keypad?: "always" | "cursorMode"
}

/** A key and its modifiers, whichever way they were spelled. */
export interface KeyPress<Pressed = string | FunctionKey> {
  /** A character is the key's without Shift: `a` for `A`. Enter, Tab, Backspace and Escape have their controls. */
  readonly key: Pressed
  readonly ctrl: boolean
  readonly alt: boolean
  readonly shift: boolean
}

/** The parameter by which xterm and kitty both give modifiers. 1 is none. */
export const modifierCode = ({ shift, alt, ctrl }: KeyPress): number =>
  1 + (shift ? 1 : 0) + (alt ? 2 : 0) + (ctrl ? 4 : 0)

const [lowerSigns, upperSigns] = ["`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?']

const isOneCharacter = (text: string): boolean => /^.$/su.test(text)

/** What a key types on a US keyboard, by Shift alone. */
export const characterOf = ({ key, shift }: KeyPress<string>): string => {
  const shifted = upperSigns[lowerSigns.indexOf(key)] ?? key.toUpperCase()
  return shift && isOneCharacter(shifted) ? shifted : key
}

/** The key that types this character with Shift on a US keyboard, if one does. */
export const unshifted = (character: string): string | undefined => {
  const key = lowerSigns[upperSigns.indexOf(character)] ?? character.toLowerCase()
  return key !== character && isOneCharacter(key) ? key : undefined
}

export const isControl = (character: string): boolean => character < " " || character === "\x7f"

const cursorKey = (final: string): FunctionKey => ({ number: 1, final, keypad: "cursorMode" })
const keypadKey = (final: string): FunctionKey => ({ number: 1, final, keypad: "always" })
const numbered = (number: number): FunctionKey => ({ number, final: "~" })

const namedKeys: Readonly<Record<string, string | FunctionKey>> = {
  Enter: "\r",
  Tab: "\t",
  Backspace: "\x7f",
  Escape: "\x1b",
  Space: " ",
  Up: cursorKey("A"),
  Down: cursorKey("B"),
  Right: cursorKey("C"),
  Left: cursorKey("D"),
  Home: cursorKey("H"),
  End: cursorKey("F"),
  Insert: numbered(2),
  Delete: numbered(3),
  PageUp: numbered(5),
  PageDown: numbered(6),
}

const functionRow = [...[..."PQRS"].map(keypadKey), ...[15, 17, 18, 19, 20, 21, 23, 24].map(numbered)]

const byName = new Map([
  ...Object.entries(namedKeys).map(([name, key]) => [name.toLowerCase(), key] as const),
  ...functionRow.map((key, index) => [`f${index + 1}`, key] as const),
])

const canonicalName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^arrow(?=(up|down|left|right)$)/, "")
    .replace(/^return$/, "enter")
    .replace(/^esc$/, "escape")

/** A character, or a key such as `Enter` or `ArrowUp`. */
export const keyNamed = (name: string): KeyPress["key"] | undefined =>
  isOneCharacter(name) ? name : byName.get(canonicalName(name))

const modifierPrefix = /^(?:(ctrl|control|c)|(alt|meta|m)|shift|s)[+-](?=.)/is

const parse = (spelled: string): Key => {
  let key: Key = { name: spelled }
  for (let found = modifierPrefix.exec(key.name); found; found = modifierPrefix.exec(key.name))
    key = { ...key, name: key.name.slice(found[0].length), [found[1] ? "ctrl" : found[2] ? "alt" : "shift"]: true }
  return key
}

const unknownKey = (name: string): InvalidArgumentError =>
  new InvalidArgumentError({
    field: "keys",
    message:
      `Unknown key ${JSON.stringify(name.slice(0, 40))}. Use one character, or ` +
      `${Object.keys(namedKeys).join(", ")} or F1-F12, with any of Ctrl+, Alt+ and Shift+ before it.`,
  })

export const pressOf = (given: string | Key): Either.Either<KeyPress, InvalidArgumentError> => {
  const { name, ctrl = false, alt = false, shift = false } = typeof given === "string" ? parse(given) : given
  const key = keyNamed(name)
  if (key === undefined) return Either.left(unknownKey(name))
  const lower = name.toLowerCase()
  const isCapital = key === name && lower !== name && lower.toUpperCase() === name
  // People write Ctrl+C and mean no Shift.
  return Either.right(isCapital ? { key: lower, ctrl, alt, shift: shift || !ctrl } : { key, ctrl, alt, shift })
}
