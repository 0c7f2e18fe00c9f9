import type { Session } from "@ptyard/core"
import { isFinished } from "@ptyard/core"
import { commandNameOf, commandStateOf } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import type { Caller } from "../access/Caller.js"
import type { Overview } from "../api/schemas.js"
import { exitCodeOf, toPtyInfo } from "../terminals/info.js"
import { callersTerminals } from "../terminals/Terminals.js"

/** `GET /overview`. */
export const overview: Effect.Effect<Overview, never, Caller> = Effect.gen(function* () {
  const { owner, project, launcher, shared } = yield* callersTerminals
  const describe = (session: Session) =>
    Effect.gen(function* () {
      const info = yield* session.info
      return {
        ...toPtyInfo(info),
        createdAt: info.createdAt,
        size: info.size,
        exitCode: isFinished(info) ? exitCodeOf(info) : null,
        commandName: commandNameOf(info) ?? null,
        commandState: commandStateOf(info) ?? null,
        liveScreen: !shared.conventions.clientsAnswer && (yield* Effect.isSuccess(session.position)),
      }
    })
  const sessions = yield* Effect.allSuccesses((yield* owner.list).map(({ id }) => owner.get(id)))
  return { project, canCreate: launcher !== undefined, terminals: yield* Effect.forEach(sessions, describe) }
})
