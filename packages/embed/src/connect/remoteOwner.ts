import { randomUUID } from "node:crypto"
import { isAbsolute, resolve } from "node:path"
import {
  type AskPermission,
  CapacityError,
  isFinished,
  type Owner,
  OwnerClosedError,
  type RestartOptions,
  type Rules,
  type Session,
  type SessionEvent,
  type SessionInfo,
  SessionNotFoundError,
  type SpawnOptions,
  type WaitOptions,
  type WaitResult,
} from "@ptyard/core"
import { askingHere, racesElsewhere } from "@ptyard/core/remote"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Stream from "effect/Stream"
import type { Calls } from "./Calls.js"
import { remoteSession } from "./remoteSession.js"

/** The rules that a client chooses for its own spawns. The others are the daemon's. */
export type ClientRules = Pick<
  Rules,
  | "size"
  | "environment"
  | "screen"
  | "reach"
  | "shellIntegration"
  | "keepTabs"
  | "outsideProject"
  | "maxSessionsPerOwner"
>

/** A variable that is undefined is to be unset, and JSON would drop it. */
const unsetAsNull = (value: string | undefined): string | null => value ?? null

const isDisconnected = (error: unknown): boolean =>
  Predicate.hasProperty(error, "reason") && error.reason === "Disconnected"

/**
 * A project's sessions in the daemon, as an owner. What it spawns has this process's directory and variables, it has a
 * wait position of its own, and closing it ends only what it started.
 */
export const remoteOwner = (calls: Calls, rules: ClientRules): Owner => {
  const { project } = calls.link
  const position = `client-${randomUUID()}`
  /** Completes with the sessions that closing removed. */
  const closed = Effect.runSync(Deferred.make<ReadonlyArray<string>>())
  const handles = new Map<string, WeakRef<Session>>()
  const collected = new FinalizationRegistry<string>((key) => handles.get(key)?.deref() ?? handles.delete(key))
  const keyOf = ({ id, createdAt }: SessionInfo): string => `${id} ${createdAt}`
  const started = new Set<string>()

  const launch = (path: string, { permission, ...options }: RestartOptions, starts = false) => {
    // The daemon stands elsewhere, and would not know where a relative path starts.
    const absolute = (directory: string | undefined) =>
      typeof directory === "string" && directory !== "" && !isAbsolute(directory) ? resolve(directory) : directory
    const body = {
      ...options,
      project: absolute(options.project),
      env: options.env && Record.map(options.env, unsetAsNull),
    }
    if (typeof permission !== "function") return calls.call<SessionInfo>(path, { ...body, permission }, starts)
    const ask: AskPermission = (request) =>
      request.kind === "external_directory" && rules.outsideProject === "allow"
        ? Effect.succeed(true)
        : permission(request)
    return askingHere(ask, (answers) => calls.call<SessionInfo>(path, { ...body, answers }, starts))
  }

  const race = (sessions: ReadonlyArray<Session>, options: WaitOptions) =>
    calls.call<WaitResult>("/pty-sessions/first", {
      ...options,
      as: options.as ?? position,
      ids: sessions.map(({ id }) => id),
    })

  const handleOf = (info: SessionInfo): Session => {
    const known = handles.get(keyOf(info))?.deref()
    if (known !== undefined) return known
    const session = remoteSession({ calls, position, launch }, info)
    handles.set(keyOf(info), new WeakRef(session))
    racesElsewhere.set(session, race)
    collected.register(session, keyOf(info))
    return session
  }

  const list = Effect.catchIf(calls.call<ReadonlyArray<SessionInfo>>("/pty-sessions/list"), isDisconnected, () =>
    Effect.succeed([]),
  )
  const own = Effect.map(list, (all) => all.filter((info) => started.has(keyOf(info))))

  const spawn = (options: SpawnOptions = {}) =>
    Effect.gen(function* () {
      if (yield* Deferred.isDone(closed))
        return yield* new OwnerClosedError({
          message: "This owner has been closed, so nothing was started. Connect again.",
        })
      const limit = rules.maxSessionsPerOwner
      if (started.size >= limit && (yield* own).filter((info) => !isFinished(info)).length >= limit) {
        const message = `This owner's limit of ${limit} sessions is reached. Kill one, or wait for one to exit.`
        return yield* new CapacityError({ scope: "owner", limit, message })
      }
      const { size, environment, screen, reach, shellIntegration, keepTabs } = rules
      const defaults = {
        size,
        environment,
        screen,
        reach,
        shellIntegration,
        keepTabs,
        project: ".",
        baseEnvironment: process.env,
      }
      const given = Object.entries(options).filter(([, value]) => value !== undefined)
      const info = yield* launch("/pty-sessions", { ...defaults, ...Object.fromEntries(given) } as SpawnOptions, true)
      started.add(keyOf(info))
      return handleOf(info)
    })

  const get = (id: string) =>
    Effect.flatMap(list, (all) => {
      const info = all.find((candidate) => candidate.id === id)
      if (info !== undefined) return Effect.succeed(handleOf(info))
      return new SessionNotFoundError({ id, message: `There is no session ${id}. List the sessions to see their ids.` })
    })

  const close = Effect.gen(function* () {
    const mine = yield* own
    const end = (session: Session) => Effect.andThen(session.kill, session.remove)
    yield* Effect.forEach(mine.map(handleOf), end, { concurrency: 32, discard: true })
    yield* Deferred.succeed(closed, mine.map(keyOf))
  })

  /** The daemon's stream goes on after this owner has closed. This one ends once it has told of its sessions' removal. */
  const events = Effect.map(calls.open<SessionEvent>("/pty-sessions/events", {}, true), (stream) => {
    const [startedBefore, removed] = [started.size, new Set<string>()]
    let owed: ReadonlyArray<string> | undefined
    const closing = Effect.map(closed, (keys) => {
      owed = [...keys, ...[...started].slice(startedBefore)]
      return undefined
    })
    return Stream.merge(stream, closing).pipe(
      Stream.takeUntil((event) => {
        if (event?.type === "removed") removed.add(keyOf(event.info))
        return owed?.every((key) => removed.has(key)) ?? false
      }),
      Stream.filter(Predicate.isNotUndefined),
    )
  })

  // A broken link fails any call with a `DriverError`, also one that cannot fail in this process.
  return { name: project, spawn, get, list, events, close } as Owner
}
