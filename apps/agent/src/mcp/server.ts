import {
  fromJsonSchema,
  type jsonSchemaValidator,
  McpServer,
  type ServerContext,
  type ToolAnnotations,
} from "@modelcontextprotocol/server"
import { type Machine, version } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { ToolDeclaration } from "../Tool.js"
import type { Toolbox } from "../Toolbox.js"
import { tools } from "../tools/index.js"
import { clientOf, Question } from "./client.js"
import { directoryPermission } from "./directories.js"
import { habitsOf, withoutHostKeys } from "./hosts.js"
import { type Place, placeAmong, rootsReader } from "./places.js"

/** The connection, which is the owner. */
export interface Connection {
  readonly owner: string
  readonly machine: Machine["Type"]
  readonly place: Place
  /** True if the user named no project, so that the client's roots may. */
  readonly usesRoots: boolean
  readonly maxWaitMs: number | undefined
  /** Before revision 2026-07-28, a server may notify the client, and ask it, outside a request. */
  readonly isLegacy: boolean
}

const identity = { name: "ptyard", version }

const progressMs = 1_000

const hints: Readonly<Record<ToolDeclaration["access"], ToolAnnotations>> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  runs: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  ends: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
}

/** The tools check their own arguments, in the same words on every host. */
const acceptAll = {
  getValidator: () => (data: unknown) => ({ valid: true, data, errorMessage: undefined }),
} as jsonSchemaValidator

/** Tells a client that asked for progress that the call lives, so that it does not time out. Gives the way to stop. */
const reportProgress = ({ mcpReq }: ServerContext): (() => void) => {
  const progressToken = mcpReq._meta?.progressToken
  if (progressToken === undefined) return () => {}
  let progress = 0
  const timer = setInterval(() => {
    progress += progressMs / 1_000
    const params = { progressToken, progress, message: `Waited ${progress} s` }
    // It fails only when the connection has closed, which also ends the call.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {})
  }, progressMs)
  return () => clearInterval(timer)
}

/** The six tools as an MCP server for one connection. */
export const createServer = (toolbox: Toolbox, connection: Connection): McpServer => {
  const { owner, machine, usesRoots, isLegacy } = connection
  const capabilities = { tools: { listChanged: false }, ...(isLegacy && { logging: {} }) }
  const server = new McpServer(identity, { capabilities })
  const notify = (data: string) => server.sendLoggingMessage({ level: "notice", logger: identity.name, data })
  const rootsOf = rootsReader(server, isLegacy)

  for (const { name, title, description, inputSchema, access } of tools)
    server.registerTool(
      name,
      { title, description, inputSchema: fromJsonSchema(inputSchema, acceptAll), annotations: hints[access] },
      async (args, context) => {
        const stopProgress = reportProgress(context)
        try {
          const client = clientOf(server, context)
          const habits = habitsOf(client.name)
          const roots = usesRoots && name === "pty_spawn" ? await rootsOf(client, context) : []
          const place = await Effect.runPromise(placeAmong(roots, connection.place, machine))
          const { text, isError, image, notices } = await toolbox.call(name, withoutHostKeys(args), {
            takesImages: true,
            ...habits,
            maxWaitMs: connection.maxWaitMs ?? habits.maxWaitMs,
            owner,
            directory: place.directory,
            project: place.project,
            permission: directoryPermission(place, client, context),
            notify: isLegacy ? notify : undefined,
            signal: context.mcpReq.signal,
          })
          const texts = [text, ...notices].map((part) => ({ type: "text" as const, text: part }))
          return { content: image === undefined ? texts : [...texts, { type: "image" as const, ...image }], isError }
        } catch (thrown) {
          if (thrown instanceof Question) return thrown.result
          throw thrown
        } finally {
          stopProgress()
        }
      },
    )
  return server
}
