import * as Effect from "effect/Effect"
import { behaviour, claim, given } from "../Case.js"
import { insist, same, sameBytes } from "../expectations.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

/** More than every buffer between a program and its host holds, those of ssh included. */
const flood = 10_000_000

const startFlood = (trial: Trial) => trial.prepare([step.raw], [step.awaitEnter, step.zeros(flood), step.exit(0)])

const endsWhole = (program: Subject) =>
  Effect.map(program.exitsWith(0), () => same("The number of bytes", program.output.payload.length, flood))

export const pausing = behaviour("pausing", [
  given(
    "pause",
    claim("blocks a paused program and no other, and loses nothing", function* (trial) {
      const [paused, flowing] = yield* Effect.all([startFlood(trial), startFlood(trial)])
      paused.process.setFlowing(false)
      yield* paused.type("\n")
      // The one that flows is the clock: it starts later, and does the same work.
      yield* flowing.type("\n")
      yield* endsWhole(flowing)
      yield* trial.run([step.sleep(100)])
      insist(
        !paused.exited && paused.output.length < flood / 2,
        `A paused program printed ${paused.output.length} bytes.`,
      )
      paused.process.setFlowing(true)
      yield* endsWhole(paused)
    }),
    claim("keeps output coming when asked to pause", function* (trial) {
      const program = yield* startFlood(trial)
      program.process.setFlowing(false)
      yield* program.type("\n")
      yield* endsWhole(program)
    }),
  ),

  claim("needs one resume however often it was paused", function* (trial) {
    const program = yield* trial.prepare([step.raw], [step.awaitEnter, step.count(100), step.rest])
    for (const flowing of [true, true, false, false, false, true]) program.process.setFlowing(flowing)
    yield* program.type("\n")
    yield* program.see("output after a resume", () => program.output.text.endsWith("\n100\n"))
  }),

  claim("keeps every byte in order when paused and resumed from inside onOutput", function* (trial) {
    const last = 60_000
    let program: Subject | undefined
    let chunks = 0
    const onOutput = () => {
      program?.process.setFlowing(false)
      if (chunks++ % 2 === 0) program?.process.setFlowing(true)
      else setTimeout(() => program?.process.setFlowing(true), 1)
    }
    program = yield* trial.prepare([step.raw], [step.awaitEnter, step.count(last)], { onOutput })
    yield* program.type("\n")
    yield* program.exit
    sameBytes("The output", program.output.payload, step.counting(last))
  }),

  // Linux drops a newline that it is turning into CRLF just as output is stopped, by XOFF or `tcflow`.
  claim("loses no newline of a flood that is paused again and again", function* (trial) {
    const last = 400_000
    let program: Subject | undefined
    let sincePause = 0
    const onOutput = (bytes: Uint8Array) => {
      sincePause += bytes.length
      if (sincePause < 8_192) return
      sincePause = 0
      program?.process.setFlowing(false)
      setTimeout(() => program?.process.setFlowing(true), 1)
    }
    program = yield* trial.prepare([], [step.awaitEnter, step.count(last)], { onOutput })
    yield* program.type("\r")
    yield* program.exit
    const bytes = program.output.payload.filter((byte) => byte !== 13)
    sameBytes("The output", bytes.subarray(bytes.indexOf(49)), step.counting(last))
  }),

  claim("delivers input to a paused program, and reports its exit", function* (trial) {
    const program = yield* trial.prepare([step.raw], [step.awaitEnter, step.exit(4)])
    program.process.setFlowing(false)
    yield* program.type("\n")
    yield* program.exitsWith(4)
  }),

  claim("ends a paused program that is blocked on its output", function* (trial) {
    const program = yield* trial.start([
      step.raw,
      step.identify("program"),
      step.awaitEnter,
      step.zeros(flood),
      step.rest,
    ])
    const identity = yield* program.identity("program")
    program.process.setFlowing(false)
    yield* program.type("\n")
    yield* trial.run([step.sleep(50)])
    yield* program.terminate
    yield* program.exit
    same("The processes that still run", yield* trial.running(identity), [])
  }),
])
