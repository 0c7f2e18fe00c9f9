import { isFinished, limits, type Session, type Size, WriteError } from "@ptyard/core"
import { placeOf } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { integer, optional, sessionId } from "../arguments.js"
import { toolLimits } from "../limits.js"
import { defineTool } from "../Tool.js"
import { explain, ToolError, type ToolFailure } from "../ToolError.js"
import { planWait, waitArguments } from "./waitArguments.js"
import { waitReply } from "./waitReply.js"

/**
 * Resizes, and lets the program redraw, so that a click finds its text in the new place. A wait for input would end too
 * soon by itself: dialog goes on reading keys for half a second, in case more resizes follow.
 */
const resize = (session: Session, cols: number | undefined, rows: number | undefined) =>
  Effect.gen(function* () {
    const info = yield* session.info
    if (isFinished(info)) return yield* new WriteError({ reason: "Exited", message: "The program has ended." })
    const old = info.size
    const size = { cols: cols ?? old.cols, rows: rows ?? old.rows }
    if (size.cols === old.cols && size.rows === old.rows) return size
    const cursor = yield* session.cursor
    yield* session.resize(size)
    const redraw = yield* Effect.timeoutOption(Stream.runHead(session.stream({ cursor })), toolLimits.redrawMs)
    if (Option.isSome(redraw))
      yield* session.wait({ until: "input", timeoutMs: toolLimits.redrawMs, provisional: true, maxLength: 1 })
    return size
  })

/** A click's text can be looked for only after the resize, so a mistake in the input must say that the resize stands. */
const afterResize = <A, E extends ToolFailure>(
  size: Size | undefined,
  input: Effect.Effect<A, E>,
): Effect.Effect<A, E | ToolError> =>
  Effect.mapError(input, (error) =>
    size !== undefined && error._tag === "InvalidArgumentError"
      ? new ToolError({ message: `Resized to ${size.cols} columns and ${size.rows} rows, but: ${explain(error)}` })
      : error,
  )

export const write = defineTool({
  name: "pty_write",
  title: "Type into a terminal",
  description:
    'Act on a session: resize, click, scroll, data, text, keys, lines and secret, in that order. Set until (usually "input"), untilPattern ' +
    "or untilScreen to get the response in this call: the new lines, or the screen of a full-screen program. " +
    "Conditions combine; the first to hold ends the wait. In a shell, command_exit is the exit code, or refused, unknown or running.",
  access: "runs",
  input: Schema.Struct({
    id: sessionId,
    run: optional(
      Schema.String,
      "Best for a shell, also behind ssh or docker exec: one command, as for bash -c. Waits for it, and gives only its output",
    ),
    data: optional(Schema.String, "Typed key by key, as for vim commands. Escapes: \\n \\r \\t \\\\ \\xNN \\uNNNN"),
    text: optional(
      Schema.String,
      "Literal text, best for a block of code. A final newline is Enter. Several lines are one paste; end a Python block with a blank line",
    ),
    keys: optional(Schema.Array(Schema.String), 'Such as "Enter", "Ctrl+C", "Escape", "Down", "Shift+Tab" or "q"'),
    lines: optional(
      Schema.Array(Schema.String),
      "Best for a REPL or an answer: each is entered when the program asks for it, then it waits for input. It stops at a failure or a pager",
    ),
    stopOn: optional(Schema.String, "Enter no more lines once new output matches this regex"),
    secret: optional(Schema.String, "A password. Sent with Enter, and only once the terminal hides input"),
    secretPrompt: optional(Schema.String, "Regex of the prompt, if secret is for a raw-mode program such as ssh"),
    click: optional(Schema.String, 'Text that the screen shows once, or "ROW:COL" from 1'),
    scroll: optional(
      integer(-limits.mouseActions, limits.mouseActions),
      "Wheel steps down, or up if negative. A step is a line in most programs",
    ),
    cols: optional(integer(1, limits.size), "Resize to this width"),
    rows: optional(integer(1, limits.size), "Resize to this height"),
    ...waitArguments,
  }),
  run: (args, context) =>
    Effect.gen(function* () {
      const { id, data, text, keys, lines, cols, rows } = args
      // Some models must send every argument, and send an empty one for those they do not mean.
      const [secret, target, scroll] = [args.secret || undefined, args.click || undefined, args.scroll || undefined]
      const [run, stopOn] = [args.run || undefined, args.stopOn || undefined]
      const hasInput = (run ?? target ?? scroll ?? data ?? text ?? keys ?? lines ?? secret) !== undefined
      if (!hasInput && (cols ?? rows) === undefined)
        return yield* new ToolError({
          message: "Give run, data, text, keys, lines, secret, click, scroll or a size; to only wait, call pty_wait.",
        })
      const plan = yield* planWait(args, "input", context)
      const session = yield* context.owner.get(id)
      const size = (cols ?? rows) === undefined ? undefined : yield* resize(session, cols, rows)
      if (size !== undefined && !hasInput) {
        if (!plan.hasCondition) return `Resized ${id} to ${size.cols} columns and ${size.rows} rows.`
        return yield* waitReply(session, yield* context.waiting(session, session.wait(plan.options)), plan, context)
      }
      const click = target === undefined ? undefined : placeOf(target)
      const input = {
        run,
        stopOn,
        click,
        scroll,
        data,
        text,
        keys,
        lines,
        secret,
        secretPrompt: args.secretPrompt || undefined,
      }
      if (plan.hasCondition || lines?.length || run !== undefined) {
        const result = yield* context.waiting(session, afterResize(size, session.send(input, plan.options)), "types")
        return yield* waitReply(session, result, plan, context)
      }
      const bytes = yield* afterResize(size, session.type(input))
      const count = `${bytes} ${bytes === 1 ? "byte" : "bytes"}`
      return `Sent ${secret === undefined ? count : bytes === 0 ? "the secret" : `${count} and the secret`} to ${id}.`
    }),
})
