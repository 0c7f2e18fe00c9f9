// Finds the few places in a long text that may be in an error's line. Every flood goes through this, and one regular
// expression for all the words would take half as long as the kernel takes to deliver the text.

/** Five letters of each word or phrase that `errorLines.ts` looks for, in either case. */
const fragments = "error|fatal|panic|xcept|cebac|itica|flict|ot ok|n fau|e dum|d ref|t fou|uch f|n den".split("|")

/** Signs that are too short for a fragment. Each starts with a character that `indexOf` can race to. */
const shortSigns = ["FAIL", "Failed to", "ERR!", "go:", "***", "E:", "E  ", "✗", "✘", "✖", "×"]

/** A fragment has three runs of three letters, so a look at every third such run meets one of them. */
const stride = 3

/** Five bits of each letter, which are the same in both cases. */
const runAt = (text: string, index: number): number =>
  ((text.charCodeAt(index) & 31) << 10) | ((text.charCodeAt(index + 1) & 31) << 5) | (text.charCodeAt(index + 2) & 31)

const isInFragment = new Uint8Array(2 ** 15)
for (const fragment of fragments) for (let index = 0; index < stride; index++) isInFragment[runAt(fragment, index)] = 1

const nextRun = (text: string, from: number): number => {
  for (let index = from, end = text.length - 2; index < end; index += stride)
    if (isInFragment[runAt(text, index)] === 1) return index
  return -1
}

/** Many a log has "errors" in every line. */
const fragment = new RegExp(`(?!errors)(?:${fragments.join("|")})`, "i")

/** The places, in order. A line with none of them does not look like an error. */
export const errorHintsIn = (text: string): Array<number> => {
  const places: Array<number> = []
  for (let at = nextRun(text, 0); at >= 0; at = nextRun(text, at + stride))
    if (fragment.test(text.slice(Math.max(0, at - 2), at + 6))) places.push(at)
  for (const sign of shortSigns)
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + sign.length)) places.push(at)
  return places.sort((one, other) => one - other)
}
