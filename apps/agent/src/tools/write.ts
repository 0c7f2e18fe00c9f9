import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { optional, sessionId } from "../arguments.js"
import { defineTool } from "../Tool.js"
import { ToolError } from "../ToolError.js"
import { planWait, waitArguments, waitReply, wantsWait } from "./waitArguments.js"

export const write = defineTool({
  name: "pty_write",
  title: "Type into a terminal",
  description:
    'Type into a session: data, text, keys, lines and secret, in that order. Set until (usually "input"), untilPattern ' +
    "or untilScreen to get the response in this call: the new lines, or the screen of a full-screen program. " +
    "Conditions combine; the first to hold ends the wait. In a shell, command_exit is the command's exit code.",
  access: "runs",
  input: Schema.Struct({
    id: sessionId,
    data: optional(Schema.String, "Typed key by key, as for vim commands. Escapes: \\n \\r \\t \\\\ \\xNN \\uNNNN"),
    text: optional(
      Schema.String,
      "Literal text, best for a block of code. A final newline is Enter. Several lines are one paste; end a Python block with a blank line",
    ),
    keys: optional(Schema.Array(Schema.String), 'Such as "Enter", "Ctrl+C", "Escape", "Down", "Shift+Tab" or "q"'),
    lines: optional(
      Schema.Array(Schema.String),
      "Best for commands: each is entered when the program asks for it, then it waits for input. In a shell it stops at a failure or a question",
    ),
    secret: optional(Schema.String, "A password. Sent with Enter, and only once the terminal hides input"),
    secretPrompt: optional(Schema.String, "Regex of the prompt, if secret is for a raw-mode program such as ssh"),
    ...waitArguments,
  }),
  run: (args, context) =>
    Effect.gen(function* () {
      const { id, data, text, keys, lines } = args
      const secret = args.secret || undefined
      if ((data ?? text ?? keys ?? lines ?? secret) === undefined)
        return yield* new ToolError({ message: "Give data, text, keys, lines or secret; to only wait, call pty_wait." })
      const plan = yield* planWait(args, context)
      const session = yield* context.owner.get(id)
      const input = { data, text, keys, lines, secret, secretPrompt: args.secretPrompt || undefined }
      if (wantsWait(args) || lines?.length) {
        const result = yield* context.waiting(session, session.send(input, plan.options), "types")
        return yield* waitReply(session, result, plan, context)
      }
      const bytes = yield* session.type(input)
      const count = `${bytes} ${bytes === 1 ? "byte" : "bytes"}`
      return `Sent ${secret === undefined ? count : bytes === 0 ? "the secret" : `${count} and the secret`} to ${id}.`
    }),
})
