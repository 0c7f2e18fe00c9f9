import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { ParsedSearchParams } from "@effect/platform/HttpServerRequest"
import { type Session, SessionNotFoundError, type SpawnOptions, waitForFirst } from "@ptyard/core"
import { type Answer, answeredBy, argumentsOf, fromJson, type MemberName, sessionMembers } from "@ptyard/core/remote"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Stream from "effect/Stream"
import { readBody } from "../api/decode.js"
import { refuse } from "../api/errors.js"
import type { PtyApi } from "../api/PtyApi.js"
import { callersTerminals } from "../terminals/Terminals.js"
import { type Failure, respond, streamed } from "./respond.js"

/** True in the user's own daemon, whose clients guard their directories and ask permission for themselves. */
export class IsDaemon extends Context.Reference<IsDaemon>()("ptyard/server/IsDaemon", {
  defaultValue: (): boolean => false,
}) {}

type Body = Readonly<Record<string, unknown>>

const body = readBody(fromJson)

/** A watcher's waits must not use up the output of the program that it watches. */
const waitBody = Effect.zipWith(
  body,
  callersTerminals,
  (given, { launcher }): Body => (launcher === undefined ? { ...given, as: "watcher" } : given),
)

/** A server that shows another program's sessions lets nobody start one, or take one away from it. */
const inCharge = Effect.filterOrFail(
  callersTerminals,
  ({ launcher }) => launcher !== undefined,
  () => refuse("forbidden", "This server shows another program's terminals, and neither starts nor removes one."),
)

/** In `env`, null stands for the library's undefined, which unsets a variable. */
const withUnsetVariables = (options: Body): Body =>
  Predicate.isRecord(options.env)
    ? { ...options, env: Record.map(options.env, (value) => value ?? undefined) }
    : options

/** A spawn or a restart. Outside the daemon it is held to the request's project, whatever the body says. */
const launch = <A>(start: (options: SpawnOptions) => Effect.Effect<A, Failure>) =>
  Effect.gen(function* () {
    const { project } = yield* inCharge
    const given = withUnsetVariables(yield* body)
    if (!(yield* IsDaemon)) return yield* start({ ...given, project })
    const { answers, ...options } = given
    if (!Array.isArray(answers)) return yield* start(options)
    return yield* answeredBy(answers as ReadonlyArray<Answer>, (permission) => start({ ...options, permission }))
  })

/** The daemon's streams are limited only by its connections, since one client may follow every terminal. */
const follow = (items: Stream.Stream<unknown, Failure>) =>
  Effect.gen(function* () {
    if (yield* IsDaemon) return streamed(items)
    const { principal, project, shared } = yield* callersTerminals
    return streamed(Stream.interruptWhenDeferred(items, yield* shared.connections.enter({ principal, project })))
  })

const namedSession = Effect.gen(function* () {
  const { id = "" } = yield* HttpRouter.params
  const { createdAt } = yield* ParsedSearchParams
  const session = yield* (yield* callersTerminals).owner.get(id)
  if (createdAt === undefined || Number(createdAt) === (yield* session.info).createdAt) return session
  return yield* new SessionNotFoundError({ id, message: `The session ${id} is gone, and another has its name.` })
})

const callMember = (name: MemberName, session: Session) =>
  Effect.gen(function* () {
    const member = sessionMembers[name]
    if (name === "remove" || name === "disown") yield* inCharge
    if (name === "restart") return yield* launch(session.restart)
    if (name === "remove") return yield* Effect.andThen(session.remove, session.info)
    const args = argumentsOf(member, yield* member.waits ? waitBody : body)
    const result = member.takes ? Reflect.apply(session[name] as () => unknown, session, args) : session[name]
    if (member.holds)
      return yield* follow(Stream.concat(Stream.succeed(yield* result as Effect.Effect<unknown>), Stream.never))
    return yield* member.streams ? follow(result) : (result as Effect.Effect<unknown, Failure>)
  })

const ownerCalls = {
  spawn: Effect.flatMap(callersTerminals, ({ owner }) =>
    launch((options) => Effect.flatMap(owner.spawn({ screen: "live", ...options }), ({ info }) => info)),
  ),
  list: Effect.flatMap(callersTerminals, ({ owner }) => owner.list),
  first: Effect.gen(function* () {
    const { ids, ...options } = yield* waitBody
    if (!Array.isArray(ids)) return yield* Effect.fail(refuse("invalid", "ids must be a list of sessions' ids."))
    const sessions = yield* Effect.forEach(new Set(ids), (yield* callersTerminals).owner.get)
    return { ...(yield* waitForFirst(sessions, options)), session: undefined }
  }),
  events: Effect.flatMap(callersTerminals, ({ owner }) => Effect.flatMap(owner.events, follow)),
}

const memberCalls = (Object.keys(sessionMembers) as ReadonlyArray<MemberName>).map(
  (name) => [name, Effect.flatMap(namedSession, (session) => callMember(name, session))] as const,
)

/** Implements the group `ptySessions`. */
export const sessionHandlers = (api: typeof PtyApi) =>
  HttpApiBuilder.group(api, "ptySessions", (handlers) => {
    // The compiler knows the endpoints by one type, and so takes the first handler for all of them.
    let all = handlers
    for (const [name, call] of [...Object.entries(ownerCalls), ...memberCalls])
      all = all.handleRaw(name, () => respond(call as Effect.Effect<unknown, Failure>)) as typeof handlers
    return all as HttpApiBuilder.Handlers<never, never, never>
  })
