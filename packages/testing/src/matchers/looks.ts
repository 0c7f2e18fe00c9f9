// Styles as a test writes and reads them: by the names of colours, and with only what matters.
import { type Colour, InvalidArgumentError, type Style } from "@ptyard/core"

const basic = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"] as const

/** The terminal's `default`, or one of its first 16 colours. What many libraries call grey is `brightBlack`. */
export type ColourName = "default" | (typeof basic)[number] | `bright${Capitalize<(typeof basic)[number]>}`

const names: ReadonlyArray<string> = [
  ...basic,
  ...basic.map((name) => `bright${name.charAt(0).toUpperCase()}${name.slice(1)}`),
]

const flags = ["bold", "dim", "italic", "underline", "inverse", "strike", "hidden"] as const

/** How a text must look. What is left out does not matter. */
export interface Look extends Partial<Pick<Style, (typeof flags)[number] | "link">> {
  /** A name, an index into the palette of 256, or `#rrggbb`. */
  readonly foreground?: ColourName | Colour
  readonly background?: ColourName | Colour
}

export const mistake = (field: string, problem: string): InvalidArgumentError =>
  new InvalidArgumentError({ field, message: `${field} ${problem}.` })

const nameOf = (colour: Colour | undefined): string =>
  typeof colour === "number" ? (names[colour] ?? String(colour)) : (colour ?? "default")

const checkColour = (field: string, given: unknown): string => {
  if (typeof given === "number" && Number.isInteger(given) && given >= 0 && given <= 255) return nameOf(given)
  if (typeof given === "string" && /^#[0-9a-f]{6}$/i.test(given)) return given.toLowerCase()
  if (typeof given === "string" && (given === "default" || names.includes(given))) return given
  throw mistake(field, `must be #rrggbb, a number from 0 to 255, or one of default, ${names.join(", ")}`)
}

const testOf = (field: string, wanted: unknown): ((style: Style) => boolean) => {
  if (field === "foreground" || field === "background") {
    const name = checkColour(field, wanted)
    return (style) => nameOf(style[field]) === name
  }
  if (field === "link") {
    if (typeof wanted !== "string") throw mistake(field, "must be a string")
    return (style) => style.link === wanted
  }
  const flag = flags.find((known) => known === field)
  if (flag === undefined)
    throw mistake(field, `is not an option. There are foreground, background, ${flags.join(", ")}, link and timeoutMs`)
  if (typeof wanted !== "boolean") throw mistake(field, "must be true or false")
  return (style) => style[flag] === wanted
}

/** Throws for a look that nothing could have, which under `not` would always pass. Hidden text fits only if asked for. */
export const compileLook = (look: Look): ((style: Style) => boolean) => {
  const given = Object.entries(look).filter(([, wanted]) => wanted !== undefined)
  const tests = Object.entries({ hidden: false, ...Object.fromEntries(given) }).map(([field, wanted]) =>
    testOf(field, wanted),
  )
  return (style) => tests.every((test) => test(style))
}

/** Such as `bold red on blue`. It is empty for plain text. */
export const describeStyle = (style: Style): string =>
  [
    ...flags.filter((flag) => style[flag]),
    ...(style.foreground === undefined ? [] : [nameOf(style.foreground)]),
    ...(style.background === undefined ? [] : [`on ${nameOf(style.background)}`]),
    ...(style.link === undefined ? [] : [`link ${style.link}`]),
  ].join(" ")
