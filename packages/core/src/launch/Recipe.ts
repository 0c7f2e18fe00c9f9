import * as Schema from "effect/Schema"
import type { SpawnOptions } from "./SpawnOptions.js"

const ResourceLimit = Schema.Struct({ soft: Schema.NullOr(Schema.Number), hard: Schema.NullOr(Schema.Number) })

/** What a session runs, and how: checked, permitted, and enough to start it again. */
export const Recipe = Schema.Struct({
  command: Schema.String,
  args: Schema.Array(Schema.String),
  /** Canonical. */
  cwd: Schema.String,
  project: Schema.optional(Schema.String),
  /** The caller's own variables. */
  env: Schema.Record({ key: Schema.String, value: Schema.String }),
  /** The names that the caller gave as undefined. */
  unset: Schema.optional(Schema.Array(Schema.String)),
  term: Schema.optional(Schema.String),
  timeoutSeconds: Schema.optional(Schema.Number),
  environment: Schema.Literal("inherit", "minimal", "fixed"),
  screen: Schema.Literal("live", "off"),
  answerQueries: Schema.optional(Schema.Boolean),
  colours: Schema.optional(Schema.Struct({ foreground: Schema.String, background: Schema.String })),
  reach: Schema.Literal("session", "tree"),
  shellIntegration: Schema.Boolean,
  keepTabs: Schema.optional(Schema.Boolean),
  recordWaits: Schema.optional(Schema.Boolean),
  /** Absent where the machine's variables are the base. */
  baseEnvironment: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.String })),
  process: Schema.optional(
    Schema.Struct({
      umask: Schema.optional(Schema.Number),
      niceness: Schema.optional(Schema.Number),
      limits: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.UndefinedOr(ResourceLimit) })),
    }),
  ),
  /** Absent for the registry's default driver. */
  driver: Schema.optional(Schema.String),
})
export type Recipe = typeof Recipe.Type

/** The options that give this recipe again. */
export const optionsOf = ({ unset = [], env, ...recipe }: Recipe): SpawnOptions => ({
  ...recipe,
  env: { ...env, ...Object.fromEntries(unset.map((name) => [name, undefined])) },
})

/** What two recipes run differently: `command`, `cwd`, and `env.NAME` for each of the caller's own variables. */
export const differences = (one: Recipe, other: Recipe): Array<string> => {
  const commandOf = ({ command, args }: Recipe): string => JSON.stringify([command, ...args])
  const variables = Object.keys({ ...one.env, ...other.env }).filter((name) => one.env[name] !== other.env[name])
  return [
    ...(commandOf(one) === commandOf(other) ? [] : ["command"]),
    ...(one.cwd === other.cwd ? [] : ["cwd"]),
    ...variables.map((name) => `env.${name}`),
  ]
}
