import { limits } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Encoding from "effect/Encoding"
import { toBytes } from "../../bytes.js"
import { behaviour, claim, given } from "../Case.js"
import { insist, quote, same, sameBytes } from "../expectations.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

const awkward = [
  "",
  " two  words ",
  "it's",
  '"',
  "\\",
  "$HOME",
  "$(echo no)",
  "`echo no`",
  "*",
  "a\nb\n",
  "-n",
  "é漢😀",
  "%s;#",
]

const argumentsSeen = (trial: Trial, args: ReadonlyArray<string>) =>
  Effect.map(trial.run([step.raw, step.showArguments], { args }), (program) => program.output.facts("argument"))

/** Only names go into a message: a value that has leaked from the host may be a secret. */
const nameOf = (entry: string): string => entry.slice(0, entry.indexOf("="))

/** The variables that a program starts with, as `NAME=value`. */
const variablesSeen = (trial: Trial, env: Record<string, string>) =>
  Effect.map(trial.ask("environment", [step.showEnvironment], { env }), (hex) =>
    Either.getOrThrow(Encoding.decodeHexString(hex)).split("\0").slice(0, -1),
  )

export const launch = behaviour("launch", [
  claim("passes arguments exactly, with no shell in between", function* (trial) {
    same("The arguments", yield* argumentsSeen(trial, awkward), awkward)
  }),

  claim("passes a thousand arguments, and one of 20,000 characters", function* (trial) {
    const args = [...Array.from({ length: 1_000 }, (_, index) => String(index)), "x".repeat(20_000)]
    same("The arguments", yield* argumentsSeen(trial, args), args)
  }),

  claim("passes the longest argument whole or refuses the spawn, and never cuts it", function* (trial) {
    const longest = "'x".repeat(limits.argumentBytes).slice(0, limits.argumentBytes)
    const seen = yield* Effect.either(argumentsSeen(trial, [longest]))
    if (Either.isRight(seen)) sameBytes("The argument", toBytes(seen.right.join("\0")), toBytes(longest))
  }),

  given(
    "environment",
    claim("gives the program exactly its environment, and only PTYARD_ variables besides", function* (trial) {
      const values = Object.fromEntries(awkward.map((value, index) => [`V${index}`, value]))
      const env = { ...values, PATH: trial.path, TERM: "vt100", SHELL: "/no/such/shell", "odd-name.1": "a=b" }
      const seen = (yield* variablesSeen(trial, env)).filter((entry) => !entry.startsWith("PTYARD_"))
      const wanted = Object.entries(env).map(([name, value]) => `${name}=${value}`)
      same("Variables that nobody asked for", seen.filter((entry) => !wanted.includes(entry)).map(nameOf), [])
      same("Variables that are missing", wanted.filter((entry) => !seen.includes(entry)).map(nameOf), [])
    }),
    claim("gives the program an environment with a PATH, whatever was asked", function* (trial) {
      const names = (yield* variablesSeen(trial, { PATH: trial.path, EXTRA: "1" })).map(nameOf)
      insist(names.includes("PATH"), `There is no PATH among ${quote(names)}.`)
    }),
  ),

  claim("starts the program in its directory", function* (trial) {
    for (const cwd of ["/etc", "/usr/bin"])
      same("The directory", yield* trial.ask("directory", [step.showDirectory], { cwd }), cwd)
  }),

  claim("runs a command given by an absolute path, or by one relative to its directory", function* (trial) {
    yield* (yield* trial.run([step.exit(5)], { command: "/bin/sh" })).exitsWith(5)
    yield* (yield* trial.run([step.exit(6)], { command: "../bin/sh", cwd: "/etc" })).exitsWith(6)
  }),

  claim("gives the pid of the program itself, or none", function* (trial) {
    const program = yield* trial.start([step.identify("program"), step.rest])
    const pid = Number.parseInt(yield* program.identity("program"), 10)
    same("The pid", program.process.pid ?? pid, pid)
  }),
])
