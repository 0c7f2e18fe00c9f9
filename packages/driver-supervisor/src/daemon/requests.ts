import type { Capabilities, Machine, Reader } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { driverError, type Failure } from "../protocol/failures.js"
import { isOperation, type Operation, operations, type Params, type Result, validate } from "../protocol/messages.js"
import { DurableProgram } from "./DurableProgram.js"
import type { Launched } from "./launch.js"
import type { DaemonLimits } from "./limits.js"
import type { Programs } from "./Programs.js"
import type { Client, SupervisedProgram } from "./SupervisedProgram.js"

/** What every connection of a daemon shares. */
export interface Daemon {
  readonly machine: Machine["Type"]
  readonly capabilities: Capabilities
  readonly programs: Programs
  readonly limits: DaemonLimits
  /** Whether it outlives a connection. */
  readonly durable: boolean
}

/** The connection that a request came on. */
export interface Requester extends Client {
  program: SupervisedProgram | undefined
  /** Hangs up once nothing has come for this long. */
  watch(silenceMs: number): void
}

type Answer<A> = Effect.Effect<A, Failure>
type Handlers = {
  readonly [Op in Operation]: (params: Params<Op>, from: Requester, daemon: Daemon) => Answer<Result<Op>>
}

const refuse = (message: string): Answer<never> => driverError("Failed", message)

const noJobs = driverError("Unsupported", "The supervisor's driver cannot signal the foreground job.")
const noPorts = driverError("Unsupported", "The supervisor's driver cannot tell which ports are open.")

const withProgram = <A>({ program }: Requester, use: (program: SupervisedProgram) => Answer<A>): Answer<A> =>
  program === undefined ? refuse("This request needs a program. Send START or attach first.") : use(program)

const withProcess = <A>(from: Requester, use: (process: Launched) => Answer<A>): Answer<A> =>
  withProgram(from, (program) => Effect.flatMap(program.process, use))

const withDurable = <A>({ program }: Requester, use: (program: DurableProgram) => Answer<A>): Answer<A> =>
  program instanceof DurableProgram ? use(program) : refuse("This request needs a durable program.")

const isRepeat = ({ program }: Requester, token: string | undefined): boolean =>
  token !== undefined && program instanceof DurableProgram && program.isRepeat(token)

const done = <E>(effect: Effect.Effect<unknown, E>): Effect.Effect<null, E> => Effect.as(effect, null)

const kept = ({ programs }: Daemon, host: string, key: string): DurableProgram | undefined =>
  programs.keptFor(host).find(({ unit }) => unit === key)

const handlers: Handlers = {
  hello: ({ silenceMs }, from, { durable, capabilities, machine }) => {
    from.watch(silenceMs ?? 0)
    return Effect.succeed({ durable, capabilities, platform: machine.platform })
  },
  resolveDirectory: ({ path, base }, _, { machine }) => machine.resolveDirectory(path, base),
  resolveExecutable: ({ command, cwd, path }, _, { machine }) => machine.resolveExecutable(command, { cwd, path }),
  defaultShell: (_params, _, { machine }) => machine.defaultShell,
  environment: (_params, _, { machine }) => machine.environment,
  stage: ({ files }, _, { machine }) => machine.stage(files),

  list: ({ host }, _, { programs }) =>
    Effect.succeed(programs.keptFor(host).map(({ unit, cursor }) => ({ key: unit, cursor }))),
  label: ({ host, key }, _, daemon) => Effect.succeed(kept(daemon, host, key)?.label ?? null),
  attach: (params, from, daemon) => {
    if (from.program !== undefined) return refuse("This connection already has a program.")
    const program = kept(daemon, params.host, params.key)
    if (program === undefined)
      return refuse(
        "The supervisor no longer has this session: it was removed or expired, or the daemon has restarted.",
      )
    const refusal = program.refusal(params)
    if (refusal !== undefined) return refuse(refusal)
    from.program = program
    return Effect.succeed(program.attach(from, params))
  },

  resize: (size, from) => done(withProcess(from, (process) => process.resize(size))),
  signal: ({ name, once }, from) =>
    done(isRepeat(from, once) ? Effect.void : withProcess(from, (process) => process.signal(name))),
  signalForeground: ({ name, once }, from) =>
    done(
      isRepeat(from, once) ? Effect.void : withProcess(from, (process) => process.signalForeground?.(name) ?? noJobs),
    ),
  foreground: (_, from) =>
    withProcess(from, (process) => Effect.map(process.foreground ?? Effect.succeed(null), (found) => found ?? null)),
  listeners: ({ port }, from) => withProcess(from, (process) => process.listeners?.(port) ?? noPorts),
  reader: (_, from) =>
    withProcess(from, (process) =>
      from.program?.input.queued ? Effect.succeed<Reader>({ state: "busy" }) : process.reader,
    ),
  modes: (_, from) => withProcess(from, (process) => Effect.map(process.modes, (modes) => modes ?? null)),
  terminate: (_, from) => done(withProgram(from, (program) => program.terminate)),
  hasSurvivors: (_, from) => withProcess(from, (process) => process.hasSurvivors),
  disown: (_, from) => done(withProcess(from, (process) => process.disown)),

  relabel: ({ label }, from) =>
    done(withDurable(from, (program) => Effect.sync(() => Object.assign(program, { label })))),
  annotate: ({ text, once }, from) =>
    done(isRepeat(from, once) ? Effect.void : withDurable(from, (program) => program.annotate(text))),
  detach: (_, from) => done(withDurable(from, (program) => Effect.sync(() => program.detach()))),
  forget: (_, from) => done(withDurable(from, (program) => program.forget)),
}

const perform = <Op extends Operation>(op: Op, params: unknown, from: Requester, daemon: Daemon): Answer<Result<Op>> =>
  Effect.matchEffect(validate(`${op} request`, operations[op].params, params), {
    onFailure: ({ message }) => refuse(message),
    onSuccess: (valid) => handlers[op](valid, from, daemon),
  })

/** Carries a request out. One that this daemon does not know fails alone, so clients can be newer than daemons. */
export const answer = (op: string, params: unknown, from: Requester, daemon: Daemon): Answer<unknown> =>
  isOperation(op)
    ? perform(op, params ?? {}, from, daemon)
    : driverError("Unsupported", `This supervisor has no request ${JSON.stringify(op.slice(0, 80))}. Update it.`)
