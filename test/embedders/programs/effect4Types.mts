// Each expected error shows that a type follows from the table of calls, and is not `any`.
import type { Session } from "@ptyard/effect4"
import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"

export const use = (session: Session) => {
  const lines: Stream.Stream<{ readonly text: string }, { readonly _tag: "ScreenOffError" }> = session.followLines
  const reason: Effect.Effect<string | undefined> = session.endInput.pipe(
    Effect.as(undefined),
    Effect.catchTag("WriteError", (error) => Effect.succeed(error.reason)),
  )
  // @ts-expect-error
  const infallible: Effect.Effect<void> = session.kill
  // @ts-expect-error
  const unscoped: Effect.Effect<number> = session.leaveQueriesToViewer
  // @ts-expect-error
  session.send({ text: 1 })
  return [lines, reason, infallible, unscoped]
}
