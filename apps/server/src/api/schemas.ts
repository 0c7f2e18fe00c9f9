import { limits, SessionState } from "@ptyard/core"
import { CommandState, ProjectCommands } from "@ptyard/workspace"
import * as Schema from "effect/Schema"
import { serverLimits } from "../limits.js"

const text = (max: number) =>
  Schema.String.pipe(Schema.maxLength(max, { message: () => `must be at most ${max} characters` }))

const cells = Schema.Int.pipe(Schema.between(1, limits.size))

export const Size = Schema.Struct({ rows: cells, cols: cells }).annotations({ identifier: "Size" })

const Colours = Schema.Struct({ foreground: Schema.String, background: Schema.String }).annotations({
  identifier: "Colours",
  description: "The viewer's, as #rrggbb, for a screen to answer with",
})

const Looks = Schema.Struct({ size: Schema.optional(Size), colours: Schema.optional(Colours) })

/** Variables for a program, from a caller or from the environment hook. */
export const Variables = Schema.Record({ key: Schema.String, value: text(serverLimits.variable) }).pipe(
  Schema.filter(
    (variables) => {
      const names = Object.keys(variables)
      if (names.length > serverLimits.variables) return `must have at most ${serverLimits.variables} variables`
      if (names.some((name) => name.length > serverLimits.variable))
        return `must have names of at most ${serverLimits.variable} characters`
      return true
    },
    { jsonSchema: { maxProperties: serverLimits.variables } },
  ),
)

/** A terminal, as opencode's v1 API describes one. */
export const PtyInfo = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  command: Schema.String,
  args: Schema.Array(Schema.String),
  cwd: Schema.String,
  status: Schema.Literal("running", "exited"),
  pid: Schema.Number.annotations({ description: "0 if the driver cannot tell" }),
}).annotations({ identifier: "Pty" })
export type PtyInfo = typeof PtyInfo.Type

export const Shell = Schema.Struct({
  path: Schema.String,
  name: Schema.String,
  acceptable: Schema.Boolean.annotations({ description: "Whether it takes commands written for sh" }),
}).annotations({ identifier: "Shell" })
export type Shell = typeof Shell.Type

export const CreateRequest = Schema.Struct({
  command: Schema.optional(text(serverLimits.argument)),
  args: Schema.optional(
    Schema.Array(text(serverLimits.argument)).pipe(
      Schema.maxItems(serverLimits.arguments, { message: () => `must have at most ${serverLimits.arguments} items` }),
    ),
  ),
  cwd: Schema.optional(text(serverLimits.argument)),
  title: Schema.optional(text(serverLimits.title)),
  env: Schema.optional(Variables),
  screen: Schema.optional(
    Looks.annotations({ description: "Keep a screen from the start, which answers queries while nobody is there" }),
  ),
})
export type CreateRequest = typeof CreateRequest.Type

export const UpdateRequest = Schema.Struct({
  title: Schema.optional(text(serverLimits.title)),
  size: Schema.optional(Size),
})

export const RunRequest = Looks
export type RunRequest = typeof RunRequest.Type

export const SaveRequest = Schema.Struct({
  commands: ProjectCommands,
  basedOn: Schema.optional(
    ProjectCommands.annotations({ description: "The list as you last read it. If it has changed, nothing is saved" }),
  ),
  edited: Schema.optional(
    Schema.Struct({ name: Schema.String, formerName: Schema.optional(Schema.String) }).annotations({
      description: "The command that a person has just written. Its directory is checked, and its terminal follows it",
    }),
  ),
})
export type SaveRequest = typeof SaveRequest.Type

export const Foreground = Schema.Struct({
  program: Schema.NullOr(Schema.String).annotations({ description: "Null while a shell waits at its prompt" }),
  background: Schema.NullOr(Schema.Array(Schema.String)).annotations({
    description: "The programs of its background and stopped jobs. Null if the driver cannot tell",
  }),
})

export const Ticket = Schema.Struct({ ticket: Schema.String, expires_in: Schema.Number })
export type Ticket = typeof Ticket.Type

export const TicketHeaders = Schema.Struct({
  "x-opencode-ticket": Schema.optional(Schema.String.annotations({ description: "Must be 1" })),
  "x-mendcode-ticket": Schema.optional(
    Schema.String.annotations({ description: "Another name for x-opencode-ticket" }),
  ),
})

export const ProjectQuery = Schema.Struct({
  directory: Schema.optional(Schema.String.annotations({ description: "The project. By default, the first" })),
  workspace: Schema.optional(Schema.String.annotations({ description: "Another name for directory" })),
})

export const EventQuery = Schema.Struct({
  ...ProjectQuery.fields,
  states: Schema.optional(Schema.String.annotations({ description: "With true, pty.state events too" })),
})

export const ConnectQuery = Schema.Struct({
  ...ProjectQuery.fields,
  ticket: Schema.optional(Schema.String.annotations({ description: "From connect-token, in place of a token" })),
  cursor: Schema.optional(Schema.String.annotations({ description: "Where the replay starts. -1 replays nothing" })),
  snapshot: Schema.optional(
    Schema.String.annotations({
      description: "With true, snapshots in place of the replay. With terminal, the same for a person's own terminal",
    }),
  ),
  scrollback: Schema.optional(Schema.String.annotations({ description: "The most lines above a snapshot's screen" })),
  writer: Schema.optional(
    Schema.String.annotations({ description: "Asks how much of this client's input has come. At first, give new" }),
  ),
})

/** All that a front end needs to draw itself. */
export const Overview = Schema.Struct({
  project: Schema.String,
  canCreate: Schema.Boolean.annotations({ description: "Whether terminals and commands can be started here" }),
  terminals: Schema.Array(
    Schema.Struct({
      ...PtyInfo.fields,
      createdAt: Schema.Number.annotations({
        description: "Milliseconds since 1970. It tells a terminal from an earlier one with the same id",
      }),
      label: Schema.String.annotations({ description: "What its tab says: the terminal's name, or else its title" }),
      size: Size,
      exitCode: Schema.NullOr(Schema.Number),
      commandName: Schema.NullOr(Schema.String),
      commandState: Schema.NullOr(CommandState),
      liveScreen: Schema.Boolean.annotations({
        description: "The server answers terminal queries, so a viewer of the replay must not",
      }),
    }),
  ),
}).annotations({ identifier: "Overview" })
export type Overview = typeof Overview.Type

const event = <const Type extends string, Properties extends Schema.Schema.Any>(type: Type, properties: Properties) =>
  Schema.Struct({ id: Schema.String, type: Schema.Literal(type), properties })

const nothing = Schema.Record({ key: Schema.String, value: Schema.Unknown })

/** The data of one server-sent event. */
export const PtyEvent = Schema.Union(
  event("server.connected", nothing),
  event("server.stopping", nothing),
  event("commands.updated", nothing),
  event("pty.state", Schema.Struct({ id: Schema.String, createdAt: Schema.Number, state: SessionState })),
  event("pty.created", Schema.Struct({ info: PtyInfo })),
  event("pty.updated", Schema.Struct({ info: PtyInfo })),
  event("pty.exited", Schema.Struct({ id: Schema.String, exitCode: Schema.Number })),
  event("pty.deleted", Schema.Struct({ id: Schema.String })),
).annotations({ identifier: "Event" })
export type PtyEvent = typeof PtyEvent.Type
