import * as Effect from "effect/Effect"
import { behaviour, claim } from "../Case.js"
import { insist, same } from "../expectations.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"
import { blockEventLoop } from "./lastByte.js"

/** A program that has exited with 3. Its scope is still open. */
const startAndExit = (trial: Trial) => Effect.tap(trial.start([step.exit(3)]), (program) => program.exitsWith(3))

const writeOutcome = (program: Subject) =>
  Effect.match(program.type("late\r"), { onFailure: (error) => error.reason, onSuccess: () => "success" })

export const afterExit = behaviour("after exit", [
  claim("fails a write as Exited, also once the scope has closed", function* (trial) {
    const program = yield* startAndExit(trial)
    same("The write's outcome", yield* writeOutcome(program), "Exited")
    yield* program.close
    same("The write's outcome", yield* writeOutcome(program), "Exited")
  }),

  claim("ignores a resize, a signal and a pause, and they reach no newer program", function* (trial) {
    const ended = yield* startAndExit(trial)
    const next = yield* trial.prepare([step.showSize], [step.awaitEnter, step.showSize, step.exit(0)])
    yield* ended.process.resize({ cols: 11, rows: 7 })
    yield* trial.capabilities.signal ? ended.process.signal("SIGKILL") : Effect.ignore(ended.process.signal("SIGKILL"))
    ended.process.setFlowing(false)
    const before = yield* next.fact("size")
    yield* next.type("\r")
    same("The newer terminal's rows and columns", yield* next.fact("size"), before)
    yield* next.exitsWith(0)
    ended.process.setFlowing(true)
  }),

  claim("ignores a resize that crosses the exit", function* (trial) {
    const program = yield* trial.prepare([], [step.awaitEnter, step.exit(3)])
    yield* program.type("\r")
    blockEventLoop()
    yield* program.process.resize({ cols: 11, rows: 7 })
    yield* program.exitsWith(3)
  }),

  claim("finds no reader, though a newer program reads", function* (trial) {
    const ended = yield* startAndExit(trial)
    yield* trial.prepare([step.setModes({ echo: false, lineMode: false })], [step.awaitEnter])
    yield* trial.run([step.sleep(30)])
    insist((yield* ended.process.reader).state !== "reading", "A program that has ended is said to be reading.")
    insist((yield* ended.process.modes)?.echo !== false, "A program that has ended is given a newer terminal's modes.")
  }),

  claim("keeps the status through any number of kills and the scope's closing", function* (trial) {
    const program = yield* startAndExit(trial)
    yield* program.terminate
    yield* program.terminate
    yield* program.exitsWith(3)
    yield* program.close
    yield* program.terminate
    yield* program.exitsWith(3)
  }),
])
