import { joinBytes } from "../runtime.js"

/** After a stroke that ends so, the next waits until the program prints something, for at most this long. */
export const reactionMs = {
  /** A key right after Escape would be read as Alt and that key. Node's readline waits 500 ms for one. */
  escape: 600,
  /** The press that starts a drag. nvim gives all the events of one read the place of the last. */
  grab: 600,
  /** Any other mouse event. It is short enough for a double click: ncurses allows 166 ms. */
  mouse: 100,
} as const

/** Bytes that go out together. */
export interface Stroke {
  readonly bytes: Uint8Array
  /** The same with each key in its classic form, if that differs. It tells Enter or Ctrl-C under any protocol. */
  readonly meaning?: Uint8Array
  /** `pause`: what follows must not seem part of the same burst. After the others, it waits for a reaction. */
  readonly ending?: keyof typeof reactionMs | "pause" | undefined
}

export const meaningOf = (strokes: ReadonlyArray<Stroke>): Uint8Array =>
  joinBytes(strokes.map(({ bytes, meaning }) => meaning ?? bytes))

/** Joins strokes into as few as their endings allow. */
export const gathered = (strokes: ReadonlyArray<Stroke>): Array<Stroke> => {
  const joined: Array<Stroke> = []
  let start = 0
  for (const [index, { ending }] of strokes.entries()) {
    if (ending === undefined && index < strokes.length - 1) continue
    const parts = strokes.slice(start, index + 1)
    joined.push({ bytes: joinBytes(parts.map(({ bytes }) => bytes)), meaning: meaningOf(parts), ending })
    start = index + 1
  }
  return joined
}
