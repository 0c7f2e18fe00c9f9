import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio"
import { type DriverError, Machine, type RecordingError, Sessions, type SpawnError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { label } from "../reply/text.js"
import { makeToolbox, type ToolboxOptions } from "../Toolbox.js"
import { recordInto } from "./recordings.js"
import { createServer } from "./server.js"

/** A longer message ends the connection, and so every session: a call that is merely too large must stay below it. */
const maxMessageBytes = 64 * 1024 * 1024

/** How to serve the tools. `cwd` and `allowDirs` are paths on the machine that the programs run on. */
export interface McpOptions extends Pick<ToolboxOptions, "passwordHint"> {
  /** The owner of the connection's sessions. */
  readonly owner: string
  /** The project. By default the client's root, or else the machine's current directory, unless that is `/`. */
  readonly cwd?: string | undefined
  /** Directories outside the project where programs may start unasked. */
  readonly allowDirs?: ReadonlyArray<string> | undefined
  /** A local directory that gets an asciicast file for each session. */
  readonly record?: string | undefined
  /** The longest wait. By default 55,000 for a client that is known to give up after a minute, and otherwise 600,000. */
  readonly maxWaitMs?: number | undefined
}

/** Serves MCP on stdin and stdout until stdin ends. Closing the registry then ends the sessions, or detaches them. */
export const serveMcp = (
  options: McpOptions,
): Effect.Effect<void, SpawnError | DriverError | RecordingError, Sessions | Machine> =>
  Effect.gen(function* () {
    const machine = yield* Machine
    const directory = yield* machine.resolveDirectory(options.cwd ?? ".")
    const allowed = yield* Effect.forEach(options.allowDirs ?? [], (path) => machine.resolveDirectory(path))
    const usesRoots = options.cwd === undefined
    const place = { directory, project: usesRoots && directory === "/" ? undefined : directory, allowed }
    const connection = { owner: options.owner, machine, place, usesRoots, maxWaitMs: options.maxWaitMs }
    const sessions = yield* options.record === undefined ? Sessions : recordInto(options.record)
    const toolbox = yield* makeToolbox({ attachNotices: true, passwordHint: options.passwordHint }).pipe(
      Effect.provideService(Sessions, sessions),
    )
    yield* Effect.async<void>((resume) => {
      // The SDK takes `onclose` for itself, and tells nobody when the connection ends.
      class Transport extends StdioServerTransport {
        override async close(): Promise<void> {
          await super.close()
          resume(Effect.void)
        }
      }
      const handle = serveStdio(({ era }) => createServer(toolbox, { ...connection, isLegacy: era === "legacy" }), {
        transport: new Transport(process.stdin, process.stdout, { maxBufferSize: maxMessageBytes }),
        onerror: ({ message }) => process.stderr.write(`ptyard: MCP connection: ${label(message)}\n`),
      })
      return Effect.promise(() => handle.close())
    })
  }).pipe(Effect.scoped)
