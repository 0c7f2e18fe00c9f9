import { setImmediate as nextTurn } from "node:timers/promises"
import { type Line, type Pattern, Search, type Session } from "@ptyard/core"
import { type DaemonRoute, streamed } from "@ptyard/server/internal"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Shown } from "../named/print.js"
import { bodyOf } from "./requests.js"

type Item = Line | Exclude<Shown, string>

/** Few enough that testing them holds no other terminal up. */
const pageLines = 1_000

/** A flood is read a few times a second, and a single line at once. */
const gather = { ms: 50 }

/** Reads a session's lines in order, each once, however many times it is asked. */
const readerOf = (session: Session, first: number) => {
  let offset = first
  const pageBefore = (end: number) =>
    Effect.gen(function* () {
      if (offset >= end) return yield* Effect.fail(Option.none())
      yield* Effect.promise(() => nextTurn())
      const page = yield* Effect.asSomeError(session.lines({ offset, limit: Math.min(pageLines, end - offset) }))
      const gone =
        page.dropped > 0 ? [{ note: `[lines ${offset + 1}-${offset + page.dropped} are no longer kept]` }] : []
      const lines = page.lines.filter(({ number }) => number <= end)
      offset = lines.at(-1)?.number ?? end
      return Chunk.unsafeFromArray<Item>([...gone, ...lines])
    })
  return (end: number) => Stream.repeatEffectChunkOption(pageBefore(end))
}

/** Lets through the lines that match, and those around them, as grep does. */
const matching = (pattern: Pattern, context: number): ((item: Item) => ReadonlyArray<Item>) => {
  const before: Array<Line> = []
  let after = 0
  return (item) => {
    if ("note" in item) return [item]
    if (item.text.length > pattern.maxLine)
      return [{ note: `[line ${item.number} is too long to test with this pattern]` }]
    if (pattern.test(item.text)) {
      after = context
      return [...before.splice(0), item]
    }
    if (after-- > 0) return [item]
    if (before.push(item) > context) before.shift()
    return []
  }
}

/** `ptyard read`: the lines so far, and with `follow` each later one once the cursor has left it. */
export const read: DaemonRoute = ({ requested }) =>
  Effect.gen(function* () {
    const { name, pattern, ignoreCase = false, context = 0, tail, follow, numbers } = yield* bodyOf("read")
    const session = yield* (yield* requested).owner.get(name)
    const select =
      pattern === undefined
        ? (item: Item) => [item]
        : matching(yield* Search.default.compile(pattern, ignoreCase), context)
    const total = Effect.map(session.lines({ offset: -1 }), (page) => page.total)
    const finished = Effect.zipWith(session.position, total, ({ line }, all) => Math.min(line, all))

    const cursor = yield* session.cursor
    const end = yield* follow ? finished : total
    const upTo = readerOf(session, tail === undefined || pattern !== undefined ? 0 : Math.max(0, end - tail))
    const selectedUpTo = (last: number) => Stream.mapConcat(upTo(last), select)
    const soFar = tail === undefined ? selectedUpTo(end) : Stream.takeRight(selectedUpTo(end), tail)
    const later = session.stream({ cursor, mode: "lossy", gather }).pipe(
      Stream.mapEffect(() => finished),
      Stream.concat(total),
      Stream.flatMap(selectedUpTo),
    )
    const { modes } = yield* session.screen
    const hint = modes.alternateScreen
      ? [{ note: `[a full-screen program prints no lines: use ptyard screen ${name}]` }]
      : []
    const items = soFar.pipe(Stream.concat(Stream.fromIterable(hint)), Stream.concat(follow ? later : Stream.empty))
    return streamed(
      Stream.map(items, (item): Shown => ("note" in item ? item : numbers ? `${item.number}:${item.text}` : item.text)),
    )
  })
