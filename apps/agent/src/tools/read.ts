import { isFinished, type Line, limits, Search, type Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { integer, optional, sessionId } from "../arguments.js"
import { toolLimits } from "../limits.js"
import { type Body, outputReply, reminder, screenBody } from "../reply/output.js"
import { pageBody, rawBody, searchBody } from "../reply/pages.js"
import type { Room } from "../reply/Room.js"
import { defineTool } from "../Tool.js"
import { ToolError, type ToolFailure } from "../ToolError.js"

const input = Schema.Struct({
  id: sessionId,
  offset: optional(Schema.Int, "Lines, or matches, to skip. Negative counts from the end"),
  limit: optional(integer(1, toolLimits.readLines), `Default ${toolLimits.defaultReadLines}`),
  pattern: optional(Schema.String, "Only lines that match this regex (grep -E)"),
  ignoreCase: optional(Schema.Boolean, "For pattern"),
  context: optional(integer(0, limits.contextLines), "Lines around each match. They read N- text, and matches N| text"),
  view: optional(
    Schema.Literal("lines", "screen", "raw"),
    "lines (default): clean text. screen: what the terminal shows now. raw: with escape sequences",
  ),
})

const readBody = (session: Session, args: typeof input.Type, room: Room): Effect.Effect<Body, ToolFailure> =>
  Effect.gen(function* () {
    const { offset = 0, view = "lines", pattern, ignoreCase, context } = args
    const limit = Math.min(args.limit ?? toolLimits.defaultReadLines, room.lines)
    if (pattern && view !== "lines")
      return yield* new ToolError({ message: `A pattern searches lines, so leave out view="${view}".` })
    if (view === "raw") return rawBody(yield* session.read(), offset, limit, room)
    const screen = yield* session.screen
    if (view === "screen") return screenBody(screen, room)
    const among = pattern && context ? yield* Search.default.compile(pattern, ignoreCase ?? false) : undefined
    const isMatch = ({ text }: Line): boolean => among !== undefined && text.length <= among.maxLine && among.test(text)
    const body = pattern
      ? searchBody(yield* session.search({ pattern, ignoreCase, context, offset, limit }), offset, room, isMatch)
      : pageBody(yield* session.lines({ offset, limit }), room)
    if (!screen.modes.alternateScreen) return body
    return { ...body, lines: [...body.lines, '[a full-screen program prints no lines: use view="screen"]'] }
  })

export const read = defineTool({
  name: "pty_read",
  title: "Read a terminal's output",
  description:
    "Page through or search a session's output, also after it has ended. " +
    "It returns at once: for output still to come, use pty_wait.",
  access: "reads",
  input,
  run: (args, { owner, notices, passwordHint, room }) =>
    Effect.gen(function* () {
      const session = yield* owner.get(args.id)
      // The status is taken first, so that a reply that says "exited" never lacks the last lines.
      const info = yield* session.info
      const body = yield* readBody(session, args, room)
      const reply = outputReply({ info, hiddenInput: yield* session.hiddenInput }, body, passwordHint)
      if (isFinished(info) || !notices.isWatched(session)) return reply
      const advice = notices.wakeTheModel ? "Wait for <pty_exited>" : "Call pty_wait for <pty_exited>"
      return `${reply}\n${reminder(`${advice}; do not poll.`)}`
    }),
})
