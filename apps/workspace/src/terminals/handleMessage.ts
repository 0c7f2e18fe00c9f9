import type { FileSystem } from "@effect/platform/FileSystem"
import { InvalidArgumentError } from "@ptyard/core"
import { invalidIn, Turns } from "@ptyard/core/internal"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { readCommands, saveCommands } from "../commands/commandsFile.js"
import type { CommandList } from "../commands/ProjectCommand.js"
import { redLine } from "./banners.js"
import { type WorkspaceEvent, WorkspaceMessage } from "./protocol.js"
import type { Terminals } from "./Terminals.js"

type Failure = { readonly _tag: string; readonly message: string; readonly reason?: string }

const decode = (given: unknown): Effect.Effect<WorkspaceMessage, InvalidArgumentError> =>
  Effect.try({
    try: (): unknown => (typeof given === "string" ? JSON.parse(given) : given),
    catch: () => new InvalidArgumentError({ field: "message", message: "A message must be JSON." }),
  }).pipe(
    Effect.flatMap(Schema.decodeUnknown(WorkspaceMessage)),
    Effect.catchTag("ParseError", (error) => invalidIn("the message", error)),
  )

/** A front end learns of an ending a moment late, and what it sends meanwhile is no mistake. */
const unlessGone = (work: Effect.Effect<void, Failure>): Effect.Effect<void, Failure> =>
  Effect.catchIf(
    work,
    ({ _tag, reason }) => _tag === "SessionNotFoundError" || reason === "Exited",
    () => Effect.void,
  )

export const messageHandler = (
  terminals: Terminals,
  root: string,
  publish: (event: WorkspaceEvent) => void,
): ((message: unknown, directory?: string) => Effect.Effect<void, never, FileSystem>) => {
  const turns = new Turns()

  const starting = (terminalId: string, start: Effect.Effect<unknown, Failure>): Effect.Effect<void> =>
    Effect.catchAll(Effect.asVoid(start), ({ message }) =>
      Effect.map(terminals.list, (list) => {
        publish({ type: "notice", level: "error", text: message })
        // A restart that was refused has left the running terminal alone.
        if (list.some(({ id, running }) => id === terminalId && running)) return
        publish({ type: "terminal_output", terminalId, data: redLine(message) })
        publish({ type: "terminal_exit", terminalId, exitCode: null })
      }),
    )

  /** The list as the front ends last heard of it. A save must not undo a change to the file that they have not seen. */
  let shown: CommandList["commands"] | undefined

  const show = ({ commands, path, warnings }: CommandList): void => {
    shown = commands
    for (const text of warnings) publish({ type: "notice", level: "warning", text })
    publish({ type: "commands", commands, path })
  }

  const list = Effect.map(readCommands(root), show)

  const save = (commands: CommandList["commands"], basedOn: typeof shown) =>
    Effect.suspend(() => saveCommands(root, commands, { basedOn: basedOn ?? shown })).pipe(
      Effect.map(show),
      Effect.tapErrorTag("StaleListError", () => list),
    )

  const act = (message: WorkspaceMessage, directory: string | undefined): Effect.Effect<void, Failure, FileSystem> => {
    if (message.type === "list_commands") return turns.take(list)
    if (message.type === "save_commands") return turns.take(save(message.commands, message.basedOn))
    const name = message.terminalId
    switch (message.type) {
      case "terminal_create":
        return starting(name, terminals.create(name, { directory, cwd: message.cwd ?? undefined, size: message }))
      case "run_command":
        return starting(name, terminals.run(name, message.command, { directory, size: message }))
      case "terminal_input":
        return unlessGone(terminals.input(name, message.data))
      case "terminal_resize":
        return unlessGone(terminals.resize(name, message))
      case "terminal_kill":
        return unlessGone(terminals.kill(name))
    }
  }

  return (given, directory) =>
    Effect.flatMap(decode(given), (message) => act(message, directory)).pipe(
      Effect.catchAllCause((cause) =>
        Effect.sync(() => {
          for (const { message } of Cause.prettyErrors(cause))
            publish({ type: "notice", level: "error", text: message })
        }),
      ),
    )
}
