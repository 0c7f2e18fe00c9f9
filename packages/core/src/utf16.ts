/** Whether cutting `text` at `index` would part a surrogate pair. Output never holds a lone surrogate. */
export const splitsPair = (text: string, index: number): boolean =>
  index < text.length && (text.charCodeAt(index) & 0xfc00) === 0xdc00

/** The longest start of `text` that fits in `length` units and ends on a whole character. */
export const head = (text: string, length: number): string =>
  text.slice(0, splitsPair(text, length) ? length - 1 : length)

/** Replaces each lone surrogate with U+FFFD. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\ufffd")

/** Splits text into pieces of at most `length` units, each of whole characters. The last is empty only if the text is. */
export const inPieces = (text: string, length: number): Array<string> => {
  const pieces: Array<string> = []
  let rest = text
  while (rest.length > length) {
    const piece = head(rest, length)
    pieces.push(piece)
    rest = rest.slice(piece.length)
  }
  pieces.push(rest)
  return pieces
}
