import { type Colour, PictureError, type Style, type StyledScreen } from "@ptyard/core"
import type { DaemonRoute } from "@ptyard/server/internal"
import * as Effect from "effect/Effect"
import { bodyOf, type Requests } from "./requests.js"

const attributeCodes = { bold: 1, dim: 2, italic: 3, underline: 4, inverse: 7, hidden: 8, strike: 9 } as const

/** `base` is 30 for the text, and 40 for what is behind it. */
const colourCodes = (colour: Colour | undefined, base: number): ReadonlyArray<number> => {
  if (colour === undefined) return []
  if (typeof colour === "string") return [base + 8, 2, ...Buffer.from(colour.slice(1), "hex")]
  return colour < 8 ? [base + colour] : colour < 16 ? [base + 60 + colour - 8] : [base + 8, 5, colour]
}

const inStyle = (text: string, style: Style): string => {
  const codes = [
    ...Object.entries(attributeCodes).flatMap(([name, code]) => (style[name as keyof Style] ? [code] : [])),
    ...colourCodes(style.foreground, 30),
    ...colourCodes(style.background, 40),
  ]
  return codes.length === 0 ? text : `\x1b[${codes.join(";")}m${text}\x1b[0m`
}

/** Styles and nothing else: no move and no mode, so that it can be printed, or paged with `less -R`. */
const ansiOf = ({ rows }: StyledScreen): string =>
  rows
    .map((runs) => `${runs.map(({ text, style }) => inStyle(text, style)).join("")}\n`)
    .join("")
    .replace(/(?<=^|\n)\n+$/, "")

/** The code and the fonts for pictures are loaded on first use, and a daemon can outlive its own files. */
const filesAreGone = (): PictureError =>
  new PictureError({
    reason: "NotDrawn",
    message:
      "The daemon cannot draw this, since the ptyard that started it has been removed or upgraded. " +
      "Take --format ansi; or once you can spare its terminals, run ptyard daemon stop --force.",
  })

const isMissingFile = ({ cause }: PictureError): boolean =>
  /^(ENOENT|(ERR_)?MODULE_NOT_FOUND)$/.test((cause as NodeJS.ErrnoException | undefined)?.code ?? "")

/** `ptyard screen`, in a format other than text. */
export const screen: DaemonRoute = ({ requested }) =>
  Effect.gen(function* () {
    const { name, format } = yield* bodyOf("screen")
    const styled = yield* (yield* (yield* requested).owner.get(name)).styledScreen
    const reply = (data: string | Uint8Array): Requests["screen"]["reply"] => ({
      base64: Buffer.from(data).toString("base64"),
    })
    if (format === "ansi") return reply(ansiOf(styled))
    const { Picture } = yield* Effect.tryPromise({ try: () => import("@ptyard/pictures"), catch: filesAreGone })
    return reply(
      format === "svg" ? Picture.svg(styled) : yield* Effect.catchIf(Picture.png(styled), isMissingFile, filesAreGone),
    )
  })
