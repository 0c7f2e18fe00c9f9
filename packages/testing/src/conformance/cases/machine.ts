import type { DriverError, SpawnError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { behaviour, claim, given } from "../Case.js"
import { insist, quote, same } from "../expectations.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

const refusal = (lookUp: Effect.Effect<string, SpawnError | DriverError>) =>
  Effect.match(lookUp, { onFailure: (error) => error.reason, onSuccess: (path) => `success: ${path}` })

const files = { "one.txt": "it's $HOME, é", ".two": "2" }

const stagesFiles = (trial: Trial) =>
  Effect.gen(function* () {
    const directory = yield* trial.machine.stage(files)
    for (const [name, text] of Object.entries(files))
      same(`The file ${name}`, yield* trial.ask("file", [step.showFile(`${directory}/${name}`)]), text)
    same("The directory of the same files", yield* trial.machine.stage({ ...files }), directory)
    insist((yield* trial.machine.stage({ ...files, ".two": "3" })) !== directory, "Other files got the same directory.")
  })

export const machine = behaviour("machine", [
  claim("resolves a directory through dots and links, from a base", function* ({ machine }) {
    same("The directory", yield* machine.resolveDirectory("/usr/../etc/./"), "/etc")
    same("The directory", yield* machine.resolveDirectory("bin", "/usr"), "/usr/bin")
    same("The directory", yield* machine.resolveDirectory("/proc/self/root/etc"), "/etc")
  }),

  claim("says why a directory or a program cannot be used", function* ({ machine, path }) {
    same("A missing directory", yield* refusal(machine.resolveDirectory("/no/such/directory")), "DirectoryNotFound")
    same("A file as a directory", yield* refusal(machine.resolveDirectory("/etc/passwd")), "DirectoryNotUsable")
    const where = { cwd: "/etc", path }
    same(
      "A missing program",
      yield* refusal(machine.resolveExecutable("ptyard-no-such-program", where)),
      "ProgramNotFound",
    )
    same("A plain file as a program", yield* refusal(machine.resolveExecutable("./passwd", where)), "NotExecutable")
  }),

  claim("resolves a name to a file that runs, and has a shell that resolves", function* (trial) {
    const where = { cwd: "/", path: trial.path }
    const command = yield* trial.machine.resolveExecutable("sh", where)
    insist(command.startsWith("/"), `The name sh was resolved to ${quote(command)}, which is not an absolute path.`)
    yield* (yield* trial.run([step.exit(5)], { command })).exitsWith(5)
    yield* trial.machine.resolveExecutable(yield* trial.machine.defaultShell, where)
  }),

  given(
    "environment",
    claim("stages files where its programs can read them", function* (trial) {
      yield* stagesFiles(trial)
    }),
    claim("stages files, or refuses as Unsupported", function* (trial) {
      yield* Effect.catchIf(
        stagesFiles(trial),
        (error) => error.reason === "Unsupported",
        () => Effect.void,
      )
    }),
  ),
])
