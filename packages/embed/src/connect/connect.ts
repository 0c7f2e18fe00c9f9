import { createRequire } from "node:module"
import { join } from "node:path"
import type * as Core from "@ptyard/core"
import { presets } from "@ptyard/core"
import { findHome, findProject, Link } from "../daemon/index.js"
import { type Owner, promisedOwner } from "../Owner.js"
import { asLibraryError, Calls } from "./Calls.js"
import type { ClientRules } from "./ClientRules.js"
import { remoteOwner } from "./remoteOwner.js"

/** Which terminals to reach. */
export interface ConnectOptions {
  /** By default the nearest directory with `.git` from the current one up, else the current one. */
  readonly project?: string | undefined
  /** The daemon's directory. By default `PTYARD_HOME`, else this user's. */
  readonly home?: string | undefined
  /** The command line that runs `ptyard`, should the daemon need starting. By default this package's own. */
  readonly command?: ReadonlyArray<string> | undefined
}

/** The all-in-one package has the command. With `@ptyard/embed` alone, it must be on the `PATH`. */
const ownCommand = (): ReadonlyArray<string> => {
  try {
    return [
      process.execPath,
      join(createRequire(import.meta.url).resolve("ptyard/package.json"), "../dist/bin/ptyard.js"),
    ]
  } catch {
    return ["ptyard"]
  }
}

/** `connect` for Effect, under the given rules. It starts the daemon at the first spawn, unless `startsDaemon` is false. */
export const daemonOwner = (
  { project, home, command, startsDaemon = true }: ConnectOptions & { readonly startsDaemon?: boolean },
  rules: ClientRules,
): Core.Owner => {
  const starter = startsDaemon ? () => command ?? ownCommand() : undefined
  return remoteOwner(new Calls(new Link(findHome(home), findProject(project), starter)), rules)
}

/**
 * A project's terminals in the user's daemon: the same ones that `ptyard start` and `ptyard attach` reach. They outlive
 * this process. `close` ends those that this owner started, and no others.
 */
export const connect = async (options: ConnectOptions = {}): Promise<Owner> => {
  try {
    return promisedOwner(daemonOwner(options, presets.default))
  } catch (error) {
    throw asLibraryError(error)
  }
}
