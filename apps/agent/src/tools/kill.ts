import { isFinished } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { optional, sessionId } from "../arguments.js"
import { defineTool } from "../Tool.js"

export const kill = defineTool({
  name: "pty_kill",
  title: "End a terminal",
  description: "End a session's program and every process that it started. To only interrupt, send Ctrl+C instead.",
  access: "ends",
  input: Schema.Struct({
    id: sessionId,
    cleanup: optional(Schema.Boolean, "Also forget the session and its output"),
  }),
  run: ({ id, cleanup }, { owner, notices }) =>
    Effect.gen(function* () {
      const session = yield* owner.get(id)
      const info = yield* session.info
      const hadEnded = isFinished(info)
      const lost = info.status === "lost" && "was lost; it may still be running."
      // A lost program may be out of reach for good, which must not keep its session in the list.
      yield* lost && cleanup ? Effect.ignore(session.kill) : session.kill
      if (!cleanup) return hadEnded ? `${id} ${lost || "had already ended."}` : `Killed ${id}.`
      // An exit notice quotes the output, which is about to go.
      yield* notices.settle
      yield* session.remove
      if (lost) return `Removed ${id}, which ${lost}`
      return hadEnded ? `Removed ${id}.` : `Killed and removed ${id}.`
    }),
})
