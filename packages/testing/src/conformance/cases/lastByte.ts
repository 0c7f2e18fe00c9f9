import * as Effect from "effect/Effect"
import { joinBytes, toBytes } from "../../bytes.js"
import { behaviour, claim } from "../Case.js"
import { sameBytes } from "../expectations.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

/** Longer than the 200 ms after which node-pty, left to itself, gives up on unread output. */
const stallMs = 300

export const blockEventLoop = (): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stallMs)

/** Counts whose output fits in a terminal's buffer, so that the program can exit unread, and far exceeds it. */
const [few, many] = [700, 35_000]

const hasAllAtExit = (program: Subject, last: number) =>
  Effect.map(program.exit, () => sameBytes("The output at exit", program.output.payload, step.counting(last)))

const startCounter = (trial: Trial, last: number) => trial.start([step.raw, step.mark("ready"), step.count(last)])

export const lastByte = behaviour("last byte", [
  claim("delivers the last byte before reporting exit", function* (trial) {
    for (const last of [1, few, many]) yield* hasAllAtExit(yield* startCounter(trial, last), last)
  }),

  claim("delivers the last byte of each of 16 programs that exit at once", function* (trial) {
    const one = Effect.flatMap(startCounter(trial, many), (program) => hasAllAtExit(program, many))
    yield* Effect.replicateEffect(one, 32, { concurrency: 16 })
  }),

  claim("delivers the last byte and reports exit while output is paused", function* (trial) {
    const program = yield* trial.start([step.raw, step.identify("program"), step.awaitEnter, step.count(few)])
    const identity = yield* program.identity("program")
    program.process.setFlowing(false)
    yield* program.type("\n")
    yield* trial.run([step.sleep(stallMs)])
    // A pause may also block the program's very next write. Then it has not ended, and needs the output to flow.
    if ((yield* trial.running(identity)).length > 0) program.process.setFlowing(true)
    yield* hasAllAtExit(program, few)
  }),

  claim("delivers the last byte when the event loop was blocked across the exit", function* (trial) {
    let armed = false
    const onOutput = () => {
      if (armed) blockEventLoop()
      armed = false
    }
    const program = yield* trial.prepare(
      [step.raw],
      [step.awaitEnter, step.say("1\n"), step.sleep(20), step.count(few)],
      { onOutput },
    )
    armed = true
    yield* program.type("\n")
    yield* program.exit
    sameBytes("The output at exit", program.output.payload, joinBytes([toBytes("1\n"), step.counting(few)]))
  }),

  claim("delivers the last byte of a program that dies of a signal", function* (trial) {
    const program = yield* trial.start([step.raw, step.mark("ready"), step.count(many), step.raise("SIGKILL")])
    yield* hasAllAtExit(program, many)
  }),
])
