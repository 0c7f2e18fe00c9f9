import { join } from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import { invalidIn } from "@ptyard/core/internal"
import { editJsonList, type ListEdit, readJsonFile, writeAtomically } from "@ptyard/workspace"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import { because, ServerError } from "../ServerError.js"
import { hashOf, newSecret } from "./secrets.js"

const TokenRecord = Schema.Struct({
  name: Schema.String,
  readOnly: Schema.Boolean,
  createdAt: Schema.Union(Schema.String, Schema.Number),
  hash: Schema.String.pipe(Schema.pattern(/^[0-9a-f]{64}$/)),
})
/** What is kept of a token. `hash` is its SHA-256, in hex. */
export type TokenRecord = typeof TokenRecord.Type

const decodeRecords = Schema.decodeUnknown(Schema.Array(TokenRecord), { onExcessProperty: "preserve" })

const maxTokens = 1_024
const pathIn = (dir: string): string => join(dir, "remote-tokens.json")

const damaged = (fault: string): ServerError =>
  new ServerError({ message: `The token file is damaged. Repair it, or delete it to revoke every token. ${fault}` })

const list = (dir: string): Effect.Effect<ReadonlyArray<TokenRecord>, ServerError, FileSystem> =>
  Effect.gen(function* () {
    const path = pathIn(dir)
    if (!(yield* Effect.mapError((yield* FileSystem).exists(path), because("Cannot read the tokens")))) return []
    const json = yield* Effect.mapError(readJsonFile(path), ({ message }) => damaged(message))
    // A file is empty halfway through many a save, which must not pass for revoking every token.
    if (!Array.isArray(json)) return yield* damaged(`${path} holds no list.`)
    return yield* Effect.mapError(decodeRecords(json), (error) => damaged(invalidIn(path, error).message))
  })

/** Changes the list under a lock, so that a creation which races a revocation cannot bring the token back. */
const change = (
  dir: string,
  edit: (records: ReadonlyArray<TokenRecord>) => Effect.Effect<ListEdit<TokenRecord>, ServerError>,
): Effect.Effect<void, ServerError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const lock = `${pathIn(dir)}.lock`
    const isHeld = (error: PlatformError) => error._tag === "SystemError" && error.reason === "AlreadyExists"
    yield* fs.makeDirectory(dir, { recursive: true, mode: 0o700 })
    yield* Effect.acquireRelease(fs.makeDirectory(lock), () =>
      Effect.ignore(fs.remove(lock, { recursive: true })),
    ).pipe(
      Effect.retry({ while: isHeld, schedule: Schedule.spaced(25), times: 400 }),
      Effect.catchIf(
        isHeld,
        () => new ServerError({ message: `The tokens are locked. If no ptyard token is running, remove ${lock}.` }),
      ),
    )
    const text = yield* editJsonList(pathIn(dir), yield* Effect.flatMap(list(dir), edit))
    yield* writeAtomically(pathIn(dir), text, { mode: 0o600 })
  }).pipe(
    Effect.scoped,
    Effect.mapError((error) => (error._tag === "ServerError" ? error : because("Cannot save the tokens")(error))),
  )

const fail = (message: string): Effect.Effect<never, ServerError> => Effect.fail(new ServerError({ message }))

/** `remote-tokens.json` in a data directory. A damaged file is an error, and is never overwritten. */
export const TokenFile = {
  /** Oldest first. No file is an empty list. */
  list,

  /** Adds a token and gives it. Only its hash is kept, so this is the one time it can be seen. */
  create: (
    dir: string,
    name: string,
    { readOnly = false }: { readonly readOnly?: boolean | undefined } = {},
  ): Effect.Effect<string, ServerError, FileSystem> =>
    Effect.gen(function* () {
      if (!/^\P{Cc}{1,80}$/u.test(name)) return yield* fail("A token's name is 1 to 80 printable characters.")
      const token = newSecret()
      const createdAt = new Date(yield* Clock.currentTimeMillis).toISOString()
      yield* change(dir, (records) => {
        if (records.some((record) => record.name === name))
          return fail(`There is a token named ${JSON.stringify(name)} already. Revoke it, or choose another name.`)
        if (records.length >= maxTokens) return fail(`There are ${maxTokens} tokens already. Revoke one first.`)
        return Effect.succeed({ adds: [{ name, readOnly, createdAt, hash: hashOf(token) }] })
      })
      return token
    }),

  /** Removes a token. A running server ends its terminals within a second. */
  revoke: (dir: string, name: string): Effect.Effect<void, ServerError, FileSystem> =>
    change(dir, (records) =>
      records.some((record) => record.name === name)
        ? Effect.succeed({ removes: (record) => record.name === name })
        : fail(`There is no token named ${JSON.stringify(name)} in ${pathIn(dir)}.`),
    ),
}
