import { Canvas } from "./Canvas.js"
import { loadGifenc } from "./gifenc.js"
import { stampsFor } from "./glyphs.js"
import { checkFilmBytes } from "./limits.js"
import { Palette } from "./Palette.js"
import type { Look, Reel } from "./Show.js"

/** The last frame stays for this long before the film begins again. */
const lastFrameMs = 3_000

/** A GIF counts in hundredths of a second. Browsers play a delay below 2 as 10, and 16 bits hold no more than this. */
const delayMs = { step: 10, least: 20, most: 655_350 }

/** A frame stays in place, and the next is drawn over it. */
const keepInPlace = 1

/** Where a frame's left and top are in its bytes: after its control block, and the separator of its descriptor. */
const placeOffset = 9

const inSteps = (ms: number): number => Math.round(ms / delayMs.step) * delayMs.step

/** `onProgress` hears how far it is, from 0 to 1, and is awaited. */
export const gifOf = async (reel: Reel, onProgress: (share: number) => Promise<void>): Promise<Uint8Array> => {
  const { frames, looks } = reel
  const gifenc = await loadGifenc()
  const palette = new Palette(looks, looks[frames[0]?.blank ?? 0] as Look, gifenc)
  const canvas = new Canvas(reel, await stampsFor(reel, () => onProgress(0)), palette)
  const gif = gifenc.GIFEncoder()
  for (const [index, frame] of frames.entries()) {
    const { left, top, width, height, pixels } = canvas.draw(frame)
    const ms = inSteps(frames[index + 1]?.at ?? frame.at + lastFrameMs) - inSteps(frame.at)
    const start = gif.bytesView().length
    gif.writeFrame(pixels, width, height, {
      palette: index === 0 ? palette.colours : undefined,
      delay: Math.min(Math.max(ms, delayMs.least), delayMs.most),
      transparent: index > 0,
      transparentIndex: palette.transparent,
      dispose: keepInPlace,
    })
    // gifenc puts every frame in the corner, and has no option for another place.
    if (index > 0) gif.bytesView().set([left & 0xff, left >> 8, top & 0xff, top >> 8], start + placeOffset)
    checkFilmBytes(start)
    await onProgress((index + 1) / frames.length)
  }
  gif.finish()
  return gif.bytesView()
}
