import type { Size } from "@ptyard/core"
import { serverLimits } from "../limits.js"
import type { Writer } from "./Writers.js"

export const batching = {
  /** Typing, and the redraws that it causes, stay under `after` and are never held. */
  gather: { ms: 16, after: 4_096 },
  /** A trip through the stream costs far more than a frame does, so a flood goes several frames at a time. */
  maxLength: 16 * serverLimits.frameBytes,
}

/** Cuts text into frames. None ends in the first half of a surrogate pair, which UTF-8 could not carry. */
export const textFrames = (text: string): Array<string> => {
  const frames: Array<string> = []
  // A unit takes at most three bytes.
  const length = Math.floor(serverLimits.frameBytes / (Buffer.byteLength(text) === text.length ? 1 : 3))
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + length
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--
    frames.push(text.slice(start, end))
  }
  return frames
}

export const cursorFrame = (cursor: number, dropped: number): Uint8Array =>
  Buffer.from(`\0${JSON.stringify(dropped > 0 ? { cursor, dropped } : { cursor })}`)

export const snapshotFrame = (size: Size, truncated: boolean): Uint8Array =>
  Buffer.from(`\x01${JSON.stringify({ size, truncated })}`)

export const writerFrame = ({ name, received }: Writer): Uint8Array =>
  Buffer.from(`\x02${JSON.stringify({ writer: name, received })}`)
