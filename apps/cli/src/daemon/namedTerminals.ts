import { DriverError, Machine, PtyDriver, type PtyProcess, type SpawnSpec } from "@ptyard/core"
import { agentLinkOf } from "@ptyard/embed/daemon"
import { projectOf } from "@ptyard/server"
import * as Effect from "effect/Effect"
import type { Lifetime } from "./Lifetime.js"
import type { Residence } from "./Residence.js"

/** The local driver, with what the daemon does around each program, whichever client starts or restarts it. */
export const namedTerminals = (
  lifetime: Lifetime,
  residence: Residence,
): Effect.Effect<PtyDriver["Type"], never, PtyDriver | Machine> =>
  Effect.zipWith(PtyDriver, Machine, (driver, machine) => {
    /** The latest program of each terminal, for as long as it may have left a process. */
    const latest = new Map<string, { process?: PtyProcess }>()

    /** An earlier run's `nohup` child would keep its port, and no command could list it or end it any more. */
    const endEarlierRun = (terminal: string, { command, cwd, env }: SpawnSpec) => {
      const earlier = latest.get(terminal)?.process
      if (earlier === undefined) return Effect.void
      const failure = (cause: Error) =>
        new DriverError({ driver: driver.name, reason: "Failed", message: cause.message })
      // A mistyped command is to end nothing.
      const check = machine.resolveExecutable(command, { cwd, path: env.PATH })
      return Effect.andThen(check, Effect.mapError(earlier.terminate, failure))
    }

    return {
      ...driver,
      spawn: (spec, onOutput) =>
        Effect.gen(function* () {
          const [project, name] = [projectOf(spec.session?.owner ?? ""), spec.session?.id ?? ""]
          const terminal = `${project}:${name}`
          const link = yield* Effect.promise(() => agentLinkOf(residence.home, project, name))
          yield* lifetime.hold
          yield* endEarlierRun(terminal, spec)

          const run: { process?: PtyProcess } = {}
          latest.set(terminal, run)
          yield* Effect.addFinalizer(() =>
            Effect.sync(() => latest.get(terminal) === run && latest.delete(terminal) && residence.removeLink(link)),
          )
          const isLinked = residence.addLink(link, spec.env.SSH_AUTH_SOCK)
          if (!isLinked) residence.removeLink(link)
          const env = { ...spec.env, PTYARD_TERMINAL: terminal, ...(isLinked && { SSH_AUTH_SOCK: link }) }
          run.process = yield* driver.spawn({ ...spec, env }, onOutput)
          return run.process
        }),
    }
  })
