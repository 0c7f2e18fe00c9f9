import { constants } from "node:fs"
import { access, stat, writeFile } from "node:fs/promises"
import { dirname, extname } from "node:path"
import { InvalidArgumentError, PictureError, type StyledScreen } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { checkPngSize, pngOf } from "./png.js"
import { svgOf } from "./svg.js"

/** The kinds of file that a picture can be. */
export type PictureFormat = "svg" | "png"

type SaveFailure = InvalidArgumentError | PictureError

const formatOf = (path: string): Effect.Effect<PictureFormat, InvalidArgumentError> => {
  const format = typeof path === "string" ? extname(path).slice(1).toLowerCase() : undefined
  const message = `A picture's file name must end in .png or .svg, and ${JSON.stringify(path)} does not.`
  return format === "svg" || format === "png"
    ? Effect.succeed(format)
    : Effect.fail(new InvalidArgumentError({ field: "path", message }))
}

const onFile = (path: string, act: () => Promise<void>): Effect.Effect<void, PictureError> =>
  Effect.tryPromise({
    try: act,
    catch: (cause) => {
      const message = `Cannot save a picture as ${path} (${(cause as Error).message}). Choose another file.`
      return new PictureError({ reason: "NotWritten", message, cause })
    },
  })

/** Rejects as writing the file would, and writes nothing. */
export const checkWritable = async (path: string): Promise<void> => {
  const existing = await stat(path).catch(() => undefined)
  if (existing?.isDirectory()) throw new Error("it is a directory")
  await access(existing === undefined ? `${dirname(path)}/` : path, constants.W_OK)
}

const check = (path: string, size: StyledScreen["size"]): Effect.Effect<void, SaveFailure> =>
  Effect.gen(function* () {
    if ((yield* formatOf(path)) === "png") yield* checkPngSize(size)
    yield* onFile(path, () => checkWritable(path))
  })

const save = (screen: StyledScreen, path: string): Effect.Effect<void, SaveFailure> =>
  Effect.gen(function* () {
    const picture = (yield* formatOf(path)) === "png" ? yield* pngOf(screen) : svgOf(screen)
    yield* onFile(path, () => writeFile(path, picture))
  })

/** Pictures of a session's `styledScreen`. A cell is 10 by 20 pixels, and the border is 10. */
export const Picture = {
  /** An SVG document, in which the screen's text is still text. */
  svg: svgOf,
  /** The bytes of a PNG file. The rasteriser and the font are loaded by the first call. */
  png: pngOf,
  /** Writes a `.png` or an `.svg` file, by the path's extension. It replaces a file of that name. */
  save,
  /** Fails as `save` would for a screen of this size, and writes nothing: for use before a long run. */
  check,
}
