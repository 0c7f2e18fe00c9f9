// Reads asciicast v2 and v3. Each is a header and then an event on each line, and v3 gives intervals in place of times.
import { type HexColour, InvalidArgumentError, limits, type Size } from "@ptyard/core"
import { tooLarge } from "./limits.js"
import { filmTheme, type ThemeColours } from "./theme.js"

/** Output or a resize, `at` so many milliseconds from the start. */
export type CastEvent = { readonly at: number } & ({ readonly output: string } | { readonly size: Size })

/** What a recording has that shows. Input, markers and the exit status are left out. */
export interface Cast {
  readonly title: string
  readonly size: Size
  readonly theme: ThemeColours
  /** The longest pause that its author wants played. */
  readonly maxPauseMs: number | undefined
  readonly events: ReadonlyArray<CastEvent>
  /** The line in which the file was cut off, if it was. */
  readonly cutAtLine: number | undefined
}

type Fields = Readonly<Record<string, unknown>>

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {})

const parsed = (line: string): unknown => {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}

const invalid = (message: string): InvalidArgumentError => new InvalidArgumentError({ field: "recording", message })

/** A recorder whose own terminal had no size writes 0, and programs then assume 80 by 24. */
const sizeOf = (cols: unknown, rows: unknown, line: number): Size => {
  if (![cols, rows].every((side) => Number.isInteger(side) && Number(side) >= 0))
    throw invalid(`Line ${line} must give the terminal's columns and rows as whole numbers.`)
  const size = { cols: Math.max(2, Number(cols) || 80), rows: Number(rows) || 24 }
  if (Math.max(size.cols, size.rows) > limits.size || size.cols * size.rows > limits.pictureCells)
    throw tooLarge(
      `Line ${line} makes the terminal ${cols}×${rows}. A film shows at most ${limits.pictureCells} cells, and ${limits.size} on a side. Record in a smaller terminal.`,
    )
  return size
}

const colourOf = (value: unknown): HexColour | undefined =>
  typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value) ? (value.toLowerCase() as HexColour) : undefined

/** A palette of 8 colours serves for the bright ones too. */
const themeOf = ({ fg, bg, palette }: Fields): ThemeColours => {
  const [foreground, background] = [colourOf(fg), colourOf(bg)]
  if (foreground === undefined || background === undefined) return filmTheme
  const given = typeof palette === "string" ? palette.split(":").map(colourOf) : []
  return { foreground, background, palette: filmTheme.palette.map((own, at) => given[at] ?? given[at - 8] ?? own) }
}

const notARecording = (text: string): InvalidArgumentError => {
  if (text.trim() === "") return invalid("It is empty: nothing was recorded.")
  const version = /^\s*\{\s*"version":\s*(\d+)/.exec(text)?.[1]
  if (version === "2" || version === "3") return invalid("Its header is cut off, or is not on one line.")
  return invalid(
    version === undefined
      ? 'It is not a recording: an asciicast begins with a line such as {"version": 2, …}. Make one with --record.'
      : `It is asciicast version ${version}, and only 2 and 3 can be read. Change it with asciinema convert.`,
  )
}

/** Each line that is neither blank nor a comment, with its number. */
function* linesOf(text: string): Generator<readonly [line: string, number: number, end: number]> {
  let number = 0
  for (const { 0: whole, index } of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const line = whole.trim()
    number++
    if (line !== "" && !line.startsWith("#")) yield [line, number, index + whole.length]
  }
}

const isEvent = (value: unknown): value is [seconds: number, code: string, data: unknown] =>
  Array.isArray(value) &&
  Number.isFinite(value[0]) &&
  typeof value[1] === "string" &&
  (typeof value[2] === "string" || !["o", "r"].includes(value[1]))

/** Throws an error whose message names the line at fault, and calls the recording "it". */
export const readCast = (text: string): Cast => {
  const lines = linesOf(text)
  const [first = "", headerLine = 1] = lines.next().value ?? []
  const header = fieldsOf(parsed(first))
  if (header.version !== 2 && header.version !== 3) throw notARecording(text.slice(0, 1_000))
  const term = header.version === 3 ? fieldsOf(header.term) : { ...header, cols: header.width, rows: header.height }
  const size = sizeOf(term.cols, term.rows, headerLine)

  const events: Array<CastEvent> = []
  let at = 0
  let cutAtLine: number | undefined
  for (const [line, number, end] of lines) {
    const event = parsed(line)
    // After a crash, a file system may have filled the rest of the file with NULs.
    if (event === undefined && /^[[\0]/.test(line) && !/[^\s\0]/.test(text.slice(end))) cutAtLine ??= number
    else if (!isEvent(event))
      throw invalid(`Line ${number} is not an event, such as [1.5, "o", "text"]. Mend that line, or delete it.`)
    else {
      const [seconds, code, data] = event
      at = Math.max(at, Math.min(seconds, limits.timeoutSeconds) * 1_000 + (header.version === 3 ? at : 0))
      if (code === "o") events.push({ at, output: String(data) })
      if (code !== "r") continue
      const [, cols, rows] = /^(\d+)x(\d+)$/.exec(String(data)) ?? []
      events.push({ at, size: sizeOf(Number(cols), Number(rows), number) })
    }
  }
  const { title, idle_time_limit: idle } = header
  return {
    title: typeof title === "string" ? title.slice(0, limits.label) : "",
    size,
    theme: themeOf(fieldsOf(term.theme)),
    maxPauseMs: typeof idle === "number" && idle > 0 ? idle * 1_000 : undefined,
    events,
    cutAtLine,
  }
}
