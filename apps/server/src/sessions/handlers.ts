import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest, ParsedSearchParams } from "@effect/platform/HttpServerRequest"
import {
  checkWait,
  type Session,
  type SessionInfo,
  SessionNotFoundError,
  type SpawnOptions,
  waitForFirst,
} from "@ptyard/core"
import {
  type Answer,
  answeredBy,
  type Body,
  type Call,
  type CallName,
  forEachCall,
  fromJson,
  givenInBody,
  invoke,
  sessionCalls,
  Turns,
} from "@ptyard/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Stream from "effect/Stream"
import { decode, readBody } from "../api/decode.js"
import { refuse } from "../api/errors.js"
import type { PtyApi } from "../api/PtyApi.js"
import { Recorder } from "../daemon/Recorder.js"
import { callersTerminals } from "../terminals/Terminals.js"
import { type Failure, linesOfJson, respond, rowByRow, streamed } from "./respond.js"
import { type OwnerCallName, SessionsNamed } from "./SessionsGroup.js"

/** True in the user's own daemon, whose clients guard their directories and ask permission for themselves. */
export class IsDaemon extends Context.Reference<IsDaemon>()("ptyard/server/IsDaemon", {
  defaultValue: (): boolean => false,
}) {}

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

/** With `createdAt`, only the session that was created then, and no later one of its name. */
const sessionOf = (id: string, createdAt: unknown) =>
  Effect.gen(function* () {
    const session = yield* (yield* callersTerminals).owner.get(id)
    if (createdAt === undefined || Number(createdAt) === (yield* session.info).createdAt) return session
    return yield* new SessionNotFoundError({ id, message: `The session ${id} is gone, and another has its name.` })
  })

const hold = (result: unknown) => follow(Stream.concat(Stream.succeed(result), Stream.never))

/** A call's result as a stream of one item, whose first blank line tells the client that the call has begun. */
const begun = (call: Effect.Effect<unknown, Failure>) =>
  Effect.flatMap(Effect.zipLeft(Effect.forkScoped(Effect.interruptible(call)), Effect.yieldNow()), (fiber) =>
    follow(Stream.fromEffect(Fiber.join(fiber))),
  )

const callSession = (call: Call, name: CallName) =>
  Effect.gen(function* () {
    const session = yield* sessionOf((yield* HttpRouter.params).id ?? "", (yield* ParsedSearchParams).createdAt)
    if (name === "remove" || name === "disown") yield* inCharge
    if (name === "restart") return yield* launch(session.restart)
    if (name === "remove") return yield* Effect.andThen(session.remove, session.info)
    const namesPosition = call.options?.as !== undefined || call === sessionCalls.forget
    const outcome = invoke(call, session[name], givenInBody(call, yield* namesPosition ? waitBody : body))
    if (call.kind === "stream") return yield* follow(outcome as Stream.Stream<unknown, Failure>)
    const result = outcome as Effect.Effect<unknown, Failure>
    if (name === "styledScreen") return yield* Effect.map(result as Session["styledScreen"], rowByRow)
    if (call.kind === "hold") return yield* hold(yield* result)
    return yield* (yield* HttpServerRequest).headers.accept === linesOfJson ? begun(result) : result
  })

/** A client that is told that a name is taken must be able to find the session, and not just a claim to its name. */
const namedSpawns = new Turns()

const ownerCalls: Record<OwnerCallName, Effect.Effect<unknown, Failure, unknown>> = {
  spawn: Effect.flatMap(Effect.zip(callersTerminals, Effect.serviceOption(Recorder.tag)), ([{ owner }, recorder]) =>
    launch(({ record, ...options }: SpawnOptions & { readonly record?: unknown }) => {
      const given: SpawnOptions = { screen: "live", ...options }
      const start =
        record === undefined ? owner.spawn(given) : Option.getOrUndefined(recorder)?.spawn(owner, given, record)
      if (start === undefined)
        return Effect.fail(
          refuse("invalid", "record is only for the named terminals' daemon. Follow asciicast instead."),
        )
      const spawn = Effect.flatMap(start, ({ info }) => info)
      return options.name === undefined ? spawn : namedSpawns.takeFor(`${options.name} ${owner.name}`, spawn)
    }),
  ),
  check: Effect.flatMap(body, checkWait),
  list: Effect.flatMap(callersTerminals, ({ owner }) => owner.list),
  first: Effect.gen(function* () {
    const { ids, createdAt, ...options } = yield* waitBody
    const named = yield* decode(SessionsNamed, { ids, createdAt }, "the body")
    const sessions = yield* Effect.forEach(named.ids, (id, index) => sessionOf(id, named.createdAt?.[index]))
    return { ...(yield* waitForFirst(sessions, options)), session: undefined }
  }),
  events: Effect.flatMap(callersTerminals, ({ owner }) => Effect.flatMap(owner.events, follow)),
  reader: Effect.gen(function* () {
    const { owner } = yield* callersTerminals
    const as = yield* sessionCalls.forget.argument.check((yield* waitBody).as)
    const forgetIn = ({ id }: SessionInfo) => Effect.ignore(Effect.flatMap(owner.get(id), (one) => one.forget(as)))
    yield* Effect.addFinalizer(() => Effect.flatMap(owner.list, Effect.forEach(forgetIn)))
    return yield* hold(null)
  }),
}

/** Implements the group `ptySessions`. */
export const sessionHandlers = (api: typeof PtyApi) =>
  HttpApiBuilder.group(api, "ptySessions", (handlers) => {
    // The compiler knows the endpoints by one type, and so takes the first handler for all of them.
    let all = handlers
    for (const [name, call] of Object.entries({ ...ownerCalls, ...forEachCall(callSession) }))
      all = all.handleRaw(name, () => respond(call as Effect.Effect<unknown, Failure>)) as typeof handlers
    return all as HttpApiBuilder.Handlers<never, never, never>
  })
