import {
  type Capabilities,
  DriverError,
  type ExitStatus,
  type PtyProcess,
  type Signal,
  shellStatus,
  TerminateError,
  WriteError,
} from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Scope from "effect/Scope"
import type { FakeProcess } from "./FakeProcess.js"
import type { FakeTerminal } from "./FakeTerminal.js"

const writer = (terminal: FakeTerminal<FakeProcess>): PtyProcess["write"] => {
  const turns: Array<object> = []
  const send = (bytes: Uint8Array, turn: object) =>
    Effect.gen(function* () {
      let offset = 0
      do {
        yield* terminal.changes.until(() => !terminal.open || (turns[0] === turn && terminal.inputRoom > 0))
        if (!terminal.open) return yield* new WriteError({ reason: "Exited", message: "The program has ended." })
        const piece = bytes.subarray(offset, offset + terminal.inputRoom)
        offset += piece.length
        terminal.type(piece)
      } while (offset < bytes.length)
    })
  return (bytes) =>
    Effect.acquireUseRelease(
      Effect.sync(() => {
        const turn = {}
        turns.push(turn)
        return turn
      }),
      (turn) => send(bytes, turn),
      (turn) =>
        Effect.sync(() => {
          turns.splice(turns.indexOf(turn), 1)
          terminal.changes.announce()
        }),
    )
}

/** The host's end of a fake terminal, with the weaker behaviour of each capability that it lacks. */
export const hostSide = (
  program: FakeProcess,
  terminal: FakeTerminal<FakeProcess>,
  can: Capabilities,
): Effect.Effect<PtyProcess, never, Scope.Scope> => {
  let disowned = false
  const withinReach = () =>
    terminal.processes.filter(
      (process) => !disowned && process.running && (program.spec.reach === "tree" || !terminal.detached.has(process)),
    )
  const signalAll = (signal: Signal) => {
    // Children first, so that each gets this signal and not the hang-up of the program's exit.
    for (const process of withinReach().reverse()) process.kill(signal)
  }
  // An interactive shell, known by its ignoring SIGTTOU, ignores SIGTERM too. It leaves on a hang-up.
  const allGone = terminal.changes
    .until(() => withinReach().every((process) => process.ignores("SIGTTOU")))
    .pipe(
      Effect.andThen(() => signalAll("SIGHUP")),
      Effect.andThen(terminal.changes.until(() => withinReach().length === 0)),
    )

  const isTracked = () => can.reach || program.running

  const endAll = Effect.gen(function* () {
    if (!isTracked()) return
    signalAll("SIGTERM")
    for (const process of withinReach()) if (process.stopped) process.kill("SIGCONT")
    if (withinReach().length === 0) return
    yield* Effect.race(Effect.interruptible(allGone), Effect.interruptible(Effect.sleep(program.spec.graceMs)))
    signalAll("SIGKILL")
    const survivors = withinReach().map(({ pid }) => pid)
    if (survivors.length > 0)
      return yield* new TerminateError({ survivors, message: `Could not end ${survivors.join(", ")}.` })
  })
  const terminate = Effect.unsafeMakeSemaphore(1).withPermits(1)(endAll)

  const giveUp = ({ message }: TerminateError) =>
    Effect.sync(() => terminal.close(Exit.fail(new DriverError({ driver: "fake", reason: "Failed", message }))))

  const reported = (status: ExitStatus): ExitStatus =>
    can.exactSignals ? status : { exitCode: shellStatus(status), signal: null }
  const noSignals = new DriverError({ driver: "fake", reason: "Unsupported", message: "This fake sends no signals." })

  return Effect.as(
    Effect.addFinalizer(() => Effect.catchAll(terminate, giveUp)),
    {
      pid: program.pid,
      exit: terminal.changes
        .until(() => terminal.outcome !== undefined)
        .pipe(
          Effect.flatMap(() => terminal.outcome ?? Effect.never),
          Effect.map(reported),
        ),
      write: writer(terminal),
      resize: (size) => Effect.sync(() => void (can.resize && terminal.open && terminal.resize(size))),
      signal: (name) => Effect.suspend(() => (can.signal ? Effect.sync(() => program.kill(name)) : noSignals)),
      foreground: Effect.sync(() => {
        const first = terminal.open ? terminal.foreground.find(({ running }) => running) : undefined
        return first && { pid: first.pid, name: first.name }
      }),
      signalForeground: (name) =>
        can.signal
          ? Effect.sync(() => void (terminal.open && terminal.signalForeground(name)))
          : Effect.fail(noSignals),
      setFlowing: (flowing) => terminal.setPaused(can.pause && !flowing),
      reader: Effect.sync(() => (can.inspect ? program.reader : { state: "unknown" })),
      untilReading: terminal.changes.until(
        () => can.inspect && terminal.claimedReader === undefined && terminal.reader.state === "reading",
      ),
      modes: Effect.sync(() => (can.inspect && terminal.open ? program.modes : undefined)),
      terminate,
      hasSurvivors: Effect.sync(() => isTracked() && withinReach().length > 0),
      disown: Effect.sync(() => {
        disowned = !program.running
      }),
    } satisfies PtyProcess,
  )
}
