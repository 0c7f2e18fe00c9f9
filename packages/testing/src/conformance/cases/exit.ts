import { type Signal, signalNumbers } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { behaviour, claim, given } from "../Case.js"
import { insist, same } from "../expectations.js"
import * as step from "../steps/index.js"
import type { Step } from "../steps/Step.js"
import type { Trial } from "../Trial.js"

/** Among them are those that runtimes ignore or block, and so may pass on to a program. */
const fatal: ReadonlyArray<Signal> = [
  "SIGHUP",
  "SIGINT",
  "SIGQUIT",
  "SIGKILL",
  "SIGUSR1",
  "SIGSEGV",
  "SIGPIPE",
  "SIGALRM",
  "SIGTERM",
  "SIGXFSZ",
]

const reportsEachDeath = (trial: Trial) =>
  Effect.forEach(fatal, (signal) =>
    Effect.flatMap(trial.run([step.raise(signal), step.exit(0)]), (program) => program.diesOf(signal)),
  )

/** A program that exits with 3, and leaves a child that does not mind the hang-up. */
const leaveChild = (trial: Trial, does: Step) =>
  Effect.gen(function* () {
    const child = step.background("child", [step.ignore("SIGHUP"), step.identify("child"), does])
    const program = yield* trial.start([child, step.awaitEnter, step.say("last words"), step.exit(3)])
    yield* program.identity("child")
    yield* program.type("\r")
    yield* program.exitsWith(3)
    insist(program.output.text.includes("last words"), "The program's last words were lost.")
    // Gives output that should not follow the exit the time to come.
    yield* trial.run([step.sleep(30)])
  })

export const exit = behaviour("exit", [
  claim("reports the exit code, also one that looks like a signal's or a shell's", function* (trial) {
    for (const code of [0, 1, 42, 126, 127, 128 + signalNumbers.SIGTERM, 255])
      yield* (yield* trial.run([step.exit(code)])).exitsWith(code)
  }),

  given(
    "exactSignals",
    claim("reports death by a signal as that signal", function* (trial) {
      yield* reportsEachDeath(trial)
    }),
    claim("reports death by signal n as exit code 128 + n", function* (trial) {
      yield* reportsEachDeath(trial)
    }),
  ),

  claim("gives the same status to all who wait, before the exit and after it", function* (trial) {
    const program = yield* trial.prepare([], [step.awaitEnter, step.exit(9)])
    const waiters = yield* Effect.replicateEffect(Effect.fork(program.exitsWith(9)), 3)
    yield* program.type("\r")
    yield* Fiber.joinAll(waiters)
    yield* program.exitsWith(9)
  }),

  claim("reports exit though a grandchild holds the terminal", function* (trial) {
    yield* leaveChild(trial, step.rest)
  }),

  claim("reports exit though a grandchild keeps writing, and delivers nothing after it", function* (trial) {
    yield* leaveChild(trial, step.chatter)
  }),

  claim("waits for a program that has closed its terminal, and leaves it in peace", function* (trial) {
    yield* (yield* trial.run([step.closeStreams, step.sleep(250), step.exit(5)])).exitsWith(5)
  }),

  claim("does not take a stopped program for one that has ended", function* (trial) {
    const program = yield* trial.start([step.identify("program"), step.readLine, step.exit(8)])
    const identity = yield* program.identity("program")
    yield* trial.send("SIGSTOP", identity)
    yield* trial.run([step.sleep(50)])
    yield* trial.send("SIGCONT", identity)
    yield* program.type("awake\r")
    same("The line that the program read", yield* program.fact("line"), "awake")
    yield* program.exitsWith(8)
  }),
])
