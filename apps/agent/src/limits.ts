/** The bounds of arguments and replies, beside core's `replyLimits`. Text is measured in UTF-16 units. */
export const toolLimits = {
  /** A whole reply, with the notices attached to it. */
  reply: 50_000,
  /** The least that a host may ask for, which still holds the body after a wait. */
  shortestReply: 12_000,
  /** The part of a reply that is kept for its tags, a reminder and a few notices. */
  aroundBody: 3_000,
  /** A screen loses a left margin of at least this many columns. */
  margin: 8,
  /** Each text that `highlighted` names. */
  highlight: 80,
  /** After a resize, a program has this long to begin redrawing itself, and as long again to finish. */
  redrawMs: 1_000,
  readLines: 2_000,
  defaultReadLines: 500,
  waitMs: 600_000,
  defaultWaitMs: 30_000,
  /** A title, command line or last line, where a reply repeats it. */
  label: 200,
  noticeDescription: 100,
  error: 1_000,
} as const
