import { characterOf, type FunctionKey, isControl, type KeyPress, modifierCode } from "./KeyPress.js"

/** What Ctrl makes of the characters that are outside `@` to `~`. */
const controlCodes: Readonly<Record<string, number>> = {
  " ": 0,
  2: 0,
  3: 27,
  4: 28,
  5: 29,
  6: 30,
  7: 31,
  "/": 31,
  "-": 31,
  8: 127,
  "?": 127,
  "\x7f": 8,
}

/** What the key has always sent, Alt aside. A combination that would pass for another, as Shift+Enter would, has none. */
const classicForm = (press: KeyPress<string>): string | undefined => {
  const { key, ctrl, shift } = press
  const character = characterOf(press)
  if (!ctrl) return shift && key === "\t" ? "\x1b[Z" : shift && key === "\r" ? undefined : character
  if (shift && /^[a-z \x7f]$/.test(key)) return undefined
  const code = /^[@-~]$/.test(character) ? character.charCodeAt(0) & 0x1f : controlCodes[character]
  return code === undefined ? undefined : String.fromCharCode(code)
}

const characterKey = (press: KeyPress<string>, modifyOtherKeys: number): string => {
  const { key, ctrl, alt, shift } = press
  const isModified = ctrl || alt || (shift && key !== "\t" && (key === " " || isControl(key)))
  const classic = modifyOtherKeys === 2 && isModified ? undefined : classicForm(press)
  if (classic !== undefined) return alt ? `\x1b${classic}` : classic
  return modifyOtherKeys > 0
    ? `\x1b[27;${modifierCode(press)};${characterOf(press).codePointAt(0)}~`
    : `\x1b[${key.codePointAt(0)};${modifierCode(press)}u`
}

const functionKey = ({ number, final, keypad }: FunctionKey, modifiers: number, isCursorMode: boolean): string => {
  if (modifiers > 1) return `\x1b[${number};${modifiers}${final}`
  if (keypad === undefined) return `\x1b[${number}${final}`
  return `\x1b${keypad === "always" || isCursorMode ? "O" : "["}${final}`
}

/** A key as xterm sends it, at a level of `modifyOtherKeys`. At 0, a combination with no form there takes CSI-u. */
export const xtermKey = ({ key, ...held }: KeyPress, isCursorMode: boolean, modifyOtherKeys: number): string =>
  typeof key === "string"
    ? characterKey({ key, ...held }, modifyOtherKeys)
    : functionKey(key, modifierCode({ key, ...held }), isCursorMode)
