import { type DriverError, Machine, type SpawnOptions } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { chooseShell, dialectOf, hostPlatform } from "../terminals/Platform.js"
import { expandCommand } from "./expand.js"
import type { ProjectCommand } from "./ProjectCommand.js"

/** How to run a listed command once, in the user's shell, which then exits with the command's status. */
export const spawnOptionsFor = (
  entry: ProjectCommand,
  project: string,
): Effect.Effect<Pick<SpawnOptions, "command" | "args" | "cwd" | "env">, DriverError, Machine> =>
  Effect.gen(function* () {
    const [host, machine] = [hostPlatform(), yield* Machine]
    const shell = (machine.platform === "win32" && chooseShell(host).command) || (yield* machine.defaultShell)
    const { commandLine, cwd, env } = expandCommand(entry, { directory: project, home: host.home, shell })
    return { command: shell, args: [dialectOf(shell) === "cmd" ? "/c" : "-c", commandLine], cwd, env }
  })
