/** The bounds that hold under every preset. Text is measured in UTF-16 units. */
export const limits = {
  /** Columns or rows of a terminal. */
  size: 1_000,
  /** Characters of a session's name. */
  name: 80,
  /** A title or a description. */
  label: 4_096,
  /** Tags of one session. */
  tags: 32,
  /** Bytes of one argument or variable: Linux's MAX_ARG_STRLEN, less the NUL. */
  argumentBytes: 131_071,
  /** Bytes of a spawn's own arguments and variables together. */
  spawnBytes: 1_572_864,
  /** Seconds of a time limit: the longest delay that a JavaScript timer holds. */
  timeoutSeconds: 2_147_483,
  /** A longer line is split. */
  line: 65_536,
  /** An escape sequence, such as a title. The screen skips the rest of a longer one. */
  sequence: 8_192,
  /** Combining marks in one cell: Unicode's own bound for stream-safe text. */
  marks: 30,
  /** Mouse actions of one input, or notches of one scroll. */
  mouseActions: 1_000,
  /** Cells of a screen that is drawn as a PNG. */
  pictureCells: 40_000,
  /** Lines of one page, or matches of one search. */
  pageLines: 100_000,
  /** Text of one page, one search or one wait. */
  pageText: 4_194_304,
  /** Context lines on each side of a match. */
  contextLines: 100,
  /** Characters of a pattern. */
  pattern: 500,
  /** Lines of one input. */
  inputLines: 1_000,
  /** Commands that a session remembers. Of each one's text it keeps as much as of a title. */
  commands: 1_024,
  /** Raw output of one `run` that is kept for its exact text. Past it, the text has lost the blanks that ended its lines. */
  exactOutput: 8_388_608,
  /** Named read positions of one session. A wait with one more name is refused. */
  readPositions: 64,
  /** Events that one listener may fall behind by. */
  pendingEvents: 4_096,
} as const
