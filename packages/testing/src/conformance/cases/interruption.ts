import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { behaviour, claim } from "../Case.js"
import { insist, same } from "../expectations.js"
import * as step from "../steps/index.js"

/** Points at which to interrupt: after some turns of the scheduler, then after some milliseconds. */
const moments: ReadonlyArray<Effect.Effect<unknown>> = [
  ...[0, 1, 2, 4].map((turns) => Effect.replicateEffect(Effect.yieldNow(), turns)),
  ...[1, 2, 3, 5, 8, 13, 21, 34, 55].map((ms) => Effect.sleep(ms)),
]

const randomWord = (): string => crypto.randomUUID().replaceAll("-", "")

export const interruption = behaviour("interruption", [
  claim("leaves no process when a spawn is interrupted at any moment", function* (trial) {
    const [start, end] = [randomWord(), randomWord()]
    const first = [step.label(start + end), step.ignore("SIGHUP")]
    const labelled = trial.ask("labelled", [step.sleep(50), step.findLabelled(start, end)])
    const control = yield* trial.prepare(first, [step.listen])
    insist((yield* labelled).trim() !== "", "A running program cannot be found by its command line.")
    yield* control.close

    const spec = trial.spec([...first, step.listen])
    for (const moment of moments) {
      const spawning = yield* Effect.fork(
        Effect.scoped(
          Effect.zipRight(
            trial.driver.spawn(spec, () => {}),
            Effect.never,
          ),
        ),
      )
      yield* moment
      yield* trial.awaiting(() => "a spawn to be interrupted.", Fiber.interrupt(spawning))
    }
    // A remote backend learns of an abandoned spawn only when its connection closes.
    yield* trial.poll("the processes of interrupted spawns to go", labelled, (pids) => pids.trim() === "")
  }),

  claim("goes on as before when a wait for the exit is interrupted", function* (trial) {
    const program = yield* trial.prepare([], [step.awaitEnter, step.exit(2)])
    yield* Effect.timeoutOption(program.process.exit, 10)
    yield* trial.run([step.sleep(10)])
    yield* program.type("\r")
    yield* program.exitsWith(2)
  }),

  claim("still ends a program whose kill was interrupted", function* (trial) {
    const stubborn = [step.ignore("SIGHUP"), step.ignore("SIGTERM"), step.identify("program")]
    const program = yield* trial.start([...stubborn, step.rest])
    const identity = yield* program.identity("program")
    yield* trial.awaiting(() => "a kill to be interrupted.", Effect.timeoutOption(program.process.terminate, 20))
    yield* program.terminate
    same("The processes that still run", yield* trial.running(identity), [])
    yield* program.exit
  }),

  claim("answers the next question after one about the terminal was interrupted", function* (trial) {
    const program = yield* trial.prepare([step.setModes({ echo: false, lineMode: true })], [step.readLine])
    const { reader, modes, hasSurvivors } = program.process
    const questions: ReadonlyArray<Effect.Effect<unknown>> = [reader, modes, hasSurvivors]
    for (const moment of moments.slice(0, 6))
      for (const question of questions) yield* Effect.raceFirst(question, moment)
    same("hasSurvivors", yield* trial.awaiting(() => "hasSurvivors.", program.process.hasSurvivors), true)
    yield* program.type("still here\r")
    same("The line that the program read", yield* program.fact("line"), "still here")
  }),
])
