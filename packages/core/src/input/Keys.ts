import * as Either from "effect/Either"
import { InvalidArgumentError } from "../errors.js"
import type { ScreenModes } from "../screen/ScreenView.js"
import { Replaceable } from "../service.js"
import type { Key } from "./Input.js"

type Modifiers = Omit<Key, "name">
type Encoder = (modifiers: Modifiers, modes: ScreenModes) => string

/** The parameter by which xterm and CSI-u both give modifiers. 1 is none. */
const modifierCode = ({ shift, alt, ctrl }: Modifiers): number => 1 + (shift ? 1 : 0) + (alt ? 2 : 0) + (ctrl ? 4 : 0)

const lettered =
  (final: string, introducer: (modes: ScreenModes) => string): Encoder =>
  (modifiers, modes) =>
    modifierCode(modifiers) === 1 ? `\x1b${introducer(modes)}${final}` : `\x1b[1;${modifierCode(modifiers)}${final}`

const cursorKey = (final: string): Encoder => lettered(final, (modes) => (modes.applicationCursorKeys ? "O" : "["))

const keypadKey = (final: string): Encoder => lettered(final, () => "O")

const numbered =
  (number: number): Encoder =>
  (modifiers) =>
    modifierCode(modifiers) === 1 ? `\x1b[${number}~` : `\x1b[${number};${modifierCode(modifiers)}~`

/** A key that sends a character. Alt puts Escape before its classic form; with no such form, it takes CSI-u. */
const classic =
  (plain: string, forms: { readonly ctrl?: string | undefined; readonly shift?: string | undefined } = {}): Encoder =>
  (modifiers) => {
    const { ctrl, shift, alt } = modifiers
    const form = ctrl && shift ? undefined : ctrl ? forms.ctrl : shift ? forms.shift : plain
    if (form === undefined) return `\x1b[${plain.toLowerCase().codePointAt(0)};${modifierCode(modifiers)}u`
    return alt ? `\x1b${form}` : form
  }

const controlCodes: Readonly<Record<string, number>> = {
  " ": 0,
  2: 0,
  3: 27,
  4: 28,
  5: 29,
  6: 30,
  7: 31,
  "/": 31,
  8: 127,
  "?": 127,
}

const character = (key: string): Encoder => {
  const control = /^[@-_a-z]$/.test(key) ? key.charCodeAt(0) & 0x1f : controlCodes[key]
  const hasCase = key.toUpperCase() !== key.toLowerCase()
  return classic(key, {
    ctrl: control === undefined ? undefined : String.fromCharCode(control),
    shift: hasCase || key === " " ? key.toUpperCase() : undefined,
  })
}

const namedKeys: Readonly<Record<string, Encoder>> = {
  Enter: classic("\r"),
  Tab: classic("\t", { shift: "\x1b[Z" }),
  Backspace: classic("\x7f", { ctrl: "\b" }),
  Escape: classic("\x1b"),
  Space: character(" "),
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
  ...Object.fromEntries(
    [...[..."PQRS"].map(keypadKey), ...[15, 17, 18, 19, 20, 21, 23, 24].map(numbered)].map((key, index) => [
      `F${index + 1}`,
      key,
    ]),
  ),
}

const byName = new Map(Object.entries(namedKeys).map(([name, encoder]) => [name.toLowerCase(), encoder]))

const canonicalName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^arrow(?=(up|down|left|right)$)/, "")
    .replace(/^return$/, "enter")
    .replace(/^esc$/, "escape")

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
      `${Object.keys(namedKeys)
        .filter((known) => !/^F\d/.test(known))
        .join(", ")} or F1-F12, with any of Ctrl+, Alt+ and Shift+ before it.`,
  })

const encode = (given: string | Key, modes: ScreenModes): Either.Either<string, InvalidArgumentError> => {
  const key = typeof given === "string" ? parse(given) : given
  const encoder = /^.$/su.test(key.name) ? character(key.name) : byName.get(canonicalName(key.name))
  return encoder === undefined ? Either.left(unknownKey(key.name)) : Either.right(encoder(key, modes))
}

/** Encodes a key. The default does so as xterm does, and with CSI-u where xterm has no form for the combination. */
export class Keys extends Replaceable<
  Keys,
  { encode(key: string | Key, modes: ScreenModes): Either.Either<string, InvalidArgumentError> }
>()("ptyard/Keys", { encode }) {}
