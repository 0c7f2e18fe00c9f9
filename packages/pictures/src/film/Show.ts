// A film as plain data, from which the GIF is drawn and which the page plays. Times are in milliseconds.

/** A style with its colours worked out, as `#rrggbb`. */
export interface Look {
  readonly ink: `#${string}`
  readonly paper: `#${string}`
  readonly bold: boolean
  readonly italic: boolean
  readonly underline: boolean
  readonly strike: boolean
}

/** Characters that take a cell each, in one of the reel's `looks`. With `cells`, it is one wide or combined character. */
export type Piece = readonly [text: string, look: number, cells?: number]

export interface Frame {
  readonly at: number
  readonly cols: number
  /** Indexes into the reel's `rows`. */
  readonly rows: ReadonlyArray<number>
  /** The look of an empty cell, whose ink is the cursor's. */
  readonly blank: number
  readonly cursor?: readonly [row: number, column: number] | undefined
}

/** What one terminal showed. Each look and each row is stored once, however many frames have it. */
export interface Reel {
  readonly title: string
  readonly looks: ReadonlyArray<Look>
  readonly rows: ReadonlyArray<ReadonlyArray<Piece>>
  readonly frames: ReadonlyArray<Frame>
}

/** One call or matcher of a test. */
export interface Step {
  readonly call: string
  /** The test's file and line. */
  readonly place?: string | undefined
  readonly start: number
  readonly end: number
  readonly state: "passed" | "failed" | "unfinished"
  /** Its result, in a few words. */
  readonly outcome: string
  /** The name of the rule that ended its wait, and what that rule saw. */
  readonly because?: string | undefined
  readonly seen?: string | undefined
  /** What it gave, or its error. */
  readonly detail?: string | undefined
  /** Which terminal it was about, and that one's screen as it ended. */
  readonly reel?: number | undefined
  readonly frame?: Frame | undefined
}

/** What a page shows: one reel as a player, or a failed test as a trace. */
export interface Show {
  readonly title: string
  readonly reels: ReadonlyArray<Reel>
  readonly test?: { readonly file: string; readonly error: string; readonly steps: ReadonlyArray<Step> }
}
