import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { DriverError } from "@ptyard/core"
import { procfsProblem, resolveExecutable, systemPath } from "@ptyard/posix/internal"
import * as Effect from "effect/Effect"

export const driverName = "script"

/** The paths of the outside programs that the driver runs. */
export interface Tools {
  readonly script: string
  readonly stty: string
  readonly env: string
  readonly nice: string
  readonly bash: string | undefined
}

const unavailable = (problem: string, remedy: string): DriverError =>
  new DriverError({ driver: driverName, reason: "Unavailable", message: `${problem} ${remedy}` })

const installScript =
  "Install util-linux (bsdutils on Debian, util-linux-script on Fedora, util-linux-misc on Alpine), or use the node-pty driver."
const installCoreutils = "Install GNU coreutils 8.30 or later, or use the node-pty driver."

const locate = (name: string): Effect.Effect<string | undefined> =>
  Effect.orElseSucceed(
    Effect.suspend(() => resolveExecutable(name, { cwd: "/", path: systemPath() })),
    () => undefined,
  )

const required = (name: string, remedy: string): Effect.Effect<string, DriverError> =>
  Effect.filterOrFail(
    locate(name),
    (file) => file !== undefined,
    () => unavailable(`The script driver needs \`${name}\`, which was not found.`, remedy),
  )

const outputOf = (file: string, args: ReadonlyArray<string>): Effect.Effect<string> =>
  Effect.promise(() =>
    promisify(execFile)(file, args, { cwd: "/", env: { V0: "split=yes" }, timeout: 30_000 }).then(
      ({ stdout }) => stdout,
      () => "",
    ),
  )

export const findTools: Effect.Effect<Tools, DriverError> = Effect.gen(function* () {
  if (procfsProblem !== undefined)
    return yield* unavailable(
      `The script driver needs Linux's /proc, but ${procfsProblem}.`,
      "Use the node-pty driver.",
    )
  const tools: Tools = {
    script: yield* required("script", installScript),
    stty: yield* required("stty", installCoreutils),
    env: yield* required("env", installCoreutils),
    nice: yield* required("nice", installCoreutils),
    bash: yield* locate("bash"),
  }
  const [version, variables] = yield* Effect.all(
    [outputOf(tools.script, ["--version"]), outputOf(tools.env, ["-S", `-i -- \${V0}`])],
    { concurrency: 2 },
  )
  if (!version.includes("util-linux"))
    return yield* unavailable(`${tools.script} is not util-linux's script.`, installScript)
  if (variables !== "split=yes\n") return yield* unavailable(`${tools.env} lacks the -S option.`, installCoreutils)
  return tools
})
