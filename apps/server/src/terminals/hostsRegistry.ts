import type { FileSystem } from "@effect/platform/FileSystem"
import { type Machine, type Owner, type SessionInfo, SessionNotFoundError, Sessions } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { userIn } from "../access/Caller.js"
import { Projects } from "../access/Projects.js"
import type { Tokens } from "../access/Tokens.js"
import { Backend } from "./Backend.js"
import { makeBackend } from "./ownRegistry.js"

const projectTag = "server.project"

/**
 * An owner's sessions in one project. Those of the default project have no tag, so they include all that the host
 * starts. The owner is looked up at each call, since the host may close it, and the name then stands for a new one.
 */
const ownerIn = (sessions: Sessions["Type"], name: string, project: string | undefined): Owner => {
  const current = sessions.forOwner(name)
  const isHere = ({ tags }: SessionInfo): boolean => tags?.[projectTag] === project
  return {
    name,
    spawn: (options = {}) =>
      Effect.flatMap(current, ({ spawn }) =>
        spawn(project === undefined ? options : { ...options, tags: { ...options.tags, [projectTag]: project } }),
      ),
    get: (id) =>
      Effect.flatMap(current, ({ get }) => get(id)).pipe(
        Effect.tap(({ info }) =>
          Effect.filterOrFail(
            info,
            isHere,
            () => new SessionNotFoundError({ id, message: `The session ${id} is in another project.` }),
          ),
        ),
      ),
    list: Effect.flatMap(current, ({ list }) => Effect.map(list, (all) => all.filter(isHere))),
    events: Effect.flatMap(current, ({ events }) =>
      Effect.map(
        events,
        Stream.filter(({ info }) => isHere(info)),
      ),
    ),
    // The sessions are the host's to end.
    close: Effect.void,
  }
}

/** Terminals in a registry that the host has too, where a user is the owner of the same name. */
export const hostsRegistry: Layer.Layer<Backend, never, Sessions | Machine | FileSystem | Tokens | Projects> =
  Layer.scoped(
    Backend,
    Effect.gen(function* () {
      const sessions = yield* Sessions
      const [defaultProject] = yield* (yield* Projects).list
      const { finished, screen } = sessions.rules
      const conventions = { hidesEnded: finished === "remove", clientsAnswer: screen !== "live" }
      return yield* makeBackend(conventions, (principal, project) =>
        Effect.succeed(
          ownerIn(sessions, userIn(principal) ?? principal, project === defaultProject ? undefined : project),
        ),
      )
    }),
  )
