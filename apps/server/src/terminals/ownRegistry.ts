import type { FileSystem } from "@effect/platform/FileSystem"
import {
  type DriverError,
  EnvironmentHook,
  type InvalidArgumentError,
  Machine,
  type Owner,
  type PtyDriver,
  presets,
  type Rules,
  Sessions,
} from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { isToken } from "../access/Caller.js"
import { Projects } from "../access/Projects.js"
import { Tokens } from "../access/Tokens.js"
import { decode } from "../api/decode.js"
import { accessEnded, refuse } from "../api/errors.js"
import { Variables } from "../api/schemas.js"
import { serverLimits } from "../limits.js"
import { type Closing, closings } from "../socket/Connection.js"
import { Backend } from "./Backend.js"
import { makeLauncher } from "./Launcher.js"
import { type Conventions, Shared, Terminals } from "./Terminals.js"

/** The embedder's hook, if there is one, held to the bounds of a caller's variables. */
const boundedHook = Layer.effect(
  EnvironmentHook,
  Effect.map(Effect.serviceOption(EnvironmentHook), (provided) => {
    const hook = Option.getOrElse(provided, () => EnvironmentHook.default)
    return EnvironmentHook.of({
      variables: (session) =>
        Effect.flatMap(hook.variables(session), (values) => decode(Variables, values, "the hook's variables")),
    })
  }),
)

/** Whose sessions a principal has in a project. */
type OwnerFor = (principal: string, project: string) => Effect.Effect<Owner, never, Sessions>

const ownerOfItsOwn: OwnerFor = (principal, project) => Sessions.forOwner(`${principal}:${project}`)

/** The terminals of each principal and project, in the registry that is provided. */
export const makeBackend = (conventions: Conventions, ownerFor: OwnerFor = ownerOfItsOwn) =>
  Effect.gen(function* () {
    const machine = yield* Machine
    const tokens = yield* Tokens
    const projects = yield* Projects
    const provide = Effect.provide(yield* Effect.context<Machine | FileSystem | Sessions>())
    const scope = yield* Effect.scope
    const shared = new Shared(conventions)
    const byOwner = new Map<string, Terminals>()
    const exclusively = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const projectFor = (directory: string | undefined) =>
      Effect.gen(function* () {
        const registered = yield* projects.list
        const path =
          directory === undefined || registered.includes(directory)
            ? (directory ?? registered[0])
            : yield* Effect.orElseSucceed(machine.resolveDirectory(directory), () => undefined)
        if (path !== undefined && registered.includes(path)) return path
        return yield* Effect.fail(refuse("forbidden", "That directory is not one of this server's projects."))
      })

    /** Why an owner may have no terminals now, if so. */
    const barred = (principal: string, project: string): Effect.Effect<Closing | undefined> =>
      Effect.gen(function* () {
        if (isToken(principal) && (yield* tokens.grant(principal)) !== "full") return closings.revoked
        return (yield* projects.list).includes(project) ? undefined : closings.projectRemoved
      })

    const terminalsOf = (principal: string, project: string) =>
      Effect.gen(function* () {
        const name = `${principal}:${project}`
        const existing = byOwner.get(name)
        if (existing !== undefined) return existing
        // The sweep may have passed since this request's token was checked.
        if (yield* barred(principal, project)) return yield* Effect.fail(accessEnded)
        const owner = yield* provide(ownerFor(principal, project))
        const launcher = yield* provide(makeLauncher(project, owner))
        const terminals = new Terminals(principal, project, owner, shared, launcher)
        byOwner.set(name, terminals)
        return terminals
      }).pipe(exclusively)

    const sweep = Effect.gen(function* () {
      for (const [name, terminals] of byOwner) {
        const why = yield* barred(terminals.principal, terminals.project)
        if (why === undefined) continue
        byOwner.delete(name)
        terminals.disconnect(why)
        // In the background, so that one program's grace holds nobody else up.
        yield* terminals.owner.close.pipe(
          Effect.catchAll(({ message }) => Effect.logError(message)),
          Effect.forkIn(scope),
        )
      }
    }).pipe(exclusively)

    yield* Stream.merge(tokens.changes, projects.changes).pipe(
      Stream.runForEach(() => sweep),
      Effect.interruptible,
      Effect.forkScoped,
    )
    yield* Effect.addFinalizer(() => Effect.sync(() => shared.connections.close(() => true, closings.shutdown)))

    return Backend.of({
      open: (principal, directory) =>
        Effect.flatMap(projectFor(directory), (project) => terminalsOf(principal, project)),
      findTicket: (ticket, now) => Effect.sync(() => shared.tickets.find(ticket, now)),
    })
  })

/** For the page, whose tabs must still be there after a reload. */
const keptUntilClosed = { keepLast: serverLimits.endedTerminals, inAll: serverLimits.endedTerminals }

/** In place of `remove`: a quick program exits before its client has had time to connect. */
const keptBriefly = { ...keptUntilClosed, forSeconds: serverLimits.endedSeconds }

/** Terminals in a registry that nothing else shares, with an owner for each token and project. */
export const ownRegistry = (
  rules: Partial<Rules> = {},
  { hasPage = false }: { readonly hasPage?: boolean | undefined } = {},
): Layer.Layer<
  Backend | Sessions,
  InvalidArgumentError | DriverError,
  PtyDriver | Machine | FileSystem | Tokens | Projects
> => {
  const { finished = presets.server.finished } = rules
  const hidesEnded = finished === "remove"
  const kept = hasPage ? keptUntilClosed : keptBriefly
  return Layer.scoped(Backend, makeBackend({ hidesEnded, clientsAnswer: rules.screen !== "live" })).pipe(
    Layer.provideMerge(Sessions.layer({ ...presets.server, ...rules, finished: hidesEnded ? kept : finished })),
    Layer.provide(boundedHook),
  )
}
