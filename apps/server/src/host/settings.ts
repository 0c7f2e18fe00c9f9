import { join } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { invalidIn } from "@ptyard/core/internal"
import { readJsonFile } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { ServerError } from "../ServerError.js"

const Settings = Schema.Struct({
  pty: Schema.optional(Schema.Boolean),
  port: Schema.optional(Schema.Int.pipe(Schema.between(0, 65_535))),
  cors: Schema.optional(Schema.Array(Schema.String)),
})

const decodeFile = Schema.decodeUnknown(Schema.Struct({ server: Schema.optional(Settings) }))

export const settingsPath = (dir: string): string => join(dir, "remote.json")

/** The `server` part of `remote.json`. No file means no settings, and unknown keys are ignored. */
export const readSettings = (dir: string): Effect.Effect<typeof Settings.Type, ServerError, FileSystem> =>
  readJsonFile(settingsPath(dir)).pipe(
    Effect.flatMap((json) => decodeFile(json ?? {})),
    Effect.mapBoth({
      onSuccess: ({ server }) => server ?? {},
      onFailure: (cause) =>
        new ServerError({
          message: (cause._tag === "ParseError" ? invalidIn(settingsPath(dir), cause) : cause).message,
          cause,
        }),
    }),
  )
