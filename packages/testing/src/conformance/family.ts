import type { DriverError, Reach, SpawnError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { Subject } from "./Subject.js"
import * as step from "./steps/index.js"
import type { Trial } from "./Trial.js"

/** A program, and children of it that ignore a hang-up, as `nohup` makes them. */
export interface Family {
  /** It exits with 0 at Enter. */
  readonly program: Subject
  /** Which kinds of child still run. */
  readonly alive: Effect.Effect<Array<step.Background>, SpawnError | DriverError>
}

/** Every kind of child that stays in the terminal's session. */
export const inSession: ReadonlyArray<step.Background> = ["child", "job", "orphan"]

/** Every kind of child that leaves it. */
export const outOfSession: ReadonlyArray<step.Background> = ["detached", "daemon"]

export const startFamily = (
  trial: Trial,
  kinds: ReadonlyArray<step.Background>,
  { reach = "session", stubborn = false }: { readonly reach?: Reach; readonly stubborn?: boolean } = {},
): Effect.Effect<Family, SpawnError | DriverError> =>
  Effect.gen(function* () {
    const ignores = [step.ignore("SIGHUP"), ...(stubborn ? [step.ignore("SIGTERM")] : [])]
    const children = kinds.map((kind) => step.background(kind, [...ignores, step.identify(kind), step.rest]))
    const program = yield* trial.prepare(children, [step.awaitEnter, step.exit(0)], { reach })
    const identities = yield* Effect.forEach(kinds, (kind) => program.identity(kind))
    const alive = Effect.map(trial.running(...identities), (running) =>
      kinds.filter((_, index) => running.includes(identities[index] as string)),
    )
    return { program, alive }
  })
