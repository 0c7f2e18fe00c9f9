import { setImmediate, stopwatch } from "@ptyard/core/internal"
import { rasterise } from "../png.js"
import { svgOf } from "../svg.js"
import { type Cast, readCast } from "./Cast.js"
import { gifOf } from "./gif.js"
import { htmlOf } from "./html.js"
import { checkFilmBytes, filmLimits, tooLarge } from "./limits.js"
import { ReelMaker } from "./ReelMaker.js"
import { addFrames, lastScreenOf } from "./replay.js"
import { recolouring } from "./theme.js"

const formats = ["gif", "png", "html"] as const

export interface FilmOptions {
  /** A `png` is of the last screen, and `html` is a player in one file. */
  readonly format: (typeof formats)[number]
  /** A longer pause is cut to this. By default the recording's `idle_time_limit`, or else 2 seconds. */
  readonly maxPauseMs?: number | undefined
  readonly speed?: number | undefined
  /** Hears how far the work is, from 0 to 1. */
  readonly onProgress?: ((share: number) => void) | undefined
  readonly signal?: AbortSignal | undefined
}

const defaultPauseMs = 2_000

/** The work lets the event loop turn this often, so that it can be interrupted. */
const sliceMs = 50

/** The recording as it is played: from its first output, with its pauses shortened. */
const paced = (cast: Cast, { maxPauseMs = cast.maxPauseMs ?? defaultPauseMs, speed = 1 }: FilmOptions): Cast => {
  let [recordedAt, at] = [cast.events[0]?.at ?? 0, 0]
  const events = cast.events.map((event) => {
    at += Math.min(event.at - recordedAt, maxPauseMs) / speed
    recordedAt = event.at
    return { ...event, at }
  })
  const minutes = Math.ceil(at / 60_000)
  if (minutes > filmLimits.minutes)
    throw tooLarge(
      `It plays for ${minutes} minutes with its pauses shortened, and a film may last ${filmLimits.minutes}. Speed it up, or render its last screen as a PNG.`,
    )
  return { ...cast, events }
}

const render = async (cast: Cast, options: FilmOptions): Promise<Uint8Array> => {
  const { format, onProgress, signal } = options
  let sliceEnd = 0
  const breathe = async (share: number): Promise<void> => {
    if (stopwatch() < sliceEnd) return
    onProgress?.(share)
    await new Promise<void>((resolve) => setImmediate(resolve))
    signal?.throwIfAborted()
    sliceEnd = stopwatch() + sliceMs
  }
  const finish = async <A>(work: Generator<number, A>, shareOfAll = 1): Promise<A> => {
    for (let step = work.next(); ; step = work.next())
      if (step.done) return step.value
      else await breathe(step.value * shareOfAll)
  }

  if (format === "png") {
    const screen = await finish(lastScreenOf(cast))
    return rasterise(svgOf({ ...screen, theme: recolouring(cast.theme)(screen.theme) }), (image) => image.asPng())
  }
  const maker = new ReelMaker(cast.title, cast.theme)
  await finish(addFrames(paced(cast, options), maker), format === "gif" ? 0.25 : 1)
  if (format === "gif") return gifOf(maker.reel, (share) => breathe(0.25 + 0.75 * share))
  const page = Buffer.from(htmlOf({ title: cast.title, reels: [maker.reel] }))
  checkFilmBytes(page.length)
  return page
}

/** Films of asciicast recordings, as `ptyard render` makes them. */
export const Film = {
  formats,
  limits: filmLimits,
  /** Reads the text of an asciicast v2 or v3 file. It throws an `InvalidArgumentError` or a `PictureError`. */
  read: readCast,
  /** The bytes of a film. It rejects with a `PictureError`. */
  render,
}
