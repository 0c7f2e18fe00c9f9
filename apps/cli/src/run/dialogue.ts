import type { Session, TypeFailure, WaitFailure } from "@ptyard/core"
import { howItEnded, sentence } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import { CommandError } from "../Command.js"

export type Step = { readonly expect: string } | { readonly send: string }

const shownLines = 10
const shownLength = 200

const neverMatched = (session: Session, pattern: string): Effect.Effect<never, CommandError | WaitFailure> =>
  Effect.flatMap(Effect.all([session.lines({ offset: -shownLines }), session.info]), ([{ lines }, info]) => {
    const last = lines.map(({ text }) => `\n  ${text.slice(0, shownLength)}`).join("")
    const output = lines.length === 0 ? "It printed nothing." : `Its last lines:${last}`
    return new CommandError({
      message: `${sentence(howItEnded(info))} before --expect '${pattern}' matched. ${output}`,
    })
  })

export const hasExited = (error: TypeFailure | WaitFailure): boolean =>
  error._tag === "WriteError" && error.reason === "Exited"

/** Takes the steps in order. A program that ends early fails the dialogue only if an `expect` is still to come. */
export const holdDialogue = (
  session: Session,
  steps: ReadonlyArray<Step>,
): Effect.Effect<void, CommandError | TypeFailure | WaitFailure> =>
  Effect.gen(function* () {
    for (const [index, step] of steps.entries()) {
      if ("send" in step) {
        // A send that an expect follows is made with it, so that the wait starts exactly at the write.
        if (!("expect" in (steps[index + 1] ?? step)))
          yield* Effect.catchIf(session.type({ data: step.send }), hasExited, () => Effect.void)
        continue
      }
      const before = steps[index - 1]
      const options = { pattern: step.expect, timeoutMs: Infinity, maxLength: 1 }
      const waited = before && "send" in before ? session.send({ data: before.send }, options) : session.wait(options)
      const { reason } = yield* Effect.catchIf(waited, hasExited, () => Effect.succeed({ reason: "exit" }))
      if (reason !== "pattern") return yield* neverMatched(session, step.expect)
    }
  })
