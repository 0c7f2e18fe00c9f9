import { limits } from "@ptyard/core"
import { type DaemonOptions, Supervisor } from "@ptyard/driver-supervisor"
import { LocalDriver } from "@ptyard/embed"
import * as Effect from "effect/Effect"
import type { Options, Values } from "../arguments.js"
import { CommandError, defineCommand } from "../Command.js"
import { localDriverNames } from "../drivers.js"
import { choice, integer } from "../values.js"

const options = {
  socket: { value: "PATH", help: "The Unix socket (default: in $XDG_RUNTIME_DIR, else the state folder)" },
  stdio: { help: "Serve one connection on stdin and stdout; with --socket, relay it to that daemon" },
  driver: { value: "NAME", help: `The local backend: ${localDriverNames.join(", ")} (default auto)` },
  "max-connections": { value: "N", help: "Connections at once (default 2048)" },
  "start-timeout": { value: "SECONDS", help: "Time for a new connection to send its first frame (default 10)" },
  "max-durable": { value: "N", help: "Durable sessions kept (default 256)" },
  "keep-bytes": { value: "N", help: "Output kept for each durable session (default 4194304)" },
  expiry: { value: "SECONDS", help: "End a durable session that no host claims for this long (default 86400)" },
  systemd: { help: "Run each program in a transient systemd unit" },
  user: { help: "With --systemd: use this user's service manager" },
  "memory-max": { value: "SIZE", help: "With --systemd: each program's memory, such as 512M" },
  "tasks-max": { value: "N", help: "With --systemd: each program's processes and threads" },
} as const satisfies Options

type Given = Values<typeof options>

const firstGiven = (values: Given, names: ReadonlyArray<string>): string | undefined =>
  Object.entries(values).find(([name, value]) => names.includes(name) && value !== undefined && value !== false)?.[0]

const milliseconds = (name: string, seconds: string | undefined): Effect.Effect<number | undefined, CommandError> =>
  Effect.map(integer(name, seconds, 1, limits.timeoutSeconds), (given) => given && given * 1_000)

const daemonOptions = (values: Given): Effect.Effect<DaemonOptions, CommandError> =>
  Effect.gen(function* () {
    const stray = values.systemd ? undefined : firstGiven(values, ["user", "memory-max", "tasks-max"])
    if (stray !== undefined) return yield* new CommandError({ message: `--${stray} needs --systemd.` })
    const memoryMax = values["memory-max"]
    if (memoryMax !== undefined && !/^[1-9]\d*[KMGT%]?$/.test(memoryMax))
      return yield* new CommandError({
        message: `--memory-max must be a size such as 512M, not ${JSON.stringify(memoryMax)}.`,
      })
    const tasksMax = yield* integer("tasks-max", values["tasks-max"], 2, 4_194_303)
    return {
      limits: {
        connections: yield* integer("max-connections", values["max-connections"], 1, 65_536),
        firstFrameMs: yield* milliseconds("start-timeout", values["start-timeout"]),
        durablePrograms: yield* integer("max-durable", values["max-durable"], 1, 65_536),
        keptBytes: yield* integer("keep-bytes", values["keep-bytes"], 1, 1_073_741_824),
        expiryMs: yield* milliseconds("expiry", values.expiry),
      },
      systemd: values.systemd ? { user: values.user, memoryMax, tasksMax } : undefined,
    }
  })

const stdio = () => ({ input: process.stdin, output: process.stdout })

export const command = defineCommand({
  usage: "supervisor [options]",
  description:
    "Runs the daemon that keeps terminals for other processes. Whoever can open its socket can run programs as you.",
  example: "ptyard supervisor &\n  ptyard run --driver supervisor -- top",
  options,
  run: ({ values }) =>
    Effect.gen(function* () {
      const { socket } = values
      if (values.stdio && socket !== undefined) {
        const stray = firstGiven(
          values,
          Object.keys(options).filter((name) => name !== "socket" && name !== "stdio"),
        )
        if (stray !== undefined)
          return yield* new CommandError({
            message: `--${stray} has no effect on a relay. Give it to the daemon itself.`,
          })
        return yield* Supervisor.relay(stdio(), socket)
      }
      const daemon = yield* daemonOptions(values)
      const driver = LocalDriver.layer(yield* choice("driver", values.driver, localDriverNames))
      if (values.stdio) return yield* Effect.provide(Supervisor.serve(stdio(), daemon), driver)
      yield* Supervisor.listen({ ...daemon, socket }).pipe(
        Effect.tap((path) => process.stdout.write(`listening on ${path}\n`)),
        Effect.zipRight(Effect.never),
        Effect.scoped,
        Effect.provide(driver),
      )
    }).pipe(Effect.as(0)),
})
