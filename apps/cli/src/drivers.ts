import type { DriverError, Machine, PtyDriver } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { CommandError, Options, Values } from "./Command.js"
import { choice } from "./values.js"

const names = ["auto", ...LocalDriver.names] as const

/** The options of every subcommand that runs sessions. */
export const driverOptions = {
  driver: { value: "NAME", help: `The backend: ${names.join(", ")} (default auto)` },
} as const satisfies Options

/** The driver that the options name. */
export const driverLayer = (
  values: Values<typeof driverOptions>,
): Layer.Layer<PtyDriver | Machine, CommandError | DriverError> =>
  Layer.unwrapEffect(Effect.map(choice("driver", values.driver, names), (name) => LocalDriver.layer(name)))
