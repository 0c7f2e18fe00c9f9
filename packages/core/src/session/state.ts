// What a session is, as plain data. `Life` takes the steps from one state to the next.
import * as Either from "effect/Either"
import type { Size } from "../driver/PtyDriver.js"
import type { ExitStatus } from "../driver/signals.js"
import type { DriverError } from "../errors.js"
import type { SessionInfo } from "../info/SessionInfo.js"
import type { Recipe } from "../launch/Recipe.js"
import { limits } from "../limits.js"
import { head } from "../utf16.js"
import { defined } from "../validate.js"

/** What stays the same through a restart, unless a caller changes it. */
export interface Identity extends Pick<SessionInfo, "id" | "description" | "tags" | "createdAt"> {
  readonly owner: string
  /** Undefined for the default, which follows the command. */
  readonly title: string | undefined
  readonly size: Size
}

/** What the session runs now, or ran last. */
export interface LaunchedProgram {
  readonly recipe: Recipe
  readonly shellNonce: string | undefined
  /** Why shell integration could not be set up. */
  readonly shellFault?: string | undefined
  readonly startedAt: number
  readonly restarts: number
  /** Only for a program that was read from a record: the names of its own variables, whose values were not stored. */
  readonly withheld?: ReadonlyArray<string> | undefined
}

/** How a program ended, or why its driver cannot say. */
export type Outcome = Either.Either<ExitStatus, DriverError>

export type State =
  /** Its first program is starting. No owner has it yet. */
  | { readonly is: "new" }
  | { readonly is: "running" }
  | { readonly is: "killing"; readonly timedOut: boolean }
  /** A restart is ending its program, whose exit will not be reported. */
  | { readonly is: "replacing" }
  /** Its program has ended by itself, and the screen has yet to draw the last of the output. */
  | { readonly is: "draining"; readonly outcome: Outcome }
  | { readonly is: "ended"; readonly outcome: Outcome; readonly killed: boolean; readonly timedOut: boolean }

export type Ended = Extract<State, { readonly is: "ended" }>

export const defaultTitle = ({ command, args }: Recipe): string => head([command, ...args].join(" "), limits.label)

const statusOf = (state: State): Pick<SessionInfo, "status" | "timedOut" | "exitCode" | "signal"> => {
  const noExit = { exitCode: null, signal: null }
  if (state.is === "killing") return { status: "killing", timedOut: state.timedOut, ...noExit }
  if (state.is !== "ended") return { status: "running", timedOut: false, ...noExit }
  if (Either.isLeft(state.outcome)) return { status: "lost", timedOut: state.timedOut, ...noExit }
  // A driver whose programs outlive the host enforces the time limit itself.
  const { exitCode, signal, timedOut = false } = state.outcome.right
  return {
    status: state.killed || timedOut ? "killed" : "exited",
    timedOut: state.timedOut || timedOut,
    exitCode,
    signal,
  }
}

export const infoOf = (
  identity: Identity,
  { recipe, restarts }: LaunchedProgram,
  state: State,
  pid?: number,
): SessionInfo => {
  const { id, title = defaultTitle(recipe), description, tags, size, createdAt } = identity
  const { command, args, cwd, driver, timeoutSeconds = null } = recipe
  return {
    id,
    title,
    ...defined({ description }),
    command,
    args,
    cwd,
    pid: pid ?? null,
    size,
    createdAt,
    timeoutSeconds,
    ...statusOf(state),
    ...defined({ driver, tags, restarts: restarts || undefined }),
  }
}
