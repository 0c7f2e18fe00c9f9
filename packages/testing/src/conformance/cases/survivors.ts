import type { Reach } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { behaviour, claim, given } from "../Case.js"
import { same } from "../expectations.js"
import { type Family, inSession, outOfSession, startFamily } from "../family.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

/** A program that has exited by itself, and left these children behind. */
const leaveBehind = (trial: Trial, kinds: ReadonlyArray<step.Background>, reach: Reach = "session") =>
  Effect.tap(startFamily(trial, kinds, { reach }), ({ program }) =>
    Effect.zipRight(program.type("\r"), program.exitsWith(0)),
  )

const expectSurvivors = (program: Subject, expected: boolean) =>
  Effect.map(program.process.hasSurvivors, (answer) => same("hasSurvivors", answer, expected))

/** All that holds of a driver that need not track survivors. */
const inventsNoSurvivors = ({ program, alive }: Family) =>
  Effect.flatMap(alive, (kinds) => (kinds.length === 0 ? expectSurvivors(program, false) : Effect.void))

export const survivors = behaviour("survivors", [
  claim("has survivors while the program runs, and none once it has been ended", function* (trial) {
    const program = yield* trial.prepare([], [step.rest])
    yield* expectSurvivors(program, true)
    yield* program.terminate
    yield* program.exit
    yield* expectSurvivors(program, false)
  }),

  claim("has no survivors after the exit of a program that left nothing", function* (trial) {
    yield* expectSurvivors((yield* leaveBehind(trial, [])).program, false)
  }),

  given(
    "reach",
    claim("leaves children alone at a natural exit, and ends them at a later kill", function* (trial) {
      const kinds = [...inSession, ...outOfSession]
      const { program, alive } = yield* leaveBehind(trial, kinds, "tree")
      yield* trial.run([step.sleep(50)])
      same("The children that run after the exit", yield* alive, kinds)
      yield* expectSurvivors(program, true)
      yield* program.terminate
      same("The children that still run", yield* alive, [])
      yield* expectSurvivors(program, false)
    }),
    claim("takes a kill after the exit of a program that left children", function* (trial) {
      const family = yield* leaveBehind(trial, inSession)
      yield* family.program.terminate
      yield* inventsNoSurvivors(family)
    }),
  ),

  given(
    "reach",
    claim("ends the survivors of a program when its scope closes", function* (trial) {
      const { program, alive } = yield* leaveBehind(trial, inSession)
      yield* program.close
      same("The children that still run", yield* alive, [])
    }),
    claim("closes the scope of a program that left children", function* (trial) {
      const family = yield* leaveBehind(trial, inSession)
      yield* family.program.close
      yield* inventsNoSurvivors(family)
    }),
  ),

  given(
    "reach",
    claim("lets disowned survivors outlive the scope", function* (trial) {
      const { program, alive } = yield* leaveBehind(trial, inSession)
      yield* program.process.disown
      yield* program.close
      yield* trial.run([step.sleep(50)])
      same("The children that still run", yield* alive, [...inSession])
    }),
    claim("keeps the status of a program whose survivors are disowned", function* (trial) {
      const { program } = yield* leaveBehind(trial, inSession)
      yield* program.process.disown
      yield* program.exitsWith(0)
    }),
  ),
])
