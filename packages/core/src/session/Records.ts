import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { SessionInfo } from "../info/SessionInfo.js"
import { Recipe } from "../launch/Recipe.js"
import type { History } from "../lines/History.js"
import { StoredCommand } from "../shell/CommandLog.js"

const { fields } = SessionInfo

/** What a record says of its session. Users have these on disk, so only ever add optional fields. */
export const RecordedFacts = Schema.Struct({
  version: Schema.Literal(1),
  owner: Schema.String,
  ...SessionInfo.pick("id", "description", "tags", "size", "createdAt").fields,
  title: Schema.optional(Schema.String),
  recipe: Recipe.omit("env", "baseEnvironment"),
  /** The names of the spawn's own variables. No variable's value is stored, since any may be a secret. */
  variables: Schema.Array(Schema.String),
  startedAt: Schema.Number,
  restarts: Schema.Number,
  /** A later host that reads `running` knows that the program was lost. */
  state: Schema.Union(
    Schema.Literal("running", "lost"),
    Schema.Struct({
      exitCode: fields.exitCode,
      signal: fields.signal,
      killed: Schema.Boolean,
      timedOut: Schema.Boolean,
    }),
  ),
})
export type RecordedFacts = typeof RecordedFacts.Type

/** The lines that are still on the screen, and so not in history. */
export const RecordedScreen = Schema.Struct({ offset: Schema.NonNegativeInt, lines: Schema.Array(Schema.String) })
export type RecordedScreen = typeof RecordedScreen.Type

export const RecordedCommands = Schema.Array(StoredCommand)

export interface Recorded {
  readonly facts: RecordedFacts
  readonly screen: RecordedScreen
  readonly commands: typeof RecordedCommands.Type
}

/** Where one session is stored. No call fails: a record that cannot be written is found cut short. */
export interface SessionRecord {
  /** Stands in for the registry's, so that each line is written once. */
  readonly history: History["Type"]
  /** Stores this, and every line that history has been given. */
  save(recorded: Recorded): Effect.Effect<void>
  readonly remove: Effect.Effect<void>
}

/** A record that an earlier host left. Its history ends where its screen begins. */
export interface FoundRecord extends SessionRecord, Recorded {
  /** Its last lines are missing. */
  readonly isCut: boolean
}

/** Optional. With it, the next host finds this one's sessions as finished ones, which can be read and restarted. */
export class Records extends Context.Tag("ptyard/Records")<
  Records,
  {
    /** For each owner that has records, the way to read them: oldest first, and one for each id. */
    readonly list: Effect.Effect<ReadonlyMap<string, Effect.Effect<ReadonlyArray<FoundRecord>>>>
    create(): SessionRecord
  }
>() {}
