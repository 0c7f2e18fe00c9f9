// Finds what stands out on a screen by its background: a focused button, a selected entry, a status line.
import type { StyledRun, StyledScreen } from "./StyledScreen.js"

/** Text that stands out, on a row counted from 0. */
export interface Highlight {
  readonly row: number
  readonly text: string
}

/** Neighbouring cells of one background, from `start` to just before `end`. */
interface Patch {
  readonly paper: string
  readonly isInverse: boolean
  readonly text: string
  readonly start: number
  readonly end: number
}

const plainPaper = "background"

const paperOf = ({ style }: StyledRun): string =>
  String(style.inverse ? (style.foreground ?? "foreground") : (style.background ?? plainPaper))

const patchesOf = (runs: ReadonlyArray<StyledRun>): ReadonlyArray<Patch> => {
  const patches: Array<Patch> = []
  for (const run of runs) {
    const [paper, end] = [paperOf(run), run.column + run.width]
    const text = run.style.hidden ? " ".repeat(run.width) : run.text
    const last = patches.at(-1)
    if (last?.paper === paper) patches[patches.length - 1] = { ...last, text: last.text + text, end }
    else patches.push({ paper, isInverse: run.style.inverse, text, start: run.column, end })
  }
  return patches
}

/** The text without borders, shading and padding. */
export const wordsOf = (text: string): string => text.replace(/(?:[\s\u2500-\u259f]|_{3,})+/g, " ").trim()

const overlap = (one: Patch, other: Patch): number =>
  one.paper === other.paper ? Math.max(0, Math.min(one.end, other.end) - Math.max(one.start, other.start)) : 0

/** Whether a patch is one row of a panel or a list. A list's first entry is cut off from the rest by a selected second. */
const isInBlock = (patch: Patch, rows: ReadonlyArray<ReadonlyArray<Patch>>, row: number): boolean => {
  const width = patch.end - patch.start
  const touches = (others: ReadonlyArray<Patch> = []) =>
    2 * others.reduce((cells, other) => cells + overlap(patch, other), 0) >= width
  const repeats = (others: ReadonlyArray<Patch> = []) =>
    others.some(({ paper, start, end }) => paper === patch.paper && start === patch.start && end === patch.end)
  return touches(rows[row - 1]) || touches(rows[row + 1]) || repeats(rows[row - 2]) || repeats(rows[row + 2])
}

/** whiptail colours only the cell between a checkbox's brackets, which stands for the entry after it. */
const textOf = (patch: Patch, before: Patch | undefined, after: Patch | undefined): string =>
  patch.end - patch.start === 1 &&
  before !== undefined &&
  after !== undefined &&
  /^[[(].[\])]$/u.test(`${before.text.at(-1)}${patch.text}${after.text[0]}`)
    ? `${before.text.at(-1)}${patch.text}${after.text}`
    : patch.text

interface Candidate extends Patch, Highlight {
  readonly isBlock: boolean
}

/** What stands out on a row. dialog leaves plain blanks between the parts of one entry, so those parts are joined. */
const candidatesOn = (rows: ReadonlyArray<ReadonlyArray<Patch>>, row: number): Array<Candidate> => {
  const patches = rows[row] ?? []
  const found: Array<Candidate> = []
  for (const [index, patch] of patches.entries()) {
    if (patch.paper === plainPaper) continue
    const [before, after] = [patches[index - 1], patches[index + 1]]
    const text = wordsOf(textOf(patch, before, after))
    if (text === "") continue
    const isBlock = isInBlock(patch, rows, row)
    const isSelection = patch.isInverse && !/[\u2500-\u257f]/.test(patch.text)
    if (isBlock && !isSelection) continue
    const last = found.at(-1)
    if (last?.paper === patch.paper && last.end === before?.start && before.text.trim() === "")
      found[found.length - 1] = { ...last, text: `${last.text} ${text}`, end: patch.end }
    else found.push({ ...patch, row, text, isBlock })
  }
  return found
}

/** Most telling first: a lone row, then one at the cursor, then one away from the title and status rows, then a rare colour. */
export const highlightsOf = ({ rows, cursor, size }: StyledScreen): ReadonlyArray<Highlight> => {
  const patches = rows.map(patchesOf)
  const candidates = patches.flatMap((_, row) => candidatesOn(patches, row))
  const counts = new Map<string, number>()
  for (const { paper } of candidates) counts.set(paper, (counts.get(paper) ?? 0) + 1)
  const isAtCursor = ({ row, start, end }: Candidate) =>
    row === cursor.row && start <= cursor.column && cursor.column <= end
  const ranks: ReadonlyArray<(candidate: Candidate) => number> = [
    ({ isBlock }) => Number(isBlock),
    (candidate) => Number(!isAtCursor(candidate)),
    ({ row }) => Number(row === 0 || row >= size.rows - 2),
    ({ paper }) => counts.get(paper) ?? 0,
  ]
  return candidates
    .sort((one, other) => ranks.reduce((order, rank) => order || rank(one) - rank(other), 0))
    .map(({ row, text }) => ({ row, text }))
}
