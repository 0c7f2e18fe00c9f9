import { FileSystem } from "@effect/platform/FileSystem"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as SubscriptionRef from "effect/SubscriptionRef"
import { hashOf } from "./secrets.js"
import { TokenFile, type TokenRecord } from "./TokenFile.js"

/** What a token allows. Terminals need `full`. */
export type Grant = "full" | "read-only" | "none"

type Grants = ReadonlyMap<string, Grant>

const fullAccess = (tokens: ReadonlyArray<string>): Grants => new Map(tokens.map((token) => [hashOf(token), "full"]))

const grantsOf = (records: ReadonlyArray<TokenRecord>): Grants =>
  new Map(records.map(({ hash, readOnly }) => [hash, readOnly ? "read-only" : "full"]))

/** A revocation must never be missed, and file watchers miss changes: on network disks, or once their quota is used. */
const rereadMs = 300
/** Some editors move a file away for an instant as they save it, which must not pass for revoking every token. */
const confirmMs = 100

/** Who may come in. Provide your own to keep tokens elsewhere. */
export class Tokens extends Context.Tag("ptyard/server/Tokens")<
  Tokens,
  {
    /** What the token with this SHA-256, in hex, allows now. */
    grant(hash: string): Effect.Effect<Grant>
    /** Emits after a token may have been revoked. The server then ends the terminals of those without `full`. */
    readonly changes: Stream.Stream<unknown>
  }
>() {
  /** These tokens, for good. */
  static layer(tokens: ReadonlyArray<string>): Layer.Layer<Tokens> {
    const grants = fullAccess(tokens)
    return Layer.succeed(Tokens, { grant: (hash) => Effect.succeed(grants.get(hash) ?? "none"), changes: Stream.empty })
  }

  /**
   * The tokens of `ptyard token` in a data directory, followed as they change, and any `others`. While the file is
   * damaged, its last good state holds.
   */
  static layerFile(dir: string, others: ReadonlyArray<string> = []): Layer.Layer<Tokens, never, FileSystem> {
    return Layer.scoped(
      Tokens,
      Effect.gen(function* () {
        const read = Effect.provideService(Effect.map(TokenFile.list(dir), grantsOf), FileSystem, yield* FileSystem)
        const fixed = fullAccess(others)
        const saved = yield* SubscriptionRef.make<Grants>(new Map())
        const oneAtATime = yield* Effect.makeSemaphore(1)
        let warned = false
        const reread = Effect.gen(function* () {
          const before = yield* saved
          let now = yield* read
          if (now.size === 0 && before.size > 0) now = yield* Effect.delay(read, confirmMs)
          warned = false
          if (now.size !== before.size || [...now].some(([hash, grant]) => before.get(hash) !== grant))
            yield* SubscriptionRef.set(saved, now)
        }).pipe(
          Effect.catchAll(({ message }) => {
            if (warned) return Effect.void
            warned = true
            return Effect.logWarning(message)
          }),
          oneAtATime.withPermits(1),
        )
        yield* reread
        yield* reread.pipe(Effect.delay(rereadMs), Effect.forever, Effect.interruptible, Effect.forkScoped)
        return {
          grant: (hash) =>
            Effect.gen(function* () {
              // So that a token works from the moment it is printed.
              if (!fixed.has(hash) && !(yield* saved).has(hash)) yield* reread
              return fixed.get(hash) ?? (yield* saved).get(hash) ?? "none"
            }),
          changes: saved.changes,
        }
      }),
    )
  }
}
