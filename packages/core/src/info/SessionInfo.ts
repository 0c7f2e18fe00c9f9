import * as Schema from "effect/Schema"
import { signals } from "../driver/signals.js"

export const Size = Schema.Struct({ cols: Schema.Number, rows: Schema.Number })

/** A session at one moment, as plain JSON. */
export const SessionInfo = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  description: Schema.optional(Schema.String),
  command: Schema.String,
  args: Schema.Array(Schema.String),
  /** Canonical: absolute, with symlinks resolved. */
  cwd: Schema.String,
  pid: Schema.NullOr(Schema.Number),
  size: Size,
  /** `running` → `exited`, or `running` → `killing` → `killed`. `lost`: the driver lost the program, fate unknown. */
  status: Schema.Literal("running", "exited", "killing", "killed", "lost"),
  /** Milliseconds since 1970. */
  createdAt: Schema.Number,
  timeoutSeconds: Schema.NullOr(Schema.Number),
  timedOut: Schema.Boolean,
  exitCode: Schema.NullOr(Schema.Number),
  signal: Schema.NullOr(Schema.Literal(...signals)),
  /** Only if the spawn named one. */
  driver: Schema.optional(Schema.String),
  /** Only if the spawn or a restart gave some. */
  tags: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.String })),
  /** How often it has been restarted, if ever. */
  restarts: Schema.optional(Schema.Number),
}).annotations({ identifier: "SessionInfo" })
export type SessionInfo = typeof SessionInfo.Type

/** Whether the session's program has ended. */
export const isFinished = ({ status }: Pick<SessionInfo, "status">): boolean =>
  status !== "running" && status !== "killing"

export const SessionEvent = Schema.Struct({
  type: Schema.Literal("created", "updated", "exited", "removed"),
  info: SessionInfo,
})

/** A change to one of an owner's sessions. `updated` is a new title, size or process, or the start of a kill. */
export interface SessionEvent extends Schema.Schema.Type<typeof SessionEvent> {}
