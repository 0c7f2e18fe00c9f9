import { limits, PictureError, type Size, type StyledScreen } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { svgOf } from "./svg.js"

/** What the rasteriser has drawn. `pixels` are red, green, blue and alpha. */
export interface Image {
  readonly width: number
  readonly pixels: Uint8Array
  asPng(): Uint8Array
}

type Rasteriser = <A>(svg: string, read: (image: Image) => A) => A

const loadRasteriser = async (): Promise<Rasteriser> => {
  const [{ initWasm, Resvg }, { readPictureFiles }] = await Promise.all([
    import("@resvg/resvg-wasm"),
    import("./pictureFiles.js"),
  ])
  const { wasm, fonts: fontBuffers } = readPictureFiles()
  // It can be started only once in a process, and the host may use it too.
  await initWasm(wasm).catch((error: Error) => {
    if (!error.message.startsWith("Already initialized")) throw error
  })
  return (svg, read) => {
    const renderer = new Resvg(svg, { font: { fontBuffers } })
    const image = renderer.render()
    try {
      return read(image)
    } finally {
      image.free()
      renderer.free()
    }
  }
}

let rasteriser: ReturnType<typeof loadRasteriser> | undefined

export const checkPngSize = ({ cols, rows }: Size): Effect.Effect<void, PictureError> => {
  const message = `A PNG shows at most ${limits.pictureCells} cells, and this screen has ${cols}×${rows}. Take an SVG, or make the terminal smaller.`
  return cols * rows <= limits.pictureCells ? Effect.void : new PictureError({ reason: "TooLarge", message })
}

/** Draws an SVG, and gives what `read` takes from the image. It rejects with a `PictureError`. */
export const rasterise = async <A>(svg: string, read: (image: Image) => A): Promise<A> => {
  try {
    rasteriser ??= loadRasteriser()
    return (await rasteriser)(svg, read)
  } catch (cause) {
    rasteriser = undefined
    const message = `Cannot draw a PNG (${(cause as Error).message}). It needs WebAssembly, which an SVG does not.`
    throw new PictureError({ reason: "NotDrawn", message, cause })
  }
}

export const pngOf = (screen: StyledScreen): Effect.Effect<Uint8Array, PictureError> =>
  Effect.andThen(
    checkPngSize(screen.size),
    Effect.tryPromise({
      try: () => rasterise(svgOf(screen), (image) => image.asPng()),
      catch: (error) => error as PictureError,
    }),
  )
