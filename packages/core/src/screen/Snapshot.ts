import * as Schema from "effect/Schema"
import { Size } from "../info/SessionInfo.js"
import { limits } from "../limits.js"
import { flag, type OptionsOf, wholeNumber } from "../validate.js"

export const snapshotOptions = {
  /** The most lines from before the screen to begin with. By default 1,000. */
  scrollback: wholeNumber(0, limits.pageLines),
  /** For a viewer that answers no query. If the screen is off, the one kept for snapshots answers from now on. */
  answerQueries: flag,
}

/** How much a snapshot holds. */
export interface SnapshotOptions extends OptionsOf<typeof snapshotOptions> {}

export const Snapshot = Schema.Struct({
  /** Escape sequences that redraw the terminal in a fresh one of this size. They hold no query. */
  text: Schema.String,
  size: Size,
  /** Where to go on with `stream`. It is never inside an escape sequence. */
  cursor: Schema.Number,
  /** How many earlier lines are left out. At least 1 if they were gone before a screen could count them. */
  dropped: Schema.Number,
}).annotations({ identifier: "Snapshot" })

/** A terminal at one moment, for a viewer that comes late. */
export interface Snapshot extends Schema.Schema.Type<typeof Snapshot> {}
