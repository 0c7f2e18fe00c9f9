import { presets } from "@ptyard/core"
import { watchInBrowser } from "@ptyard/server"
import * as Effect from "effect/Effect"
import type { Values } from "../arguments.js"
import { CommandError, defineCommand } from "../Command.js"
import { notWithShared, watchedOwner } from "../daemonSessions.js"
import { driverOptionNames } from "../drivers.js"
import { servingOptions, startServing } from "../serving.js"
import { integer } from "../values.js"

const watchShared = (values: Values<typeof servingOptions>) =>
  Effect.gen(function* () {
    yield* notWithShared(values, ["cors", "socket", "no-pty", ...driverOptionNames])
    if (values.cwd.length > 1)
      return yield* new CommandError({ message: "--shared shows one project. Give one --cwd." })
    const port = yield* integer("port", values.port, 0, 65_535)
    const owner = yield* watchedOwner(values.cwd[0], presets.agent)
    const { link } = yield* watchInBrowser(owner, { port, dir: values.dir, project: owner.name })
    process.stdout.write(`listening on ${new URL(link).origin}\n`)
    return { link }
  })

export const command = defineCommand({
  usage: "web [options]",
  description: "Serves terminals to a browser, on loopback, and prints a link that signs in. Ctrl-C ends them all.",
  example: "ptyard web --cwd ~/code/app",
  options: {
    ...servingOptions,
    pty: { help: "Changes nothing: terminals are on" },
    shared: { help: "Shows the project's named terminals instead. Ctrl-C leaves them running" },
  },
  run: ({ values }) =>
    Effect.gen(function* () {
      const { link } = yield* values.shared ? watchShared(values) : startServing(values, { pty: true, page: true })
      process.stdout.write(`open ${link}\n`)
      return yield* Effect.never
    }),
})
