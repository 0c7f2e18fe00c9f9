import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { behaviour, claim } from "../Case.js"
import { same } from "../expectations.js"
import * as step from "../steps/index.js"

const pidOf = (identity: string): number => Number.parseInt(identity, 10)

const job = step.foreground([step.identify("job"), step.rest])

export const foreground = behaviour("foreground", [
  claim("names the program that has the terminal, or says that it cannot tell", function* (trial) {
    const program = yield* trial.prepare([step.identify("shell")], [step.awaitEnter, job])
    const ask = program.process.foreground ?? Effect.succeed(undefined)
    const atFirst = yield* ask
    // A driver that cannot name the shell is not asked to name its job.
    if (atFirst === undefined) return
    same(
      "The foreground at first",
      { pid: atFirst.pid, name: atFirst.name },
      { pid: pidOf(yield* program.identity("shell")), name: "sh" },
    )
    yield* program.type("\n")
    const pid = pidOf(yield* program.identity("job"))
    yield* trial.poll("the job to be named", ask, (found) => found?.pid === pid && found.name === "sleep")
    yield* program.process.terminate
    yield* program.exit
    same("The foreground after exit", yield* ask, undefined)
  }),

  claim("signals the foreground job alone, or refuses as Unsupported", function* (trial) {
    const behind = step.background("job", [step.identify("behind"), step.rest])
    const program = yield* trial.prepare([behind], [job, step.awaitEnter, step.exit(0)])
    const { process } = program
    const [inFront, other] = [yield* program.identity("job"), yield* program.identity("behind")]
    if (process.signalForeground === undefined) return
    const outcome = yield* Effect.either(process.signalForeground("SIGKILL"))
    if (Either.isLeft(outcome)) {
      same("The reason for a refusal", outcome.left.reason, "Unsupported")
      return same("The job that still runs", yield* trial.running(inFront), [inFront])
    }
    same("The job's status", yield* program.fact("status"), "137")
    same("The jobs that still run", yield* trial.running(inFront, other), [other])
    yield* program.type("\n")
    yield* program.exitsWith(0)
    yield* process.signalForeground("SIGKILL")
  }),
])
