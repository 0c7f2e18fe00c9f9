import * as Schema from "effect/Schema"
import { CommandState } from "../commands/commandState.js"
import { ProjectCommand } from "../commands/ProjectCommand.js"

const tagged = <const Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  fields: Fields,
): Schema.Struct<{ type: Schema.Literal<[Type]> } & Fields> => Schema.Struct({ type: Schema.Literal(type), ...fields })

const terminalId = Schema.String
const exitCode = Schema.NullOr(Schema.Number)

/** A terminal as a front end lists it. `exitCode` is 128+n for signal n, and `null` while it runs or after a kill. */
export const TerminalInfo = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  cwd: Schema.String,
  cols: Schema.Number,
  rows: Schema.Number,
  running: Schema.Boolean,
  exitCode,
  command: Schema.optional(ProjectCommand),
  commandState: Schema.optional(CommandState),
})
export type TerminalInfo = typeof TerminalInfo.Type

/** What a workspace tells its front ends, ready for `JSON.stringify`. */
export const WorkspaceEvent = Schema.Union(
  tagged("terminal_output", { terminalId, data: Schema.String }),
  tagged("terminal_exit", { terminalId, exitCode }),
  tagged("terminal_list", { terminals: Schema.Array(TerminalInfo) }),
  tagged("commands", { commands: Schema.Array(ProjectCommand), path: Schema.String }),
  tagged("notice", { level: Schema.Literal("info", "warning", "error"), text: Schema.String }),
)
export type WorkspaceEvent = typeof WorkspaceEvent.Type

// A browser's NaN arrives as null.
const dimension = Schema.optional(Schema.NullOr(Schema.Number))
const size = { cols: dimension, rows: dimension }

/** What a front end asks of a workspace. */
export const WorkspaceMessage = Schema.Union(
  tagged("terminal_create", { terminalId, cwd: Schema.optional(Schema.NullOr(Schema.String)), ...size }),
  tagged("terminal_input", { terminalId, data: Schema.String }),
  tagged("terminal_resize", { terminalId, ...size }),
  tagged("terminal_kill", { terminalId }),
  tagged("run_command", { terminalId, command: ProjectCommand, ...size }),
  tagged("list_commands", {}),
  tagged("save_commands", {
    commands: Schema.Array(ProjectCommand),
    basedOn: Schema.optional(Schema.Array(ProjectCommand)),
  }),
)
export type WorkspaceMessage = typeof WorkspaceMessage.Type
