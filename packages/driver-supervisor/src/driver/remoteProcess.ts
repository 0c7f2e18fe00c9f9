import { randomUUID } from "node:crypto"
import {
  type DriverError,
  type DurableOutput,
  type DurableProcess,
  type Reader,
  type SpawnSpec,
  TerminateError,
} from "@ptyard/core"
import { writeTo } from "@ptyard/posix/internal"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { asDriverError, driverError, type Failure } from "../protocol/failures.js"
import type { Operation, Params, Start } from "../protocol/messages.js"
import type { Route } from "./Link.js"
import { RemoteTerminal } from "./RemoteTerminal.js"
import { deadline } from "./timeouts.js"

export const startOf = ({ size, timeoutSeconds, ...spec }: SpawnSpec): Start => ({
  command: spec.command,
  args: spec.args,
  cwd: spec.cwd,
  env: spec.env,
  ...size,
  runtimeSeconds: timeoutSeconds,
  reach: spec.reach,
  graceMs: spec.graceMs,
})

const busy: Reader = { state: "busy" }
const unlinked = driverError(
  "Disconnected",
  "The link to the supervisor is down, so its ports cannot be told. Try again.",
)

const processOf = (terminal: RemoteTerminal, stopMs: number): DurableProcess => {
  const command = <Op extends Operation>(op: Op, params: Params<Op>): Effect.Effect<void, DriverError> =>
    Effect.mapBoth(terminal.request(op, params), { onFailure: asDriverError, onSuccess: () => undefined })
  const whileRunning = (effect: () => Effect.Effect<void, DriverError>) =>
    Effect.suspend(() => (terminal.hasExited ? Effect.void : effect()))
  const inTransit = (): boolean => !terminal.isLinked || !terminal.input.isIdle || terminal.output.isHolding

  const overdue = driverError("Disconnected", `The supervisor did not end the program within ${stopMs} ms.`)
  const inStoppingTime = deadline(stopMs, () => terminal.fail(overdue))
  /** Losing the link is itself the order to end a program, unless it is durable. */
  const unconfirmed = (error: Failure): Effect.Effect<void, TerminateError> => {
    if (error._tag === "TerminateError") return error
    if (error !== overdue && (terminal.hasExited || !terminal.isDurable)) return Effect.void
    const survivors = terminal.pid === undefined ? [] : [terminal.pid]
    return new TerminateError({ survivors, message: `The program may still be running. ${error.message}` })
  }

  return {
    pid: terminal.pid,
    exit: terminal.exit,
    write: (bytes) => writeTo(terminal.input.writes, bytes),
    resize: ({ cols, rows }) => whileRunning(() => command("resize", { cols, rows })),
    signal: (name) => whileRunning(() => command("signal", { name, once: randomUUID() })),
    foreground: Effect.map(terminal.probe("foreground", {}), (found) => found ?? undefined),
    signalForeground: (name) => whileRunning(() => command("signalForeground", { name, once: randomUUID() })),
    // A request would wait for the link to come back, and hold up a list of every session.
    listeners: (port) =>
      Effect.suspend(() =>
        terminal.isLinked ? Effect.mapError(terminal.request("listeners", { port }), asDriverError) : unlinked,
      ),
    setFlowing: (flowing) => terminal.output.setFlowing(flowing),
    reader: Effect.suspend(() =>
      inTransit()
        ? Effect.succeed(busy)
        : Effect.map(terminal.probe("reader", {}), (reader) => (reader === undefined || inTransit() ? busy : reader)),
    ),
    modes: Effect.map(terminal.probe("modes", {}), (modes) => modes ?? undefined),
    terminate: terminal.request("terminate", {}).pipe(inStoppingTime, Effect.asVoid, Effect.catchAll(unconfirmed)),
    hasSurvivors: Effect.orElseSucceed(inStoppingTime(terminal.request("hasSurvivors", {})), () => false),
    disown: Effect.ignore(inStoppingTime(command("disown", {}))),
    relabel: (label) => command("relabel", { label }),
    annotate: (text) =>
      Effect.suspend(() => command("annotate", { text, once: randomUUID() })).pipe(
        Effect.tap(() => terminal.output.flush()),
      ),
    forget: inStoppingTime(command("forget", {})),
  }
}

/** A process in the daemon, for as long as the scope lasts. `begin` starts it, or attaches to it. */
export const remoteProcess = (
  route: Route,
  reader: DurableOutput,
  graceMs: number,
  begin: (terminal: RemoteTerminal) => Effect.Effect<void, Failure>,
): Effect.Effect<DurableProcess, Failure, Scope.Scope> =>
  Effect.gen(function* () {
    const terminal = new RemoteTerminal(route, reader)
    const close = terminal.close(graceMs)
    yield* Effect.addFinalizer(() => close)
    yield* Effect.onError(begin(terminal), () => close)
    yield* Effect.forkScoped(Effect.interruptible(terminal.stayLinked))
    const process = processOf(terminal, route.timeouts.stopMs + graceMs)
    // Hanging up would end the program too, but its last output and its status would be lost.
    yield* Effect.addFinalizer(() =>
      terminal.isDurable || terminal.hasExited ? Effect.void : Effect.ignore(process.terminate),
    )
    return process
  })
