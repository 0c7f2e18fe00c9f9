import { type Session, type WaitResult, waitForFirst } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { optional } from "../arguments.js"
import { defineTool } from "../Tool.js"
import { ToolError, type ToolFailure } from "../ToolError.js"
import { planWait, waitArguments } from "./waitArguments.js"
import { waitReply } from "./waitReply.js"

export const wait = defineTool({
  name: "pty_wait",
  title: "Wait for a terminal",
  description:
    "Wait for a session, and get the output that no earlier wait has shown. " +
    "With no condition it waits for exit, which ends any wait. Use this instead of sleeping.",
  access: "reads",
  input: Schema.Struct({
    id: optional(Schema.String, "The session's id"),
    ids: optional(Schema.Array(Schema.String), "In place of id: the reply is for the first to meet the condition"),
    ...waitArguments,
  }),
  run: (args, context) =>
    Effect.gen(function* () {
      const ids = new Set([...(args.id ? [args.id] : []), ...(args.ids ?? [])])
      if (ids.size === 0)
        return yield* new ToolError({
          message: "id is required: a string. Or give ids, to wait for the first of several.",
        })
      const plan = yield* planWait(args, "exit", context)
      const sessions = yield* Effect.forEach(ids, (id) => context.owner.get(id))
      const result = yield* sessions.reduce<Effect.Effect<WaitResult & { readonly session: Session }, ToolFailure>>(
        (race, session) => context.waiting(session, race),
        waitForFirst(sessions, plan.options),
      )
      return yield* waitReply(result.session, result, { ...plan, onlyWaits: true }, context)
    }),
})
