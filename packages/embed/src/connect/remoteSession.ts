import { DriverError, isFinished, type RestartOptions, type Session, type SessionInfo } from "@ptyard/core"
import { bodyOf, type MemberName, sessionMembers } from "@ptyard/core/remote"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import type { Calls } from "./Calls.js"

type Call = Effect.Effect<unknown, unknown>

/** What a session's handle needs of its owner's. */
export interface Surroundings {
  readonly calls: Calls
  /** The name of this client's wait position. */
  readonly position: string
  /** Makes the request of a spawn or a restart, and asks its `permission` here. */
  launch(path: string, options: RestartOptions): Call
}

const isNotFound = Predicate.isTagged("SessionNotFoundError")

/** Lets effects start in the order in which they were run, which Effect's semaphore does not. */
const makeQueue = () => {
  let last: Promise<unknown> = Promise.resolve()
  return (call: Call, holdsUpOthers: boolean): Call =>
    Effect.suspend(() => {
      const before = last
      let leave = (): void => {}
      if (holdsUpOthers) last = new Promise<void>((resolve) => (leave = resolve)).then(() => before)
      return Effect.promise(() => before).pipe(Effect.andThen(call), Effect.ensuring(Effect.sync(leave)))
    })
}

/** A session in the daemon. It never acts on a later one of the same name. */
export const remoteSession = ({ calls, position, launch }: Surroundings, first: SessionInfo): Session => {
  const pathOf = (name: string): string =>
    `/pty-sessions/${encodeURIComponent(first.id)}/${name}?createdAt=${first.createdAt}`
  const inTurn = makeQueue()

  const invoke = (name: MemberName, args: ReadonlyArray<unknown>): Call | Stream.Stream<unknown, unknown> => {
    const { streams, holds, waits, types } = sessionMembers[name]
    const body = bodyOf(sessionMembers[name], args)
    if (streams) return Stream.unwrapScoped(calls.open(pathOf(name), body))
    if (holds) return Effect.flatten(Effect.flatMap(calls.open(pathOf(name), body), Stream.runHead)) as Call
    const call = calls.call(pathOf(name), waits ? { ...body, as: body.as ?? position } : body)
    // Separate connections keep no order. A call that goes on to wait comes after earlier typing, but holds up none.
    return types ? inTurn(call, !waits) : call
  }
  const members = Object.entries(sessionMembers).map(([name, { takes }]) => [
    name,
    takes ? (...args: Array<unknown>) => invoke(name as MemberName, args) : invoke(name as MemberName, []),
  ])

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

  return {
    ...Object.fromEntries(members),
    id: first.id,
    info,
    exit: Effect.catchIf(calls.call(pathOf("exit")), isNotFound, lastExit),
    expect: (sought: unknown) =>
      invoke("expect", [typeof sought === "string" || sought instanceof RegExp ? { pattern: sought } : sought]),
    restart: (options: RestartOptions = {}) => launch(pathOf("restart"), options),
    kill: evenIfGone(calls.call(pathOf("kill"))),
    remove: evenIfGone(remember("remove")),
  }
}
