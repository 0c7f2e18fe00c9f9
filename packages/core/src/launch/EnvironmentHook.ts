import * as Effect from "effect/Effect"
import { Replaceable } from "../service.js"

/** The session that is about to start. It has its slot, and `cwd` has been checked. */
export interface PendingSession {
  readonly owner: string
  readonly id: string
  readonly cwd: string
  /** Only if the spawn named one. */
  readonly driver?: string | undefined
}

/** Adds variables to each spawn, over the caller's own. If it fails, nothing starts. The default adds none. */
export class EnvironmentHook extends Replaceable<
  EnvironmentHook,
  { variables(session: PendingSession): Effect.Effect<Readonly<Record<string, string>>, unknown> }
>()("ptyard/EnvironmentHook", { variables: () => Effect.succeed({}) }) {}
