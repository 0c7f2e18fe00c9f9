import { DriverError, isFinished, type RestartOptions, type Session, type SessionInfo } from "@ptyard/core"
import { bodyOf, forEachCall, givenIn, isMethod, type Outcome, Turns, withChecks } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import type { Calls } from "./Calls.js"
import type { ReadPosition } from "./ReadPosition.js"

type Call = Effect.Effect<unknown, unknown>

/** What a session's handle needs of its owner's. */
export interface OwnerParts {
  readonly calls: Calls
  readonly position: ReadPosition
  /** Makes the request of a spawn or a restart, and asks its `permission` here. */
  launch(path: string, options: RestartOptions): Call
}

const isNotFound = Predicate.isTagged("SessionNotFoundError")

const only = (items: Stream.Stream<unknown, unknown>): Call =>
  Effect.map(Effect.flatten(Stream.runHead(items)), (result) => result ?? undefined)

/** A session in the daemon. It never acts on a later one of the same name. */
export const remoteSession = ({ calls, position, launch }: OwnerParts, first: SessionInfo): Session => {
  const pathOf = (name: string): string =>
    `/pty-sessions/${encodeURIComponent(first.id)}/${name}?createdAt=${first.createdAt}`
  const typing = new Turns()

  const members = forEachCall((call, name) => {
    const path = pathOf(name)
    const send = (body: object): Outcome => {
      if (call.kind === "stream") return Stream.unwrapScoped(calls.open(path, body))
      if (call.kind === "hold") return Effect.flatMap(calls.open(path, body), only)
      if (!call.types) return calls.call(path, body)
      // Separate connections keep no order, so each call that types goes once the daemon has begun the one before.
      // Writes come in thousands, and would each hold a connection while the program does not read. So they go in turn.
      if (name === "write") return typing.take(calls.call(path, body))
      return Effect.scoped(Effect.flatMap(typing.take(calls.open(path, body)), only))
    }
    if (!isMethod(call)) return send({})
    return (...args: ReadonlyArray<unknown>) => {
      const body = bodyOf(call, givenIn(call, args))
      return call.options?.as === undefined ? send(body) : Effect.flatMap(position.addTo(body), send as () => Call)
    }
  })

  // A local handle still describes its session after it is removed. This one has only what it last heard.
  let known = first
  const remember = (name: string) =>
    Effect.map(calls.call<SessionInfo>(pathOf(name)), (info) => {
      known = info
      return info
    })
  const info = Effect.catchAll(remember("info"), (error) => {
    if (isFinished(known)) return Effect.succeed(known)
    const isLost = error instanceof DriverError && error.reason === "Disconnected"
    return isLost || isNotFound(error)
      ? Effect.succeed({ ...known, status: isLost ? "lost" : "killed" })
      : Effect.fail(error)
  })
  const lastExit = (error: unknown): Call =>
    isFinished(known) ? Effect.succeed({ exitCode: known.exitCode, signal: known.signal }) : Effect.fail(error)
  const evenIfGone = (call: Call): Call => Effect.asVoid(Effect.catchIf(call, isNotFound, () => Effect.void))

  // A broken link fails any call with a `DriverError`, also one that cannot fail in this process.
  return withChecks({
    ...members,
    id: first.id,
    info,
    exit: Effect.catchIf(members.exit as Call, isNotFound, lastExit),
    restart: (options: RestartOptions) =>
      launch(pathOf("restart"), { callerEnvironment: process.env as Record<string, string>, ...options }),
    kill: evenIfGone(members.kill as Call),
    remove: evenIfGone(remember("remove")),
  } as Session)
}
