// The daemon's half of start, restart, send and wait.
import { clickTarget, planWait } from "@ptyard/agent/internal"
import {
  isFinished,
  limits,
  NameTakenError,
  type Owner,
  presets,
  type Session,
  type SessionInfo,
  SpawnError,
  type SpawnFailure,
  type WaitOptions,
  type WaitResult,
  waitForFirst,
} from "@ptyard/core"
import type { DaemonRoute } from "@ptyard/server/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { bodyOf, type Requests, type Waited, type WaitRequest } from "./requests.js"
import { type Shape, shownAfter } from "./shown.js"

/** The commands share one place in each terminal's output. */
const position = "commands"

/** Set on a terminal that was started with no command. */
const shellTag = "ptyard.shell"

/** A command's wait, checked before anything is started or sent. */
interface Plan extends Shape {
  readonly options: WaitOptions
}

const planOf = (wait: WaitRequest) =>
  Effect.map(planWait(wait, { maxWaitMs: Infinity }), ({ options, filter }): Plan => {
    const isWhole = wait.whole === true
    return { isWhole, filter, options: { ...options, as: position, ...(isWhole && { maxLength: limits.pageText }) } }
  })

const factsOf = ({ id, exitCode, signal }: SessionInfo) => ({ name: id, exitCode, signal })

const notWaited = (session: Session): Effect.Effect<Waited> =>
  Effect.map(session.info, (info) => ({
    ...factsOf(info),
    reason: null,
    shown: [],
    commandExit: null,
    hiddenInput: false,
  }))

const replyOf = (session: Session, result: WaitResult, plan: Plan): Effect.Effect<Waited> =>
  Effect.map(shownAfter(session, result, plan), (shown) => ({
    ...factsOf(result.info),
    reason: result.reason,
    shown,
    commandExit: result.commandExit ?? null,
    commandExits: result.commandExits,
    linesSent: result.linesSent,
    hiddenInput: result.hiddenInput,
  }))

const waitOn = (session: Session, plan: Plan | undefined, more: WaitOptions = {}) =>
  plan === undefined
    ? notWaited(session)
    : Effect.flatMap(session.wait({ ...plan.options, ...more }), (result) => replyOf(session, result, plan))

const commandsEnded = (session: Session): Effect.Effect<number | undefined> =>
  Effect.map(Stream.runHead(session.followShell), (state) => Option.getOrUndefined(state)?.commands)

/**
 * A wait tells of every command that no earlier one has, such as those that a person ran while attached. That is what
 * `ptyard wait` is for, but their statuses must not pass for that of a `send` or a `start`.
 */
const withOwnStatus = <E>(session: Session, call: Effect.Effect<Waited, E>): Effect.Effect<Waited, E> =>
  Effect.gen(function* () {
    const before = yield* commandsEnded(session)
    const waited = yield* call
    const isEarlier = waited.commandExit !== null && before !== undefined && before === (yield* commandsEnded(session))
    return isEarlier ? { ...waited, commandExit: null } : waited
  })

type Start = Requests["start"]["body"]

const isSameCommand = (info: SessionInfo, { command, args }: Start): boolean =>
  command === undefined
    ? info.tags?.[shellTag] !== undefined
    : JSON.stringify([info.command, info.args]) === JSON.stringify([command, args])

/** tmux takes a whole command line as one argument, so people write it so here too. */
const withAdvice = (error: SpawnFailure, command = ""): SpawnFailure =>
  error._tag === "SpawnError" && error.reason === "ProgramNotFound" && /\s/.test(command)
    ? new SpawnError({
        reason: error.reason,
        message: `No program is named ${JSON.stringify(command)}. Leave out the quotes, or put sh -c before them.`,
      })
    : error

const findOrSpawn = (project: string, owner: Owner, request: Start) =>
  Effect.gen(function* () {
    const { name, command, args, cwd, env, baseEnvironment, cols, rows } = request
    const found = Option.getOrUndefined(yield* Effect.option(owner.get(name)))
    const info = found && (yield* found.info)
    if (found !== undefined && info?.status === "running") {
      if (isSameCommand(info, request)) return { session: found, isReused: true }
      const message = `${name} is running another command: ${info.title.slice(0, 200)}. Choose another name, or first: ptyard kill ${name}`
      return yield* new NameTakenError({ id: name, message })
    }
    if (found !== undefined && info !== undefined && !isFinished(info)) yield* found.kill
    const { size } = presets.agent
    const spawn = owner.spawn({
      ...{ name, command, args, cwd, baseEnvironment, replaceFinished: true },
      env: { ...env, PTYARD_TERMINAL: `${project}:${name}` },
      size: { cols: cols ?? size.cols, rows: rows ?? size.rows },
      tags: command === undefined ? { [shellTag]: "" } : undefined,
    })
    return { session: yield* Effect.mapError(spawn, (error) => withAdvice(error, command)), isReused: false }
  })

/** A second `start --pattern 'ready on'` asks whether the server is ready, and an earlier wait has used that line up. */
const hasPrinted = (session: Session, pattern: string) =>
  Effect.map(
    session.wait({ pattern, from: "program", as: "start", timeoutMs: 0, maxLength: 1 }),
    ({ reason }) => reason === "pattern",
  )

export const waitRoutes = (): Record<"start" | "restart" | "send" | "wait", DaemonRoute> => {
  // Of two starts of one name, the second must find the first's terminal, and not just its claim to the name.
  const oneAtATime = Effect.unsafeMakeSemaphore(1).withPermits(1)
  return {
    start: ({ requested }) =>
      Effect.gen(function* () {
        const request = yield* bodyOf("start")
        const plan = request.wait && (yield* planOf(request.wait))
        const { project, owner } = yield* requested
        const { session, isReused } = yield* oneAtATime(findOrSpawn(project, owner, request))
        const { cwd } = yield* session.info
        const runsIn = isReused && cwd !== request.cwd ? cwd : undefined
        const pattern = request.wait?.untilPattern
        const isReady = isReused && pattern !== undefined && (yield* hasPrinted(session, pattern))
        const waited = yield* withOwnStatus(session, waitOn(session, plan, isReady ? { timeoutMs: 0 } : {}))
        return { ...waited, reason: isReady && waited.reason !== "exit" ? "pattern" : waited.reason, isReused, runsIn }
      }),
    restart: ({ requested }) =>
      Effect.gen(function* () {
        const { name, wait } = yield* bodyOf("restart")
        const plan = wait && (yield* planOf(wait))
        const session = yield* (yield* requested).owner.get(name)
        // What the old program printed, and its shell's statuses, must not pass for the new one's.
        yield* session.wait({ as: position, timeoutMs: 0, maxLength: 1 })
        yield* session.restart()
        // It may have printed more as it was being ended.
        return yield* waitOn(session, plan, { from: "program", unseen: false })
      }),
    send: ({ requested }) =>
      Effect.gen(function* () {
        const { name, click, input: typed, wait } = yield* bodyOf("send")
        const plan = wait && (yield* planOf(wait))
        const session = yield* (yield* requested).owner.get(name)
        const input = click === undefined ? typed : { ...typed, click: yield* clickTarget(session, click) }
        if (plan === undefined) return yield* Effect.andThen(session.type(input), notWaited(session))
        const sending = Effect.flatMap(session.send(input, plan.options), (result) => replyOf(session, result, plan))
        return yield* withOwnStatus(session, sending)
      }),
    wait: ({ requested }) =>
      Effect.gen(function* () {
        const { names, wait } = yield* bodyOf("wait")
        const plan = yield* planOf(wait)
        const sessions = yield* Effect.forEach(names, (yield* requested).owner.get)
        const first = yield* waitForFirst(sessions, plan.options)
        return yield* replyOf(first.session, first, plan)
      }),
  }
}
