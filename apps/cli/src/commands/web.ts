import * as Effect from "effect/Effect"
import { defineCommand } from "../Command.js"
import { servingOptions, startServing } from "../serving.js"

export const command = defineCommand({
  usage: "web [options]",
  description: "Serves terminals to a browser, on loopback, and prints a link that signs in. Ctrl-C ends them all.",
  example: "ptyard web --cwd ~/code/app",
  options: { ...servingOptions, pty: { help: "Changes nothing: terminals are on" } },
  run: ({ values }) =>
    Effect.gen(function* () {
      const { link } = yield* startServing(values, { pty: true, page: true })
      process.stdout.write(`open ${link}\n`)
      return yield* Effect.never
    }),
})
