import { toolLimits } from "../limits.js"

/** How much a reply's body may hold. */
export interface Room {
  readonly length: number
  /** Notes of our own are not counted, and a screen is never shortened to it. */
  readonly lines: number
}

/** The room in a host that cuts a reply at this many characters or lines. */
export const roomWithin = (replyLength: number = toolLimits.reply, lines = Infinity): Room => ({
  length: replyLength - toolLimits.aroundBody,
  lines,
})

export const fullRoom: Room = roomWithin()
