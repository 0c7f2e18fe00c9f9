import { isFinished, type Line, limits, Search, type Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { integer, optional, sessionId } from "../arguments.js"
import { toolLimits } from "../limits.js"
import { type Body, outputReply, reminder, screenBody } from "../reply/output.js"
import { pageBody, rawBody, searchBody } from "../reply/pages.js"
import type { Room } from "../reply/Room.js"
import { label } from "../reply/text.js"
import { defineTool, type ToolContext } from "../Tool.js"
import { ToolError, type ToolFailure } from "../ToolError.js"
import { highlightsIn } from "./waitReply.js"

const input = Schema.Struct({
  id: sessionId,
  offset: optional(Schema.Int, "Lines, or matches, to skip. Negative counts from the end"),
  limit: optional(integer(1, toolLimits.readLines), `Default ${toolLimits.defaultReadLines}`),
  pattern: optional(Schema.String, "Only lines that match this regex (grep -E)"),
  ignoreCase: optional(Schema.Boolean, "For pattern"),
  context: optional(integer(0, limits.contextLines), "Lines around each match. They read N- text, and matches N| text"),
  view: optional(
    Schema.Literal("lines", "screen", "image", "raw"),
    "lines (default): clean text. screen: what the terminal shows now. image: that as a picture too. raw: with escape sequences",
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
    if (view !== "lines") return { ...screenBody(screen, room), highlights: yield* highlightsIn(session, screen) }
    const among = pattern && context ? yield* (yield* Search.current).compile(pattern, ignoreCase ?? false) : undefined
    const isMatch = ({ text }: Line): boolean => among !== undefined && text.length <= among.maxLine && among.test(text)
    const body = pattern
      ? searchBody(yield* session.search({ pattern, ignoreCase, context, offset, limit }), offset, room, isMatch)
      : pageBody(yield* session.lines({ offset, limit }), room)
    if (!screen.modes.alternateScreen) return body
    return { ...body, lines: [...body.lines, '[a full-screen program prints no lines: use view="screen"]'] }
  })

/** Gives the host a picture of the screen, or else says why there is none. The model has the text either way. */
const sendPicture = (
  session: Session,
  showImage: ToolContext["showImage"],
): Effect.Effect<string | undefined, ToolFailure> =>
  Effect.gen(function* () {
    if (showImage === undefined) return "This host takes no images, so this is the screen's text."
    const screen = yield* session.styledScreen
    const { Picture } = yield* Effect.promise(() => import("@ptyard/pictures"))
    const png = yield* Effect.either(Picture.png(screen))
    if (png._tag === "Left")
      return png.left.reason === "TooLarge"
        ? `There is no picture of more than ${limits.pictureCells} cells: resize with pty_write.`
        : `There is no picture: ${label(png.left.message)}`
    showImage({ mimeType: "image/png", data: Buffer.from(png.right).toString("base64") })
    return undefined
  })

export const read = defineTool({
  name: "pty_read",
  title: "Read a terminal's output",
  description:
    "Page through or search a session's output, also after it has ended. " +
    "It returns at once: for output still to come, use pty_wait.",
  access: "reads",
  input,
  run: (args, { owner, notices, passwordHint, room, showImage }) =>
    Effect.gen(function* () {
      const session = yield* owner.get(args.id)
      // The status is taken first, so that a reply that says "exited" never lacks the last lines.
      const info = yield* session.info
      const body = yield* readBody(session, args, room)
      const output = outputReply({ info, hiddenInput: yield* session.hiddenInput }, body, passwordHint)
      const excuse = args.view === "image" ? yield* sendPicture(session, showImage) : undefined
      const reply = excuse === undefined ? output : `${output}\n${reminder(excuse)}`
      if (isFinished(info) || !notices.isWatched(session)) return reply
      const advice = notices.wakeTheModel ? "Wait for <pty_exited>" : "Call pty_wait for <pty_exited>"
      return `${reply}\n${reminder(`${advice}; do not poll.`)}`
    }),
})
