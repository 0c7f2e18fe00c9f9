import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** The session that is about to start. It has its slot, and `cwd` has been checked. */
export interface PendingSession {
  readonly owner: string
  readonly id: string
  readonly cwd: string
  /** Only if the spawn named one. */
  readonly driver?: string | undefined
}

/** Adds variables to each spawn, over the caller's own. If it fails, nothing starts. The default adds none. */
export class EnvironmentHook extends Context.Tag("ptyard/EnvironmentHook")<
  EnvironmentHook,
  { variables(session: PendingSession): Effect.Effect<Readonly<Record<string, string>>, unknown> }
>() {
  static readonly default = EnvironmentHook.of({ variables: () => Effect.succeed({}) })
}
