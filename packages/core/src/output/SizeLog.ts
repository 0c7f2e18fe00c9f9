import type { Size } from "../driver/PtyDriver.js"

/** The output from this cursor on was printed for this size. */
export interface SizeChange {
  readonly cursor: number
  readonly size: Size
}

/** Output from before the oldest change that is kept is taken to be for that one's size. */
const maxChanges = 256

/** The sizes that a terminal has had, without which its output cannot be drawn again. */
export class SizeLog {
  #changes: ReadonlyArray<SizeChange>

  constructor(first: Size) {
    this.#changes = [{ cursor: 0, size: first }]
  }

  /** Oldest first. */
  get changes(): ReadonlyArray<SizeChange> {
    return this.#changes
  }

  add(change: SizeChange): void {
    // Sizes from before the first output have left no trace.
    const earlier = change.cursor === 0 ? [] : this.#changes
    this.#changes = [...earlier.slice(1 - maxChanges), change]
  }

  /** The size for which the output at a cursor was printed. */
  at(cursor: number): Size {
    return ((this.#changes.findLast((change) => change.cursor <= cursor) ?? this.#changes[0]) as SizeChange).size
  }

  /** The output that starts at a cursor, with each later change of size at its place in it. */
  interleave(text: string, cursor: number): Array<string | Size> {
    const parts: Array<string | Size> = []
    let from = 0
    for (const change of this.#changes) {
      const index = change.cursor - cursor
      if (index <= 0 || index > text.length) continue
      parts.push(text.slice(from, index), change.size)
      from = index
    }
    return [...parts, text.slice(from)]
  }
}
