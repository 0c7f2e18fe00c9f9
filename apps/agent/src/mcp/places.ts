import { fileURLToPath } from "node:url"
import { inputRequired, inputResponse, type McpServer, type ServerContext } from "@modelcontextprotocol/server"
import { isInside, type Machine } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { type Client, Question } from "./client.js"

/** Where programs may start. The paths are canonical. */
export interface Place {
  /** Where one starts that names no directory. */
  readonly directory: string
  /** Undefined if nobody has named one and the server stands in `/`. */
  readonly project: string | undefined
  /** Directories outside the project where they may start unasked. */
  readonly allowed: ReadonlyArray<string>
}

type Roots = ReadonlyArray<{ readonly uri: string }>

/** A client that declares roots and does not answer for them holds up a spawn no longer than this. */
const rootsMs = 5_000

/** Asks a client for its roots, anew for each call, since they change as folders are opened. */
export const rootsReader = (
  { server }: McpServer,
  isLegacy: boolean,
): ((client: Client, context: ServerContext) => Promise<Roots>) => {
  let last: Roots | undefined
  return async ({ capabilities }, { mcpReq }) => {
    if (capabilities.roots === undefined) return []
    if (isLegacy) {
      const answer = await server.listRoots(undefined, { timeout: rootsMs }).catch(() => undefined)
      last = answer?.roots ?? last
    } else if (mcpReq.inputResponses === undefined) {
      throw new Question(inputRequired({ inputRequests: { roots: inputRequired.listRoots() } }))
    } else {
      // A call that comes back with the person's answer about a directory no longer has the roots.
      const answer = inputResponse(mcpReq.inputResponses, "roots")
      if (answer.kind === "roots") last = answer.roots
    }
    return last ?? []
  }
}

/** The project is the root that holds the server's own directory, or else the first. The others are allowed. */
export const placeAmong = (roots: Roots, own: Place, machine: Machine["Type"]): Effect.Effect<Place> =>
  Effect.map(
    Effect.allSuccesses(
      roots.map(({ uri }) =>
        Effect.flatMap(
          Effect.try(() => fileURLToPath(uri)),
          (path) => machine.resolveDirectory(path),
        ),
      ),
    ),
    (resolved) => {
      const folders = resolved.filter((folder) => folder !== "/")
      const around = folders.find((folder) => isInside(own.directory, folder))
      const project = around ?? folders[0]
      if (project === undefined) return own
      return { directory: around ? own.directory : project, project, allowed: [...own.allowed, ...folders] }
    },
  )
