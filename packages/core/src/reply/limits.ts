/** The bounds of what the tools and the commands show after a wait. Text is measured in UTF-16 units. */
export const replyLimits = {
  /** The lines of one reply. */
  body: 8_000,
  /** Lines kept from each end of a longer output. */
  firstLines: 10,
  lastLines: 30,
  /** Lines that look like errors, kept from between those ends, and the length of each. */
  errorLines: 10,
  errorLine: 300,
  /** A longer line is cut. */
  line: 2_000,
  /** How long a row must have matched a wait for the screen. A watcher starts its next run well within this. */
  screenMs: 500,
  /** A prompt, a command or other text of the terminal's that a note quotes. */
  quoted: 200,
  /** Earlier commands that a note names as failed. */
  failures: 5,
  /** Highlighted texts that a reply names. */
  highlights: 8,
} as const
