/** The bounds of arguments and replies. Text is measured in UTF-16 units. */
export const toolLimits = {
  /** A whole reply, with the notices attached to it. */
  reply: 50_000,
  /** What is between a reply's tags. The rest is room for the tags, a reminder and a few notices. */
  body: 47_000,
  /** The body after a wait. */
  waitBody: 8_000,
  /** Lines kept from each end of a longer one. */
  firstLines: 10,
  lastLines: 30,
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
