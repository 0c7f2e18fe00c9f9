import type { Signal } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { behaviour, claim, given } from "../Case.js"
import { same } from "../expectations.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

const catchable: ReadonlyArray<Signal> = ["SIGHUP", "SIGINT", "SIGUSR1", "SIGUSR2", "SIGTERM"]

const refuses = (trial: Trial, signal: Signal) =>
  Effect.gen(function* () {
    const program = yield* trial.prepare([], [step.awaitEnter, step.exit(0)])
    const outcome = yield* Effect.either(program.process.signal(signal))
    same("The outcome of a signal", Either.isLeft(outcome) ? outcome.left.reason : "success", "Unsupported")
    yield* program.type("\r")
    yield* program.exitsWith(0)
  })

export const signals = behaviour("signals", [
  given(
    "signal",
    claim("delivers each signal to the program's handler", function* (trial) {
      const program = yield* trial.prepare(
        catchable.map((signal) => step.trap(signal, [step.mark(signal)])),
        [step.listen],
      )
      for (const signal of catchable) {
        yield* program.process.signal(signal)
        yield* program.fact(signal)
      }
    }),
    claim("refuses a signal as Unsupported, and the program goes on", function* (trial) {
      yield* refuses(trial, "SIGTERM")
    }),
  ),

  given(
    "signal",
    claim("signals the program, and not its children", function* (trial) {
      const child = step.background("child", [step.identify("child"), step.rest])
      const program = yield* trial.prepare([child, step.trap("SIGUSR1", [step.mark("caught")])], [step.listen])
      const identity = yield* program.identity("child")
      yield* program.process.signal("SIGUSR1")
      yield* program.fact("caught")
      same("The children that still run", yield* trial.running(identity), [identity])
    }),
    claim("refuses SIGKILL too", function* (trial) {
      yield* refuses(trial, "SIGKILL")
    }),
  ),

  given(
    "signal",
    claim("stops a program, continues it, and kills it while it is stopped", function* (trial) {
      const program = yield* trial.prepare([], [step.readLine, step.rest])
      yield* program.process.signal("SIGSTOP")
      yield* trial.run([step.sleep(30)])
      yield* program.process.signal("SIGCONT")
      yield* program.type("awake\r")
      same("The line that the program read", yield* program.fact("line"), "awake")
      yield* program.process.signal("SIGSTOP")
      yield* trial.run([step.sleep(30)])
      yield* program.process.signal("SIGKILL")
      yield* program.diesOf("SIGKILL")
    }),
    claim("refuses SIGSTOP too", function* (trial) {
      yield* refuses(trial, "SIGSTOP")
    }),
  ),
])
