import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { sessionId } from "../arguments.js"
import { defineTool } from "../Tool.js"
import { planWait, waitArguments, waitReply } from "./waitArguments.js"

export const wait = defineTool({
  name: "pty_wait",
  title: "Wait for a terminal",
  description:
    "Wait for a session, and get the output that no earlier wait has shown. " +
    "With no condition it waits for exit, which ends any wait. Use this instead of sleeping.",
  access: "reads",
  input: Schema.Struct({ id: sessionId, ...waitArguments }),
  run: (args, context) =>
    Effect.gen(function* () {
      const plan = yield* planWait(args, context)
      const session = yield* context.owner.get(args.id)
      const result = yield* context.waiting(session, session.wait(plan.options))
      return yield* waitReply(session, result, plan, context)
    }),
})
