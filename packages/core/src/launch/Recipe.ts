import * as Schema from "effect/Schema"

/** What a session runs, and how: checked, permitted, and enough to start it again. */
export const Recipe = Schema.Struct({
  command: Schema.String,
  args: Schema.Array(Schema.String),
  /** Canonical. */
  cwd: Schema.String,
  project: Schema.optional(Schema.String),
  /** The caller's own variables. */
  env: Schema.Record({ key: Schema.String, value: Schema.String }),
  timeoutSeconds: Schema.optional(Schema.Number),
  environment: Schema.Literal("inherit", "minimal", "fixed"),
  screen: Schema.Literal("live", "off"),
  answerQueries: Schema.optional(Schema.Boolean),
  reach: Schema.Literal("session", "tree"),
  shellIntegration: Schema.Boolean,
  keepTabs: Schema.optional(Schema.Boolean),
  /** Absent for the registry's default driver. */
  driver: Schema.optional(Schema.String),
})
export type Recipe = typeof Recipe.Type
