import type { ProcessSettings } from "../driver/ProcessSettings.js"
import type { Reach, Size } from "../driver/PtyDriver.js"
import type * as Errors from "../errors.js"
import type { AskPermission } from "./Permission.js"
import type { Rules } from "./presets.js"

/** What to run. In a restart, what is left out stays as it was; a new `command` drops the old `args`. */
export interface RestartOptions {
  /** A path, or a name on the `PATH`. By default the user's shell. */
  readonly command?: string | undefined
  /** Passed exactly as given, with no shell in between. */
  readonly args?: ReadonlyArray<string> | undefined
  /** By default the project. A relative path starts there. */
  readonly cwd?: string | undefined
  /** The directory that the `outsideProject` rule guards. By default the machine's current directory. */
  readonly project?: string | undefined
  /** Added to the base environment. A variable that is undefined is taken out of it. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined
  /** The value of `TERM`. By default the one in `env`, unless it came with a copy of the host's, or else the rule's. */
  readonly term?: string | undefined
  /** Stands in for the machine's variables, `SHELL` among them. For a host that starts programs for other processes. */
  readonly baseEnvironment?: Readonly<Record<string, string>> | undefined
  /** The program's umask, niceness and resource limits, in place of the host's. Only the local drivers can give them. */
  readonly process?: ProcessSettings | undefined
  /** By default the command line. */
  readonly title?: string | undefined
  readonly description?: string | undefined
  /** The caller's own notes on the session, which `info` gives back: up to 32, of 4,096 characters each. */
  readonly tags?: Readonly<Record<string, string>> | undefined
  /** After this long the session is killed, and marked as timed out. */
  readonly timeoutSeconds?: number | undefined
  /** The host's own text, put in the output before the program's first byte. Never carried over to a restart. */
  readonly banner?: string | undefined
  readonly shellIntegration?: boolean | undefined
  /** Asked in place of the `Permission` service, for this start alone. */
  readonly permission?: AskPermission | undefined
  /**
   * In a restart, the variables of the process that asks. The base takes their ssh agent and display; or all of them,
   * for a session that was read from a record, which has no base.
   */
  readonly callerEnvironment?: Readonly<Record<string, string>> | undefined
}

/** What to run, and in what terminal. What is left out comes from the registry's rules. */
export interface SpawnOptions extends Omit<RestartOptions, "callerEnvironment"> {
  /** Becomes the id: 1–80 of `A-Za-z0-9._:-`, unique for the owner. */
  readonly name?: string | undefined
  /** Lets `name` take the place of a finished session, which goes only once this spawn has succeeded. */
  readonly replaceFinished?: boolean | undefined
  /** One of the registry's `Drivers`, by name. By default the driver that the registry was provided with. */
  readonly driver?: string | undefined
  readonly size?: Size | undefined
  readonly screen?: Rules["screen"] | undefined
  /** False if its viewers are terminals that answer the program's queries, so that a live screen must not. */
  readonly answerQueries?: boolean | undefined
  /** What a live screen says when a program asks whether it is light or dark, as `#rrggbb`. By default grey on black. */
  readonly colours?: { readonly foreground: string; readonly background: string } | undefined
  readonly environment?: Rules["environment"] | undefined
  readonly reach?: Reach | undefined
  readonly keepTabs?: boolean | undefined
  /** Keeps what `session.waitRecording` gives, for a report of a wrong wait. It polls the kernel while the program runs. */
  readonly recordWaits?: boolean | undefined
  /** Keeps output from the first byte for `session.bytes`, and pauses the program until that is read. */
  readonly tap?: boolean | undefined
}

/** Why a spawn can fail. */
export type SpawnFailure =
  | Errors.InvalidArgumentError
  | Errors.PermissionError
  | Errors.CapacityError
  | Errors.NameTakenError
  | Errors.OwnerClosedError
  | Errors.SpawnError
  | Errors.DriverError
