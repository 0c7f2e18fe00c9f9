import type { Line, Output, Page, SearchResult } from "@ptyard/core"
import { cut, inPieces, replyLimits, searchGaps, withContext } from "@ptyard/core/internal"
import type { Body } from "./output.js"
import { bytesOf, fullRoom, type Room } from "./Room.js"
import { defuse } from "./text.js"
import { toolVoice } from "./voice.js"

/** A line after its number. A long one is cut round `focus`. */
const numbered = (line: Line, focus = 0, mark: "|" | "-" = "|"): string =>
  `${line.number}${mark} ${defuse(cut(line.text, replyLimits.line, focus))}`

const fill = (page: Page, room: Room, render: (line: Line) => string): Body => {
  const { dropped } = page
  if (page.lines.length === 0)
    return { lines: [page.total === 0 ? "[no output]" : `[no lines here: there are ${page.total}]`], dropped }
  const lines: Array<string> = []
  let left = room.length
  for (const line of page.lines) {
    const text = render(line)
    left -= bytesOf([text])
    if (left < 0) return { lines, dropped, nextOffset: line.number - 1 }
    lines.push(text)
  }
  return { lines, dropped, nextOffset: page.nextOffset }
}

/** As much of a page as fits in a reply. */
export const pageBody = (page: Page, room: Room = fullRoom): Body => {
  const body = fill(page, room, numbered)
  const wasCut = page.lines.slice(0, body.lines.length).some(({ text }) => text.length > replyLimits.line)
  return wasCut ? { ...body, lines: [...body.lines, `[${toolVoice.readUncut} shows cut lines in full]`] } : body
}

const continued = (line: string): Array<string> =>
  inPieces(line, replyLimits.line).map((piece, index, all) => (index < all.length - 1 ? `${piece}…[continues]` : piece))

/**
 * A page of raw output, split at newlines and wherever a line would be cut, so that paging reaches all of it. How many
 * lines went before the kept output is not known.
 */
export const rawBody = (output: Output, offset: number, limit: number, room: Room): Body => {
  const all = output.text.split(/\r?\n/).flatMap(continued)
  if (all.at(-1) === "") all.pop()
  const start = offset < 0 ? Math.max(0, all.length + offset) : offset
  const page = {
    lines: all.slice(start, start + limit).map((text, index) => ({ number: start + index + 1, text })),
    nextOffset: start + limit < all.length ? start + limit : undefined,
    total: all.length,
    dropped: 0,
  }
  const body = fill(page, room, ({ number, text }) => `${number}| ${defuse(text)}`)
  if (output.dropped === 0) return body
  const note = `[the first ${output.dropped} raw characters are no longer kept; numbers count from the rest]`
  return { ...body, lines: [note, ...body.lines] }
}

const searchNotes = (result: SearchResult, offset: number): Array<string> => {
  const gaps = searchGaps(result)
  if (gaps !== undefined) return [gaps]
  if (result.matches.length > 0) return []
  return [offset > 0 ? "[no more matches]" : "[no match]"]
}

/**
 * As many matches as fit in a reply, with their context, and no line twice. As in grep, a line that is only context has
 * `-` after its number. Context may hold a match of another page, which `alsoMatches` tells.
 */
export const searchBody = (
  result: SearchResult,
  offset: number,
  room: Room = fullRoom,
  alsoMatches: (line: Line) => boolean = () => false,
): Body => {
  const { matches, dropped } = result
  const starts = new Map(matches.map((match) => [match.number, match.start]))
  const lines: Array<string> = []
  let lastShown = 0
  let left = room.length
  let nextOffset = result.nextOffset
  const render = (group: Array<Line>): Array<string> =>
    group.map((line) =>
      numbered(line, starts.get(line.number), starts.has(line.number) || alsoMatches(line) ? "|" : "-"),
    )

  const overflows = (group: Array<Line>): boolean => group.length > room.lines || bytesOf(render(group)) > left

  for (const [index, match] of matches.entries()) {
    let context = Math.max(match.before.length, match.after.length)
    // The first match is always shown, with less context if need be, so that paging moves on.
    while (index === 0 && context > 0 && overflows(withContext(match, lastShown, context)))
      context = Math.floor(context / 2)
    const group = withContext(match, lastShown, context)
    const texts = render(group)
    left -= bytesOf(texts)
    if (left < 0 || (index > 0 && lines.length + texts.length > room.lines)) {
      // Counted from the end, the page after the last match starts at 0.
      nextOffset = (result.nextOffset ?? (offset < 0 ? 0 : offset + matches.length)) - (matches.length - index)
      break
    }
    lines.push(...texts)
    lastShown = group.at(-1)?.number ?? lastShown
  }
  return { lines: [...lines, ...searchNotes(result, offset)], dropped, nextOffset }
}
