import { toolLimits } from "../limits.js"

/** How much a reply's body may hold. */
export interface Room {
  /** In bytes of UTF-8. */
  readonly length: number
  /** Notes of our own are not counted, and a screen is never shortened to it. */
  readonly lines: number
}

/** The room in a host that cuts a reply at this many bytes or lines. */
export const roomWithin = (replyLength: number = toolLimits.reply, lines = Infinity): Room => ({
  length: replyLength - toolLimits.aroundBody,
  lines,
})

export const fullRoom: Room = roomWithin()

/** Hosts measure in UTF-8 when they cut a reply, and a page that lost its middle would make `next_offset` skip lines. */
export const bytesOf = (lines: ReadonlyArray<string>): number =>
  lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0)
