/** The bounds of arguments and replies, beside core's `replyLimits`. Text is measured in UTF-16 units. */
export const toolLimits = {
  /** Bytes of a whole reply, with its notices. Codex cuts one at 40,000 bytes, and Gemini CLI at as many characters. */
  reply: 39_000,
  longestReply: 50_000,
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
  /** A notice of matches: its lines, the time for more to follow the first, and the pause before the next notice. */
  matches: { lines: 10, gatherMs: 300, leastPauseMs: 2_000, mostPauseMs: 60_000 },
  error: 1_000,
} as const
