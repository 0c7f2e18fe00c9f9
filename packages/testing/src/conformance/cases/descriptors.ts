import * as Effect from "effect/Effect"
import { behaviour, claim } from "../Case.js"
import { same } from "../expectations.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

/** What each of the host's descriptors is open on. Nothing but the runtime's own module can tell. */
const hostDescriptors: Effect.Effect<Array<string>> = Effect.promise(async () => {
  const { readdir, readlink } = await import("node:fs/promises")
  return Promise.all((await readdir("/dev/fd")).map((number) => readlink(`/dev/fd/${number}`).catch(() => "")))
})

const programs = 12

/** Checks that `work`, done for many programs, leaves few more descriptors of a kind. The runtime opens some too. */
const leavesNone = (trial: Trial, kind: RegExp, work: Effect.Effect<unknown, unknown>) =>
  Effect.gen(function* () {
    const count = Effect.map(hostDescriptors, (targets) => targets.filter((target) => kind.test(target)).length)
    // A driver may open some for good at its first spawn.
    yield* work
    const before = yield* count
    yield* Effect.replicateEffect(work, programs)
    yield* trial.poll(`the host's descriptors to go back to ${before}`, count, (now) => now - before < programs / 2)
  })

export const descriptors = behaviour("descriptors", [
  claim("gives a program its terminal as 0, 1 and 2, and no other descriptor", function* (trial) {
    yield* trial.prepare([], [step.rest])
    const lines = (yield* trial.ask("descriptors", [step.raw, step.showDescriptors])).trim().split("\n")
    same("The program's descriptors", lines, ["0 terminal", "1 terminal", "2 terminal"])
  }),

  claim("frees the terminal at exit, before the scope closes", function* (trial) {
    yield* leavesNone(
      trial,
      /^\/dev\/(ptmx|pts\/)/,
      Effect.flatMap(trial.start([step.exit(0)]), (program) => program.exit),
    )
  }),

  claim(
    "leaks none of the host's descriptors, whether a program exits, is killed or fails to start",
    function* (trial) {
      const killed = Effect.flatMap(trial.prepare([], [step.rest]), (program) => program.close)
      const refused = Effect.ignore(trial.run([], { command: "/no/such/program" }))
      yield* leavesNone(trial, /^/, Effect.all([trial.run([step.exit(0)]), killed, refused]))
    },
  ),
])
