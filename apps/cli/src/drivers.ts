import type { DriverError, Machine, PtyDriver } from "@ptyard/core"
import type { SupervisorDriverOptions } from "@ptyard/driver-supervisor"
import { LocalDriver } from "@ptyard/embed"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Options, Values } from "./arguments.js"
import { CommandError } from "./Command.js"
import { choice } from "./values.js"

/** The drivers that run programs in this process. */
export const localDriverNames = ["auto", ...LocalDriver.names] as const

const names = [...localDriverNames, "supervisor"] as const

/** The options that say where a supervisor is. */
export const supervisorAddressOptions = {
  "supervisor-socket": { value: "PATH", help: "The supervisor's socket (default: this user's)" },
  "supervisor-command": { value: "'COMMAND LINE'", help: "Reach the supervisor through this command's stdio" },
} as const satisfies Options

/** The options of every subcommand that runs sessions. */
export const driverOptions = {
  driver: { value: "NAME", help: `The backend: ${names.join(", ")} (default auto)` },
  ...supervisorAddressOptions,
} as const satisfies Options

export const driverOptionNames = Object.keys(driverOptions) as ReadonlyArray<keyof typeof driverOptions>

/** The supervisor that the options name. */
export const supervisorOptions = ({
  "supervisor-socket": socket,
  "supervisor-command": line,
}: Values<typeof supervisorAddressOptions>): Effect.Effect<SupervisorDriverOptions, CommandError> => {
  if (socket !== undefined && line !== undefined)
    return new CommandError({ message: "Give --supervisor-socket or --supervisor-command, not both." })
  return Effect.succeed(line === undefined ? { socket } : { command: ["/bin/sh", "-c", line] })
}

/** The driver that the options name. With a `durable` name, its sessions outlive this process. */
export const driverLayer = (
  values: Values<typeof driverOptions>,
  durable?: string,
): Layer.Layer<PtyDriver | Machine, CommandError | DriverError> =>
  Layer.unwrapEffect(
    Effect.gen(function* () {
      const name = yield* choice("driver", values.driver, names)
      if (name === "supervisor") {
        const options = yield* supervisorOptions(values)
        const { SupervisorDriver } = yield* Effect.promise(() => import("@ptyard/driver-supervisor"))
        return SupervisorDriver.layer({ ...options, durable })
      }
      const given = { ...values, durable }
      const stray = (["supervisor-socket", "supervisor-command", "durable"] as const).find(
        (option) => given[option] !== undefined,
      )
      if (stray !== undefined) return yield* new CommandError({ message: `--${stray} needs --driver supervisor.` })
      return LocalDriver.layer(name)
    }),
  )
