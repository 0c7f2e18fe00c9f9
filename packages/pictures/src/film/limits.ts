import { PictureError } from "@ptyard/core"

/** The bounds of a film. Its screen is bounded as a PNG's is, by core's `limits.pictureCells`. */
export const filmLimits = {
  /** MiB of a recording. */
  recording: 64,
  /** Minutes of a GIF or a player, once its pauses are shortened. */
  minutes: 30,
  /** MiB of a GIF or a player. */
  film: 100,
} as const

export const mebibyte = 2 ** 20

export const tooLarge = (message: string): PictureError => new PictureError({ reason: "TooLarge", message })

export const checkFilmBytes = (bytes: number): void => {
  if (bytes > filmLimits.film * mebibyte)
    throw tooLarge(`The film would be over ${filmLimits.film} MiB. Speed it up, or render its last screen as a PNG.`)
}
