// `ptyard read`: the lines so far, and with `follow` each later one once the cursor has left it.
import { type Line, limits, type SessionInfo } from "@ptyard/core"
import { type Shown, searchGaps, withContext } from "@ptyard/core/internal"
import { type Daemon, isGone } from "./Daemon.js"
import { allOutput, missingFrom, print, printsNoLines, show } from "./print.js"

export interface Reading {
  readonly command?: number | "last" | undefined
  readonly pattern?: string | undefined
  readonly ignoreCase?: boolean | undefined
  readonly context?: number | undefined
  readonly tail?: number | undefined
  readonly follow?: boolean | undefined
  readonly numbers?: boolean | undefined
}

type Item = Line | Exclude<Shown, string>

/** Gives what is to be printed of the lines before an offset. Each call goes on where the last one ended. */
type Reader = (end: number) => AsyncIterable<ReadonlyArray<Item>>

/** Few enough that a page holds no other terminal up. */
const pageLines = 2_000

/** A flood is read a few times a second, and a single line at once. */
const gather = { ms: 50 }

const linesFrom = (daemon: Daemon, terminal: SessionInfo, first: number, command: number | undefined): Reader => {
  let offset = first
  return async function* (end) {
    while (offset < end) {
      const page = await daemon.call(terminal, "lines", { command, offset, limit: Math.min(pageLines, end - offset) })
      const lines = page.lines.filter(({ number }) => number <= end)
      if (page.dropped > 0) yield [{ note: `[lines ${offset + 1}-${offset + page.dropped} are no longer kept]` }]
      offset = lines.at(-1)?.number ?? end
      yield lines
    }
  }
}

interface Searching extends Reading {
  readonly pattern: string
  readonly command: number | undefined
}

/** With `tail`, the first search starts that many matches from the end. */
const matchesOf = (daemon: Daemon, terminal: SessionInfo, first: number, reading: Searching): Reader => {
  const { pattern, ignoreCase, context = 0, command, tail } = reading
  let [from, lastShown, offset] = [first, first, tail === undefined ? 0 : -Math.min(tail + 1, limits.pageLines)]
  return async function* (end) {
    for (let isLast = false; !isLast; offset = 0) {
      const found = await daemon.call(terminal, "search", {
        pattern,
        ignoreCase,
        context,
        command,
        from,
        offset,
        limit: pageLines,
      })
      const matches = found.matches.filter((match) => match.number <= end)
      const gaps = searchGaps({ ...found, stoppedAt: undefined })
      if (gaps !== undefined) yield [{ note: gaps }]
      yield matches.flatMap((match) => {
        const lines = withContext(match, lastShown).filter(({ number }) => number <= end)
        lastShown = lines.at(-1)?.number ?? lastShown
        return lines
      })
      const searched = found.nextOffset === undefined ? (found.stoppedAt ?? Infinity) - 1 : found.matches.at(-1)?.number
      isLast = searched === undefined || searched >= end
      // A match near the end is found again by the next search, which then has the rest of its context.
      from = isLast ? Math.max(from, end - context) : (searched ?? end)
    }
  }
}

/** The last `count` lines, and every note. */
const lastOf = async (batches: ReturnType<Reader>, count: number): Promise<ReadonlyArray<Item>> => {
  let [notes, lines]: [Array<Item>, Array<Item>] = [[], []]
  for await (const batch of batches) {
    notes = [...notes, ...batch.filter((item) => "note" in item)]
    lines = [...lines, ...batch.filter((item) => !("note" in item))]
    lines = lines.slice(Math.max(0, lines.length - count))
  }
  return [...notes, ...lines]
}

export const printLines = async (daemon: Daemon, name: string, reading: Reading): Promise<void> => {
  const { command, pattern, tail, follow, numbers } = reading
  const terminal = await daemon.call(name, "info")
  const total = async () => (await daemon.call(terminal, "lines", { offset: -1 })).total
  const finished = async () => Math.min((await daemon.call(terminal, "position")).line, await total())

  const isPlain = pattern === undefined && tail === undefined && !numbers
  const output =
    command && (await daemon.call(terminal, "commandOutput", { command, maxLength: isPlain ? allOutput : 1 }))
  if (output && isPlain) return show(missingFrom(output)).then(() => print(output.text))
  const number = output ? output.command.number : undefined
  const textOf = (line: Line): string => (numbers ? `${line.number}:` : "") + line.text
  const printAll = (items: ReadonlyArray<Item>) => show(items.map((item) => ("note" in item ? item : textOf(item))))
  const { offset: first = 0, count } = output ? output.command.lines : {}
  const cursor = follow ? await daemon.call(terminal, "cursor") : undefined
  const [end, { modes }] = await Promise.all([
    count !== undefined ? first + count : follow ? finished() : total(),
    daemon.call(terminal, "screen"),
  ])
  const upTo =
    pattern === undefined
      ? linesFrom(daemon, terminal, Math.max(first, end - (tail ?? end)), number)
      : matchesOf(daemon, terminal, first, { ...reading, pattern, command: number })
  const printUpTo = async (last: number) => {
    for await (const batch of upTo(last)) await printAll(batch)
  }
  await (tail === undefined ? printUpTo(end) : printAll(await lastOf(upTo(end), tail)))
  if (modes.alternateScreen) await show([printsNoLines(name)])
  if (!follow) return
  try {
    for await (const pieces of daemon.follow(terminal, "stream", { cursor, mode: "lossy", gather }))
      if (pieces.length > 0) await printUpTo(await finished())
    await printUpTo(await total())
  } catch (error) {
    if (!isGone(error)) throw error
    await show([{ note: `[${name} was killed, and its last lines went with it]` }])
  }
}
