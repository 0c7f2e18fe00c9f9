import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { behaviour, claim, given } from "../Case.js"
import { insist, same } from "../expectations.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Steps } from "../steps/Step.js"
import type { Trial } from "../Trial.js"

/** A grace that only a faulty driver uses up, however busy the machine. */
const ampleGraceMs = 30_000

const timeToTerminate = (program: Subject) =>
  Effect.map(Effect.timed(program.terminate), ([time]) => Duration.toMillis(time))

const endsEarly = (program: Subject) =>
  Effect.map(timeToTerminate(program), (ms) => insist(ms < ampleGraceMs, "The kill used up the whole grace."))

/** All that is known when the backend chooses the grace: a kill ends the program, and its exit is reported. */
const endsAnyhow = (trial: Trial, first: Steps) =>
  Effect.gen(function* () {
    const program = yield* trial.prepare([...first, step.identify("program")], [step.listen])
    const identity = yield* program.identity("program")
    yield* program.terminate
    same("The processes that still run", yield* trial.running(identity), [])
    yield* program.exit
  })

const cleansUp = step.trap("SIGTERM", [step.mark("asked"), step.sleep(200), step.mark("tidy"), step.exit(7)])

export const grace = behaviour("grace", [
  claim("ends a program with SIGTERM, and does not wait out the grace", function* (trial) {
    const program = yield* trial.prepare([], [step.rest], { graceMs: ampleGraceMs })
    yield* endsEarly(program)
    yield* program.diesOf("SIGTERM")
  }),

  given(
    "reach",
    claim("leaves a program that handles SIGTERM undisturbed in its grace", function* (trial) {
      const program = yield* trial.prepare([cleansUp], [step.listen], { graceMs: ampleGraceMs })
      yield* endsEarly(program)
      yield* program.exitsWith(7)
      yield* program.fact("tidy")
    }),
    claim("ends a program that handles SIGTERM", function* (trial) {
      yield* endsAnyhow(trial, [cleansUp])
    }),
  ),

  given(
    "reach",
    claim("sends SIGKILL after the grace, and not before", function* (trial) {
      const graceMs = 300
      const program = yield* trial.prepare([step.ignore("SIGTERM")], [step.rest], { graceMs })
      const ms = yield* timeToTerminate(program)
      // Timers and clocks round differently.
      insist(ms > graceMs - 20, `The kill took ${Math.round(ms)} ms of a grace of ${graceMs}.`)
      yield* program.diesOf("SIGKILL")
    }),
    claim("ends a program that ignores SIGTERM", function* (trial) {
      yield* endsAnyhow(trial, [step.ignore("SIGTERM"), step.ignore("SIGHUP")])
    }),
  ),

  given(
    "reach",
    claim("joins a second kill to the first, so the program is asked once", function* (trial) {
      const program = yield* trial.prepare([cleansUp], [step.listen], { graceMs: ampleGraceMs })
      const first = yield* Effect.fork(program.terminate)
      yield* program.fact("asked")
      yield* Effect.all([program.terminate, Fiber.join(first)], { concurrency: 2 })
      yield* program.exitsWith(7)
      same("The number of SIGTERMs", program.output.facts("asked").length, 1)
    }),
    claim("takes several kills at once", function* (trial) {
      const program = yield* trial.prepare([], [step.rest])
      yield* Effect.replicateEffect(program.terminate, 3, { concurrency: 3 })
      yield* program.diesOf("SIGTERM")
    }),
  ),

  claim("ends an idle interactive shell without waiting out the grace", function* (trial) {
    const shell = yield* trial.start([step.interactiveShell], { graceMs: ampleGraceMs })
    yield* shell.see("a prompt", () => shell.output.text.includes("prompt> "))
    yield* endsEarly(shell)
    yield* shell.exit
  }),

  claim("ends a program that is stopped", function* (trial) {
    const program = yield* trial.start([step.identify("program"), step.rest])
    const identity = yield* program.identity("program")
    yield* trial.send("SIGSTOP", identity)
    yield* program.terminate
    same("The processes that still run", yield* trial.running(identity), [])
    yield* program.exit
  }),
])
