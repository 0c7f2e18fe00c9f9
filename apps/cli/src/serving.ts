import { setFlagsFromString } from "node:v8"
import type { DriverError } from "@ptyard/core"
import { type ServerError, type Serving, serve } from "@ptyard/server"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Options, Values } from "./arguments.js"
import type { CommandError } from "./Command.js"
import { driverLayer, driverOptions } from "./drivers.js"
import { integer } from "./values.js"

/** The options that `serve` and `web` share. */
export const servingOptions = {
  dir: { value: "DATA", help: "Where remote.json and the tokens are (default: your state folder)" },
  cwd: {
    value: "PROJECT",
    repeatable: true,
    help: "A project (default: this directory). Repeatable: the first is the default",
  },
  port: { value: "N", help: "The port on 127.0.0.1 (default 0, which picks a free one)" },
  cors: { value: "ORIGIN", repeatable: true, help: "Lets pages from this origin call the server. Repeatable" },
  socket: { value: "PATH", help: "Also listens on a Unix socket, whose clients need no token" },
  "no-pty": { help: "Keeps terminals off, whatever else turns them on" },
  ...driverOptions,
} as const satisfies Options

/** V8 lets a heap grow to four times what is in use before it collects. Under many floods, that is most of a server. */
const collectSooner = (): void => {
  if (process.versions.bun === undefined) setFlagsFromString("--heap-growing-percent=100")
}

/** Starts the server, and says where it listens. */
export const startServing = (
  values: Values<typeof servingOptions>,
  { pty, page }: { readonly pty: boolean; readonly page: boolean },
): Effect.Effect<Serving, CommandError | ServerError | DriverError, Scope.Scope> =>
  Effect.gen(function* () {
    collectSooner()
    const serving = yield* serve({
      driver: driverLayer(values),
      projects: values.cwd.length > 0 ? values.cwd : ["."],
      dir: values.dir,
      pty: values["no-pty"] ? false : pty || undefined,
      port: yield* integer("port", values.port, 0, 65_535),
      cors: values.cors,
      socket: values.socket,
      page,
    })
    if (serving.offBecause !== undefined) yield* Effect.logWarning(serving.offBecause)
    process.stdout.write(`listening on ${serving.url}\n`)
    return serving
  })
