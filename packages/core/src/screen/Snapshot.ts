import type { Size } from "../driver/PtyDriver.js"

/** How much a snapshot holds. */
export interface SnapshotOptions {
  /** The most lines from before the screen to begin with. By default 1,000. */
  readonly scrollback?: number | undefined
  /** For a viewer that answers no query. If the screen is off, the one kept for snapshots answers from now on. */
  readonly answerQueries?: boolean | undefined
}

/** A terminal at one moment, for a viewer that comes late. */
export interface Snapshot {
  /** Escape sequences that redraw the terminal in a fresh one of this size. They hold no query. */
  readonly text: string
  readonly size: Size
  /** Where to go on with `stream`. It is never inside an escape sequence. */
  readonly cursor: number
  /** How many earlier lines are left out. At least 1 if they were gone before a screen could count them. */
  readonly dropped: number
}
