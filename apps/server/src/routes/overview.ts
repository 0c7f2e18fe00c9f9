import { isFinished, type SessionInfo } from "@ptyard/core"
import { commandNameOf, commandStateOf } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import type { Caller } from "../access/Caller.js"
import type { ApiError } from "../api/errors.js"
import type { Overview } from "../api/schemas.js"
import { exitCodeOf, labelOf, toPtyInfo } from "../terminals/info.js"
import { callersTerminals } from "../terminals/Terminals.js"

/** `GET /overview`. */
export const overview: Effect.Effect<Overview, ApiError, Caller> = Effect.gen(function* () {
  const { owner, list, project, launcher, shared } = yield* callersTerminals
  const hasLiveScreen = (id: string) => Effect.isSuccess(Effect.flatMap(owner.get(id), ({ position }) => position))
  const describe = (info: SessionInfo) =>
    Effect.gen(function* () {
      return {
        ...toPtyInfo(info),
        createdAt: info.createdAt,
        label: labelOf(info),
        size: info.size,
        exitCode: isFinished(info) ? exitCodeOf(info) : null,
        commandName: commandNameOf(info) ?? null,
        commandState: commandStateOf(info) ?? null,
        liveScreen: !shared.conventions.clientsAnswer && (yield* hasLiveScreen(info.id)),
      }
    })
  return { project, canCreate: launcher !== undefined, terminals: yield* Effect.forEach(yield* list, describe) }
})
