// A `permission` function cannot travel. So a spawn takes the answers given so far, and fails with the next question.
import * as Effect from "effect/Effect"
import { PermissionError } from "../errors.js"
import type { AskPermission, PermissionRequest } from "../launch/Permission.js"
import { messageOf } from "../telemetry.js"

/** What the caller said to one request. `failure` is the message of what its function threw. */
export interface Answer {
  readonly request: PermissionRequest
  readonly allowed: boolean
  readonly failure?: string
}

/** In the registry's process: runs a spawn or restart on these answers. An open question is the error's `question`. */
export const answeredBy = <A, E>(
  answers: ReadonlyArray<Answer>,
  start: (permission: AskPermission) => Effect.Effect<A, E>,
): Effect.Effect<A, E> =>
  Effect.suspend(() => {
    let question: PermissionRequest | undefined
    const permission: AskPermission = (request) => {
      // The whole request must be the same, since a symlink may have changed after the caller was asked.
      const answer = answers.find((given) => JSON.stringify(given?.request) === JSON.stringify(request))
      if (answer === undefined) question = request
      return answer?.failure === undefined ? Effect.succeed(answer?.allowed === true) : Effect.fail(answer.failure)
    }
    return Effect.mapError(start(permission), (error) =>
      question === undefined ? error : (Object.assign(error as object, { question }) as E),
    )
  })

/** In the caller's process: tries until no question is left. */
export const askingHere = <A>(
  ask: AskPermission,
  attempt: (answers: ReadonlyArray<Answer>) => Effect.Effect<A, unknown>,
  answers: ReadonlyArray<Answer> = [],
  cause?: unknown,
): Effect.Effect<A, unknown> =>
  Effect.catchAll(attempt(answers), (error) => {
    if (!(error instanceof PermissionError)) return Effect.fail(error)
    if (!("question" in error))
      return Effect.fail(new PermissionError({ reason: error.reason, message: error.message, cause }))
    const request = error.question as PermissionRequest
    return Effect.matchEffect(ask(request), {
      onSuccess: (allowed) => askingHere(ask, attempt, [...answers, { request, allowed: allowed === true }]),
      onFailure: (thrown) =>
        askingHere(ask, attempt, [...answers, { request, allowed: false, failure: messageOf(thrown) }], thrown),
    })
  })
