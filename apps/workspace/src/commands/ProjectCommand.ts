import * as Schema from "effect/Schema"

const text = (maxLength: number, blank: "allowed" | "refused") =>
  Schema.String.pipe(
    Schema.filter((value) => blank === "allowed" || value.trim() !== "" || "is empty"),
    Schema.filter((value) => !value.includes("\0") || "has a NUL character"),
    Schema.maxLength(maxLength, { message: () => `is longer than ${maxLength} characters` }),
  )

/** The server's route has the name as a path segment. A URL resolves dots, even encoded, and holds no half pair. */
const name = text(200, "refused").pipe(
  Schema.filter((value) => !/^\.\.?$|\p{Cs}/u.test(value) || "cannot be part of a URL; choose another"),
)

/** An entry of `.pi/commands.json`, as written: `${pwd}` and `~` are expanded only when it runs. */
export const ProjectCommand = Schema.Struct({
  name,
  command: text(16_384, "refused"),
  cwd: Schema.optional(text(4_096, "allowed")),
}).annotations({ identifier: "ProjectCommand" })
export type ProjectCommand = typeof ProjectCommand.Type

export const maxCommands = 1_000

/** A list that can be saved: at most 1,000 commands, each with a name of its own. */
export const ProjectCommands = Schema.Array(ProjectCommand).pipe(
  Schema.maxItems(maxCommands, { message: () => `a list holds at most ${maxCommands} commands` }),
  Schema.filter((commands) => {
    const repeated = commands.find(({ name }, index) => commands.findIndex((other) => other.name === name) < index)
    return repeated === undefined || `two commands are named ${JSON.stringify(repeated.name)}`
  }),
)

/** A project's commands, the file that they are from, and what was wrong with it. */
export const CommandList = Schema.Struct({
  commands: Schema.Array(ProjectCommand),
  path: Schema.String,
  warnings: Schema.Array(Schema.String),
}).annotations({ identifier: "CommandList" })
export type CommandList = typeof CommandList.Type
