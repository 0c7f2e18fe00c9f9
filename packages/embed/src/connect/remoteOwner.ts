import { isAbsolute, resolve } from "node:path"
import {
  type AskPermission,
  CapacityError,
  isFinished,
  type Owner,
  OwnerClosedError,
  type RestartOptions,
  type Session,
  type SessionEvent,
  type SessionInfo,
  SessionNotFoundError,
  type SpawnOptions,
  type WaitOptions,
  type WaitResult,
} from "@ptyard/core"
import { askingHere, defined, racesElsewhere } from "@ptyard/core/internal"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Stream from "effect/Stream"
import { ownSettings } from "../daemon/index.js"
import type { Calls } from "./Calls.js"
import type { ClientRules } from "./ClientRules.js"
import { ReadPosition } from "./ReadPosition.js"
import { remoteSession } from "./remoteSession.js"

/** A variable that is undefined is to be unset, and JSON would drop it. */
const unsetAsNull = (value: string | undefined): string | null => value ?? null

const isDisconnected = (error: unknown): boolean =>
  Predicate.hasProperty(error, "reason") && error.reason === "Disconnected"

const ownerClosed = (): OwnerClosedError =>
  new OwnerClosedError({ message: "This owner has been closed, so nothing was started. Connect again." })

/** What a spawn leaves out must come from this process, and not from the daemon. */
const withDefaults = (options: SpawnOptions, rules: ClientRules): SpawnOptions => {
  const { size, environment, screen, reach, shellIntegration, keepTabs } = rules
  const here = { project: ".", baseEnvironment: process.env, process: ownSettings() }
  return { size, environment, screen, reach, shellIntegration, keepTabs, ...here, ...defined(options) } as SpawnOptions
}

/**
 * A project's sessions in the daemon, as an owner. What it spawns has this process's directory, variables and limits.
 * It has a read position of its own, and closing it ends only what it started.
 */
export const remoteOwner = (calls: Calls, rules: ClientRules): Owner => {
  const { project } = calls.link
  const position = new ReadPosition(calls.link)
  const closing = Effect.runSync(Deferred.make<void>())
  /** Completes with the sessions that closing removed. */
  const closed = Effect.runSync(Deferred.make<ReadonlyArray<string>>())
  const handles = new Map<string, WeakRef<Session>>()
  const births = new WeakMap<Session, number>()
  const collected = new FinalizationRegistry<string>((key) => handles.get(key)?.deref() ?? handles.delete(key))
  const keyOf = ({ id, createdAt }: SessionInfo): string => `${id} ${createdAt}`
  const started = new Set<string>()
  /** Each completes when its spawn has succeeded or failed. */
  const spawning = new Set<Deferred.Deferred<void>>()

  const launch = (path: string, { permission, ...options }: RestartOptions) => {
    // The daemon stands elsewhere, and would not know where a relative path starts.
    const absolute = (directory: string | undefined) =>
      typeof directory === "string" && directory !== "" && !isAbsolute(directory) ? resolve(directory) : directory
    const body = {
      ...options,
      project: absolute(options.project),
      env: options.env && Record.map(options.env, unsetAsNull),
    }
    if (typeof permission !== "function") return calls.call<SessionInfo>(path, { ...body, permission })
    const ask: AskPermission = (request) =>
      request.kind === "external_directory" && rules.outsideProject === "allow"
        ? Effect.succeed(true)
        : permission(request)
    return askingHere(ask, (answers) => calls.call<SessionInfo>(path, { ...body, answers }))
  }

  const race = (sessions: ReadonlyArray<Session>, options: WaitOptions) => {
    const [ids, createdAt] = [sessions.map(({ id }) => id), sessions.map((session) => births.get(session))]
    return Effect.flatMap(position.addTo({ ...options, ids, createdAt }), (body) =>
      calls.call<WaitResult>("/pty-sessions/first", body),
    )
  }

  const handleOf = (info: SessionInfo): Session => {
    const known = handles.get(keyOf(info))?.deref()
    if (known !== undefined) return known
    const session = remoteSession({ calls, position, launch }, info)
    handles.set(keyOf(info), new WeakRef(session))
    births.set(session, info.createdAt)
    racesElsewhere.set(session, race)
    collected.register(session, keyOf(info))
    return session
  }

  const list = Effect.catchIf(calls.call<ReadonlyArray<SessionInfo>>("/pty-sessions/list"), isDisconnected, () =>
    Effect.succeed([]),
  )

  /** Spawns that are still on their way count too. */
  const checkRoom = (ahead: number) =>
    Effect.gen(function* () {
      const limit = rules.maxSessionsPerOwner
      if (started.size + ahead < limit) return
      const earlier = new Set(started)
      const running = (yield* list).filter((info) => earlier.has(keyOf(info)) && !isFinished(info))
      if (running.length + ahead < limit) return
      const message = `This owner's limit of ${limit} sessions is reached. Kill one, or wait for one to exit.`
      return yield* new CapacityError({ scope: "owner", limit, message })
    })

  const failIfClosing = Effect.whenEffect(Effect.suspend(ownerClosed), Deferred.isDone(closing))

  /** Closing waits for a spawn, but not for a person to answer its question. */
  const untilClosing = (permission: SpawnOptions["permission"]): SpawnOptions["permission"] =>
    typeof permission === "function"
      ? (request) => Effect.raceFirst(permission(request), Effect.as(closing, false))
      : permission

  const start = (options: SpawnOptions, ahead: number) =>
    Effect.gen(function* () {
      yield* failIfClosing
      yield* checkRoom(ahead)
      const permission = untilClosing(options.permission)
      const info = yield* launch("/pty-sessions", withDefaults({ ...options, permission }, rules)).pipe(
        Effect.tapError(() => failIfClosing),
      )
      started.add(keyOf(info))
      yield* failIfClosing
      return handleOf(info)
    })

  const spawn = (options: SpawnOptions = {}) =>
    Effect.flatMap(Deferred.make<void>(), (over) =>
      Effect.acquireUseRelease(
        Effect.sync(() => spawning.add(over).size - 1),
        (ahead) => start(options, ahead),
        () => {
          spawning.delete(over)
          return Deferred.succeed(over, undefined)
        },
      ),
    )

  const get = (id: string) =>
    Effect.flatMap(list, (all) => {
      const info = all.find((candidate) => candidate.id === id)
      if (info !== undefined) return Effect.succeed(handleOf(info))
      return new SessionNotFoundError({ id, message: `There is no session ${id}. List the sessions to see their ids.` })
    })

  const close = Effect.gen(function* () {
    yield* Deferred.succeed(closing, undefined)
    yield* Effect.all([...spawning])
    const mine = (yield* list).filter((info) => started.has(keyOf(info)))
    const end = (session: Session) => Effect.andThen(session.kill, session.remove)
    yield* Effect.forEach(mine.map(handleOf), end, { concurrency: 32, discard: true })
    yield* Deferred.succeed(closed, mine.map(keyOf))
  }).pipe(Effect.ensuring(Effect.sync(() => position.free())))

  /** The daemon's stream goes on after this owner has closed. This one ends once it has told of its sessions' removal. */
  const events = Effect.map(calls.open<SessionEvent>("/pty-sessions/events", {}), (stream) => {
    const [startedBefore, removed] = [started.size, new Set<string>()]
    let owed: ReadonlyArray<string> | undefined
    const atClose = Effect.map(closed, (keys) => {
      owed = [...keys, ...[...started].slice(startedBefore)]
      return undefined
    })
    return Stream.merge(stream, atClose, { haltStrategy: "left" }).pipe(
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
