import type { Reach } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { behaviour, claim, given } from "../Case.js"
import { same } from "../expectations.js"
import { inSession, outOfSession, startFamily } from "../family.js"
import type { Trial } from "../Trial.js"

const all = [...inSession, ...outOfSession]

/** With the backend choosing the reach, the session is the least that it may end. */
const endsTheSession = (trial: Trial, reach: Reach) =>
  Effect.gen(function* () {
    const { program, alive } = yield* startFamily(trial, all, { reach })
    yield* program.terminate
    same(
      "The children that still run",
      (yield* alive).filter((kind) => inSession.includes(kind)),
      [],
    )
  })

export const reach = behaviour("reach", [
  claim("ends background jobs and orphans that ignore SIGHUP and SIGTERM", function* (trial) {
    const { program, alive } = yield* startFamily(trial, inSession, { stubborn: true })
    same("The children that run before the kill", yield* alive, [...inSession])
    yield* program.terminate
    same("The children that still run", yield* alive, [])
  }),

  given(
    "reach",
    claim("spares what has left the session, at reach session", function* (trial) {
      const { program, alive } = yield* startFamily(trial, all)
      yield* program.terminate
      yield* program.close
      same("The children that still run", yield* alive, [...outOfSession])
    }),
    claim("ends at least the session, at reach session", function* (trial) {
      yield* endsTheSession(trial, "session")
    }),
  ),

  given(
    "reach",
    claim("ends what has left by setsid or a double fork, at reach tree", function* (trial) {
      const { program, alive } = yield* startFamily(trial, all, { reach: "tree", stubborn: true })
      yield* program.terminate
      same("The children that still run", yield* alive, [])
    }),
    claim("ends at least the session, at reach tree", function* (trial) {
      yield* endsTheSession(trial, "tree")
    }),
  ),

  claim("touches nothing that another spawn started", function* (trial) {
    const older = yield* startFamily(trial, all, { reach: "tree" })
    const victim = yield* startFamily(trial, all, { reach: "tree" })
    const newer = yield* startFamily(trial, all, { reach: "tree" })
    yield* victim.program.terminate
    for (const { alive } of [older, newer]) same("Another program's children that still run", yield* alive, all)
  }),

  claim("ends the program and its children when the scope closes", function* (trial) {
    const { program, alive } = yield* startFamily(trial, inSession, { stubborn: true })
    yield* program.close
    same("The children that still run", yield* alive, [])
    yield* program.exit
  }),
])
