import type { SpawnError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { joinBytes, toText } from "../../bytes.js"
import { behaviour, claim, given } from "../Case.js"
import { insist, quote, same } from "../expectations.js"
import * as step from "../steps/index.js"
import type { StartOptions, Trial } from "../Trial.js"

/** The spawn must fail for this reason, name the culprit, print nothing, and leave the driver in working order. */
const refuses = (trial: Trial, options: StartOptions, reason: SpawnError["reason"], culprit: string) =>
  Effect.gen(function* () {
    const output: Array<Uint8Array> = []
    const spawn = trial.start([step.say("started")], { ...options, onOutput: (bytes) => output.push(bytes) })
    const outcome = yield* Effect.either(spawn)
    insist(Either.isLeft(outcome), `A spawn with ${quote(options)} succeeded.`)
    const error = Either.getOrThrow(Either.flip(outcome))
    same(`The error (${error.message})`, `${error._tag} ${error.reason}`, `SpawnError ${reason}`)
    insist(error.message.includes(culprit), `The message ${quote(error.message)} does not name ${culprit}.`)
    yield* (yield* trial.run([step.exit(0)])).exitsWith(0)
    same("The output of a failed spawn", toText(joinBytes(output)), "")
  })

export const spawnErrors = behaviour("spawn errors", [
  claim("refuses a program that does not exist", function* (trial) {
    for (const command of ["ptyard-no-such-program", "/no/such/program"])
      yield* refuses(trial, { command }, "ProgramNotFound", command)
  }),

  claim("refuses a plain file or a directory as the program", function* (trial) {
    for (const command of ["/etc/passwd", "/etc"]) yield* refuses(trial, { command }, "NotExecutable", command)
  }),

  claim("refuses a directory that does not exist", function* (trial) {
    yield* refuses(trial, { cwd: "/no/such/directory" }, "DirectoryNotFound", "/no/such/directory")
  }),

  claim("refuses a plain file as the directory", function* (trial) {
    yield* refuses(trial, { cwd: "/etc/passwd" }, "DirectoryNotUsable", "/etc/passwd")
  }),

  given(
    "environment",
    claim("looks a name up in the program's PATH, and not in the host's", function* (trial) {
      yield* refuses(trial, { env: { PATH: "/no/such/directory" } }, "ProgramNotFound", "sh")
    }),
    claim("finds a name in a PATH that the backend shares", function* (trial) {
      yield* (yield* trial.run([step.exit(7)], { env: { PATH: "/usr/bin:/bin" } })).exitsWith(7)
    }),
  ),
])
