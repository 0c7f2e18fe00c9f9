import * as Effect from "effect/Effect"
import { defineCommand } from "../Command.js"
import { servingOptions, startServing } from "../serving.js"

export const command = defineCommand({
  usage: "serve [options]",
  description: "Serves terminals over HTTP and WebSocket, on loopback, to holders of a token from ptyard token.",
  example: "ptyard serve --pty --port 4096 --cwd ~/code/app",
  options: {
    pty: { help: "Turns terminals on. Without it, or remote.json, the routes answer 501" },
    ...servingOptions,
  },
  run: ({ values }) => Effect.zipRight(startServing(values, { pty: values.pty, page: false }), Effect.never),
})
