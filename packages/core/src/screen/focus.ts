// Finds what gained the focus when input changed nothing but styles. One entry then took the look that another gave up,
// and the question is which of the two looks is the focus's.
import { type Highlight, highlightsOf, wordsOf } from "./highlights.js"
import type { Style, StyledRun, StyledScreen } from "./StyledScreen.js"

/** If more rows than this are restyled, it is a whole pane or the theme. */
const maxRestyledRows = 12

/** A piece of a row that has one style before, and one after. */
interface Piece {
  readonly text: string
  readonly before: Style
  readonly after: Style
}

/** A restyled entry: a row of a list, or one of the buttons in a row. */
interface Entry extends Highlight {
  readonly pieces: ReadonlyArray<Piece>
  /** How many entries that did not change look as this one does now. */
  readonly peers: number
}

const keyOf = ({ link: _, ...style }: Style): string => JSON.stringify(style)

const textOf = (runs: ReadonlyArray<{ readonly text: string }> = []): string => runs.map(({ text }) => text).join("")

const hasWords = ({ text }: { readonly text: string }): boolean => wordsOf(text) !== ""

const isRestyled = (piece: Piece): boolean => hasWords(piece) && keyOf(piece.before) !== keyOf(piece.after)

/** Two drawings of one text, cut wherever either changes its style. */
const piecesOf = (before: ReadonlyArray<StyledRun>, after: ReadonlyArray<StyledRun>): Array<Piece> => {
  const pieces: Array<Piece> = []
  let [index, used] = [0, 0]
  for (const run of after)
    for (let rest = run.text, old = before[index]; rest !== "" && old !== undefined; old = before[index]) {
      const text = rest.slice(0, old.text.length - used)
      pieces.push({ text, before: old.style, after: run.style })
      rest = rest.slice(text.length)
      used += text.length
      if (used === old.text.length) [index, used] = [index + 1, 0]
    }
  return pieces
}

/** Bright black, and the darker greys of the palette. */
const isGrey = (colour: Style["foreground"]): boolean =>
  colour === 8 || (typeof colour === "number" ? colour >= 232 && colour < 250 : /^#([0-9a].)\1\1$/.test(colour ?? ""))

/** How much a style draws the eye. */
const weightOf = ({ inverse, background, bold, underline, italic, foreground, dim }: Style): number =>
  4 * Number(inverse || background !== undefined) +
  2 * (Number(bold) + Number(underline) - Number(dim)) +
  Number(italic) +
  (foreground === undefined ? 0 : isGrey(foreground) ? -1 : 1)

/** 1 if an entry stands out more than it did, and -1 if less. */
const gainOf = ({ pieces }: Entry): number =>
  Math.sign(
    pieces.reduce((sum, { text, before, after }) => sum + text.length * (weightOf(after) - weightOf(before)), 0),
  )

/** A row's indentation and styles, which the entries of a list share. A question above the list has none. */
const lookOf = (runs: ReadonlyArray<StyledRun> = []): string | undefined => {
  const text = textOf(runs).trimEnd()
  if (/^$|[:?]$/.test(text)) return undefined
  return [text.search(/\S/), ...new Set(runs.filter(hasWords).map(({ style }) => keyOf(style)))].join()
}

/** Each restyled row as an entry. Its peers are in an unbroken series of rows with it. */
const rowEntries = (rows: ReadonlyArray<ReadonlyArray<Piece>>, restyled: Array<number>, after: StyledScreen) => {
  const looks = after.rows.map(lookOf)
  const [top, bottom] = [Math.min(...restyled), Math.max(...restyled)]
  return restyled.map((row): Entry => {
    const isPeer = (other: number) => !restyled.includes(other) && looks[other] && looks[other] === looks[row]
    let peers = looks.filter((_, other) => other > top && other < bottom && isPeer(other)).length * 2
    for (let above = top - 1; isPeer(above); above--) peers++
    for (let below = bottom + 1; isPeer(below); below++) peers++
    const all = rows[row] ?? []
    const pieces = all.slice(all.findIndex(isRestyled), all.findLastIndex(isRestyled) + 1)
    // A pointer or a box that changes colour stands for its row.
    const text = wordsOf(textOf(/[\p{L}\p{N}]/u.test(textOf(pieces)) ? pieces : all))
    return { row, text, pieces, peers }
  })
}

/** The entries of the only restyled row. Its pieces part where one gave up the look that the next took. */
const buttonEntries = (row: number, all: ReadonlyArray<Piece>): Array<Entry> => {
  const groups: Array<Array<Piece>> = []
  for (const piece of all.filter(isRestyled)) {
    const group = groups.at(-1)
    if (group === undefined || group.some(({ before }) => keyOf(before) === keyOf(piece.after))) groups.push([piece])
    else group.push(piece)
  }
  return groups.map((pieces) => {
    const [first, last] = [pieces[0] as Piece, pieces.at(-1) as Piece]
    const isPeer = (other: Piece) => !isRestyled(other) && /[\p{L}\p{N}][^:?]*$/u.test(other.text)
    const peers = all.filter((other) => isPeer(other) && keyOf(other.after) === keyOf(last.after))
    const text = wordsOf(textOf(all.slice(all.indexOf(first), all.indexOf(last) + 1)))
    return { row, text, pieces, peers: Math.min(1, peers.length) }
  })
}

/**
 * What has the focus now, if the two screens differ only in styles. `direction` is 1 after a key that moves on, such as
 * Down, and -1 after one that moves back.
 */
export const focusGained = (before: StyledScreen, after: StyledScreen, direction: number): Highlight | undefined => {
  if (after.rows.some((runs, row) => textOf(runs).trimEnd() !== textOf(before.rows[row]).trimEnd())) return undefined
  const rows = after.rows.map((runs, row) => piecesOf(before.rows[row] ?? [], runs))
  const restyled = rows.flatMap((pieces, row) => (pieces.some(isRestyled) ? row : []))
  const [first] = restyled
  if (first === undefined || restyled.length > maxRestyledRows) return undefined

  const old = highlightsOf(before)
  const byBackground = highlightsOf(after).find(
    ({ row, text }) => restyled.includes(row) && !old.some((one) => one.row === row && one.text === text),
  )
  if (byBackground !== undefined) return byBackground

  const entries = restyled.length > 1 ? rowEntries(rows, restyled, after) : buttonEntries(first, rows[first] ?? [])
  // The focus stands out, looks unlike the other entries, and moves with the key unless the list wraps round.
  const scores = entries.map(
    (entry, index) => 0.75 * gainOf(entry) - Math.min(3, entry.peers) + (direction * index) / (entries.length - 1 || 1),
  )
  const best = entries[scores.indexOf(Math.max(...scores))] as Entry
  const hasOnlyLost = entries.length === 1 && gainOf(best) < 0
  return hasOnlyLost ? undefined : { row: best.row, text: best.text }
}
