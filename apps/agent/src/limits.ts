/** The bounds of arguments and replies. Text is measured in UTF-16 units. */
export const toolLimits = {
  /** A whole reply, with the notices attached to it. */
  reply: 50_000,
  /** The least that a host may ask for, which still holds the body after a wait. */
  shortestReply: 12_000,
  /** The part of a reply that is kept for its tags, a reminder and a few notices. */
  aroundBody: 3_000,
  /** The body after a wait. */
  waitBody: 8_000,
  /** Lines kept from each end of a longer one. */
  firstLines: 10,
  lastLines: 30,
  /** Lines that look like errors, kept from between those ends, and the length of each. */
  errorLines: 10,
  errorLine: 300,
  /** How long a row must have matched `untilScreen`. A watcher starts its next run well within this. */
  screenMs: 500,
  /** A screen loses a left margin of at least this many columns. */
  margin: 8,
  /** What `highlighted` names, and the length of each. */
  highlights: 8,
  highlight: 80,
  /** The places that an error lists for a text that the screen shows more than once. */
  places: 10,
  /** After a resize, a program has this long to begin redrawing itself, and as long again to finish. */
  redrawMs: 1_000,
  /** The time for going through a wait's lines, for errors or with a filter. */
  scanMs: 2_000,
  line: 2_000,
  readLines: 2_000,
  defaultReadLines: 500,
  waitMs: 600_000,
  defaultWaitMs: 30_000,
  /** A title, command line or last line, where a reply repeats it. */
  label: 200,
  noticeDescription: 100,
  error: 1_000,
} as const
