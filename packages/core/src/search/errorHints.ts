// Finds the few places in a long text that may be in an error's line. Every flood goes through this, and one regular
// expression for all the words would take half as long as the kernel takes to deliver the text.
import { decodeUtf8, encodeUtf8, encodeUtf8Into } from "../runtime.js"

/** Five letters of each word or phrase that `errorLines.ts` looks for, in either case. */
const fragments = "error|fatal|panic|xcept|cebac|itica|flict|ot ok|n fau|e dum|d ref|t fou|uch f|n den".split("|")

/** Signs that are too short for a fragment. Each starts with a character that `indexOf` can race to. */
const shortSigns = ["FAIL", "Failed to", "ERR!", "go:", "***", "E:", "E  ", "✗", "✘", "✖", "×"]

/** A fragment has three runs of three letters, so a look at every third such run meets one of them. */
const stride = 3

/** A text is read as bytes, this many units at a time. `charCodeAt` takes three times as long on a slice of a string. */
const pieceLength = 16_384
const margin = 4
const bytes = new Uint8Array(3 * pieceLength + 2 * margin)
const [piece, words] = [bytes.subarray(margin), new DataView(bytes.buffer)]

/** A hash of three bytes, which is the same in both cases. */
const runAt = (view: DataView, index: number): number =>
  Math.imul((view.getInt32(index, true) | 0x202020) << 8, 0x9e3779b1) >>> 17

const isInFragment = new Uint8Array(2 ** 15)
for (const view of fragments.map((letters) => new DataView(encodeUtf8(`${letters} `).buffer)))
  for (let index = 0; index < stride; index++) isInFragment[runAt(view, index)] = 1

/** The next run that is a fragment's, and has another beside it. One alone is common: `root ` has `ot `. */
const nextRun = (view: DataView, table: Uint8Array, from: number, end: number): number => {
  for (let index = from; index < end; index += stride)
    if (table[runAt(view, index)] === 1 && (table[runAt(view, index - 1)] === 1 || table[runAt(view, index + 1)] === 1))
      return index
  return -1
}

/** Many a log has "errors" in every line. */
const fragment = new RegExp(`^[^]{0,2}(?!errors)(?:${fragments.join("|")})`, "i")

/** Adds the places of the fragments in a piece that starts at `start`. */
const addFragments = (text: string, start: number, places: Array<number>): void => {
  const end = margin + encodeUtf8Into(text, piece).written
  bytes.fill(0, end, end + margin)
  let [counted, place] = [margin, start]
  const next = (from: number): number => nextRun(words, isInFragment, from, end - 2)
  for (let at = next(margin); at >= 0; at = next(at + stride)) {
    if (!fragment.test(String.fromCharCode(...bytes.subarray(at - 2, at + 6)))) continue
    place += end - margin === text.length ? at - counted : decodeUtf8(bytes.subarray(counted, at)).length
    counted = at
    places.push(place)
  }
}

/** The places, in order. A line with none of them does not look like an error. */
export const errorHintsIn = (text: string): Array<number> => {
  const places: Array<number> = []
  // The pieces overlap, so that none of the fragments is cut.
  for (let start = 0; start < text.length; start += pieceLength - 2 * margin)
    addFragments(text.slice(start, start + pieceLength), start, places)
  for (const sign of shortSigns)
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + sign.length)) places.push(at)
  return places.sort((one, other) => one - other)
}
