import { type Machine, type PtyDriver, SpawnError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import { type Failure, notDurable } from "../protocol/failures.js"
import type { Start } from "../protocol/messages.js"
import { DurableProgram } from "./DurableProgram.js"
import type { Launcher } from "./launch.js"
import type { DaemonLimits } from "./limits.js"
import { type Client, SupervisedProgram } from "./SupervisedProgram.js"

/** Every program of one daemon. */
export interface Programs {
  /** Tells the client how the start went. Gives nothing if it was refused outright. */
  start(start: Start, client: Client): SupervisedProgram | undefined
  /** A host's durable programs, oldest first. */
  keptFor(host: string): ReadonlyArray<DurableProgram>
  /** Ends each program, and tells its client how it ended. */
  readonly terminate: Effect.Effect<void>
}

export const makePrograms = (
  launch: Launcher,
  limits: DaemonLimits,
  allowsDurable: boolean,
): Effect.Effect<Programs, never, PtyDriver | Machine | Scope.Scope> =>
  Effect.map(FiberSet.makeRuntime<PtyDriver | Machine>(), (fork) => {
    const all = new Set<SupervisedProgram>()
    const durables = () => [...all].filter((program) => program instanceof DurableProgram)

    const durableRefusal = (): Failure | undefined => {
      if (!allowsDurable) return notDurable
      if (durables().length < limits.durablePrograms) return undefined
      const message = `The supervisor already keeps ${limits.durablePrograms} durable sessions. Remove one, or raise --max-durable.`
      return new SpawnError({ reason: "OutOfResources", message })
    }

    return {
      start(start, client) {
        const refusal = start.durable && durableRefusal()
        if (refusal) return void client.notStarted(refusal)
        const program = start.durable
          ? new DurableProgram(start, start.durable, client, limits)
          : new SupervisedProgram(start, client)
        all.add(program)
        const remove = Effect.sync(() => {
          all.delete(program)
          if (program instanceof DurableProgram) program.stopTimers()
        })
        fork(Effect.interruptible(program.run(launch, remove)))
        return program
      },
      keptFor: (host) => durables().filter((program) => program.kept && program.host === host),
      terminate: Effect.suspend(() =>
        Effect.forEach([...all], (program) => Effect.ignore(program.terminate), {
          concurrency: "unbounded",
          discard: true,
        }),
      ),
    }
  })
