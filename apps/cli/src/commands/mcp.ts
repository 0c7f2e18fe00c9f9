import { agentSessions } from "@ptyard/agent"
import { serveMcp } from "@ptyard/agent/mcp"
import { type Machine, type PtyDriver, presets, Sessions } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { CommandError, defineCommand } from "../Command.js"
import { notWithShared, sharedSessions } from "../daemonSessions.js"
import { driverLayer, driverOptionNames, driverOptions } from "../drivers.js"
import { remark } from "../remark.js"
import { choice, decimal, integer } from "../values.js"

/** The same in every process, so that the next one finds the durable sessions. */
const owner = "mcp"

const passwordHint =
  "The user can type this password in the ptyard web page (they find its link with ptyard doctor); then call pty_wait."

const attachHint =
  "The user can type this password after running ptyard attach with this session's id, in this project; then call pty_wait."

const watchInBrowser = (port: number | undefined, project: string | undefined) =>
  Effect.gen(function* () {
    const server = yield* Effect.promise(() => import("@ptyard/server"))
    const { link } = yield* server.watchInBrowser(yield* Sessions.forOwner(owner), { port, project })
    remark(`watch the agent's terminals at ${link}`)
  })

export const command = defineCommand({
  usage: "mcp [options]",
  description:
    "Serves terminal tools to an AI agent, over MCP on stdin and stdout. The end of stdin ends its programs.",
  example: "ptyard mcp --cwd ~/shop --allow-dir ~/shared-lib",
  options: {
    cwd: { value: "DIR", help: "The project (default: the client's root, else the current directory)" },
    "allow-dir": { value: "DIR", repeatable: true, help: "Let programs start there too, unasked; repeatable" },
    env: { value: "KIND", help: "The programs' environment: minimal (default), inherit or fixed" },
    "max-sessions": { value: "N", help: `Sessions at once (default ${presets.agent.maxSessionsPerOwner})` },
    "max-wait": { value: "SECONDS", help: "The longest wait (default 600; 55 for Claude Desktop and Codex)" },
    record: { value: "DIR", help: "Write an asciicast file there for each session" },
    durable: { value: "NAME", help: "With --driver supervisor: keep the sessions for the next process of this name" },
    shared: { help: "Keep the terminals in your daemon, where they outlive the agent and ptyard attach finds them" },
    web: { help: "Let a person watch and type in a browser; the link goes to stderr" },
    port: { value: "N", help: "The port for --web (default: a free one)" },
    ...driverOptions,
  },
  run: ({ values }) =>
    Effect.gen(function* () {
      const { agent } = presets
      const environment = yield* choice("env", values.env, ["minimal", "inherit", "fixed"])
      const maxSessions = yield* integer("max-sessions", values["max-sessions"], 1, presets.default.maxSessions)
      const maxWait = yield* decimal("max-wait", values["max-wait"], 1, 600)
      const port = yield* integer("port", values.port, 0, 65_535)
      if (port !== undefined && !values.web) return yield* new CommandError({ message: "--port needs --web." })
      const rules = {
        environment: environment ?? agent.environment,
        maxSessionsPerOwner: maxSessions ?? agent.maxSessionsPerOwner,
        maxSessions: Math.max(maxSessions ?? 0, agent.maxSessions),
      }
      if (values.shared) yield* notWithShared(values, ["record", "durable", ...driverOptionNames])
      const sessions: Layer.Layer<Sessions, { readonly message: string }, PtyDriver | Machine> = values.shared
        ? sharedSessions(values.cwd, { ...agent, ...rules })
        : agentSessions(rules)
      const services = yield* Layer.build(Layer.provideMerge(sessions, driverLayer(values, values.durable)))
      return yield* Effect.gen(function* () {
        if (values.web) yield* watchInBrowser(port, values.cwd)
        yield* serveMcp({
          owner,
          cwd: values.cwd,
          allowDirs: values["allow-dir"],
          record: values.record,
          maxWaitMs: maxWait && Math.round(maxWait * 1_000),
          passwordHint: values.web ? passwordHint : values.shared ? attachHint : undefined,
        })
        yield* (yield* Sessions).close
        return 0
      }).pipe(Effect.provide(services))
    }),
})
