import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { DriverError, SpawnError } from "../errors.js"

/** The machine that a driver's programs run on. Paths and variables are that machine's, and are checked there. */
export class Machine extends Context.Tag("ptyard/Machine")<
  Machine,
  {
    /** Its system, as `process.platform` names it. Rules that differ on `darwin` and `win32` follow it. Default `linux`. */
    readonly platform?: string | undefined
    /**
     * The canonical path of a directory that can be entered, with symlinks resolved. A relative `path` starts at
     * `base`, or else at the machine's current directory.
     */
    resolveDirectory(path: string, base?: string): Effect.Effect<string, SpawnError | DriverError>
    /** The file that `command` would run, given the program's directory and its `PATH`. */
    resolveExecutable(
      command: string,
      where: { readonly cwd: string; readonly path: string | undefined },
    ): Effect.Effect<string, SpawnError | DriverError>
    /** The user's shell, looked up afresh: `$SHELL`, then bash, then sh. */
    readonly defaultShell: Effect.Effect<string, DriverError>
    /** The variables that programs inherit from. */
    readonly environment: Effect.Effect<Readonly<Record<string, string>>, DriverError>
    /**
     * Puts small text files, by name, in a private directory that lasts as long as this service, and gives its
     * path. The same files give the same directory. Shell integration keeps its start-up files there.
     */
    stage(files: Readonly<Record<string, string>>): Effect.Effect<string, SpawnError | DriverError>
  }
>() {}
