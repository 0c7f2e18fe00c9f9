import type { AskPermission, Owner, Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import { decodeArguments, type InputSchema, toInputSchema } from "./arguments.js"
import type { Wanted } from "./Notices.js"
import type { Room } from "./reply/Room.js"
import type { ToolError, ToolFailure } from "./ToolError.js"

/** What a host tells its model about a tool. */
export interface ToolDeclaration {
  readonly name: string
  /** For a person's eyes. */
  readonly title: string
  readonly description: string
  readonly inputSchema: InputSchema
  /** `reads`: changes nothing. `runs`: can do whatever a shell can. `ends`: stops the caller's own programs. */
  readonly access: "reads" | "runs" | "ends"
}

/** A picture for the model, as MCP's image content has it. */
export interface ToolImage {
  readonly mimeType: "image/png"
  /** In base64. */
  readonly data: string
}

/** Everything that a tool knows of its caller and its host. */
export interface ToolContext {
  readonly owner: Owner
  readonly directory: string
  readonly project: string | undefined
  readonly permission: AskPermission
  readonly notices: {
    /** Whether a notice reaches the model by itself, or only with a later reply. */
    readonly wakeTheModel: boolean
    watch(session: Session, wanted: Wanted): Effect.Effect<void>
    isWatched(session: Session): boolean
    /** Returns once every watched session that has finished has its notice written. */
    readonly settle: Effect.Effect<void>
  }
  readonly passwordHint: string | undefined
  readonly room: Room
  /** Adds a picture to the reply. Undefined in a host that takes none. */
  readonly showImage: ((image: ToolImage) => void) | undefined
  readonly maxWaitMs: number
  /** Runs a wait on a session, which `types` if it sends input first. In some hosts it replaces an older one. */
  waiting<A, E>(session: Session, wait: Effect.Effect<A, E>, types?: "types"): Effect.Effect<A, E | ToolError>
}

export interface Tool {
  readonly declaration: ToolDeclaration
  run(given: unknown, context: ToolContext): Effect.Effect<string, ToolFailure>
}

/** One declaration gives a tool its schema, its checks, its reference page and its work. */
export const defineTool = <A>({
  input,
  run,
  ...described
}: Omit<ToolDeclaration, "inputSchema"> & {
  readonly input: Schema.Schema<A>
  readonly run: (args: A, context: ToolContext) => Effect.Effect<string, ToolFailure>
}): Tool => {
  const inputSchema = toInputSchema(input)
  return {
    declaration: { ...described, inputSchema },
    run: (given, context) => Effect.flatMap(decodeArguments(input, inputSchema, given), (args) => run(args, context)),
  }
}
