import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { DurableProcess } from "../driver/Durability.js"
import { SessionInfo } from "../info/SessionInfo.js"
import { Recipe } from "../launch/Recipe.js"
import type { SizeChange } from "../output/SizeLog.js"
import { orLog } from "../telemetry.js"
import type { Identity, LaunchedProgram, State } from "./state.js"

/** What a host leaves with a durable program, for the next host to make the session again. Only ever add to it. */
const Label = Schema.Struct({
  version: Schema.Literal(1),
  owner: Schema.String,
  info: SessionInfo,
  recipe: Recipe,
  startedAt: Schema.Number,
  shellNonce: Schema.optional(Schema.String),
  sizes: Schema.optional(Schema.Array(Schema.Struct({ cursor: Schema.Number, size: SessionInfo.fields.size }))),
})

export const encodeLabel = (
  owner: string,
  info: SessionInfo,
  { recipe, startedAt, shellNonce }: LaunchedProgram,
  sizes?: ReadonlyArray<SizeChange>,
): string =>
  JSON.stringify({ version: 1, owner, info, recipe, startedAt, shellNonce, sizes } satisfies typeof Label.Type)

/** A label is a convenience for the next host, and a silent link must not hold up this one. */
const relabelTimeoutMs = 2_000

export const relabel = (program: DurableProcess, id: string, label: string): Effect.Effect<void> =>
  orLog(`The next host will not know of a change to session ${id}`)(
    Effect.timeout(Effect.interruptible(program.relabel(label)), relabelTimeoutMs),
  )

/** A session as an earlier host left it. */
export interface LeftSession {
  readonly identity: Identity
  readonly program: LaunchedProgram
  readonly state: State
  readonly sizes: ReadonlyArray<SizeChange>
}

const decode = Schema.decodeOption(Schema.parseJson(Label))

export const decodeLabel = (label: string): Option.Option<LeftSession> =>
  Option.map(decode(label), ({ owner, info, recipe, startedAt, shellNonce, sizes = [] }) => {
    const { id, title, description, tags, size, createdAt, status, timedOut, restarts = 0 } = info
    return {
      identity: { owner, id, title, description, tags, size, createdAt },
      program: { recipe, startedAt, shellNonce, restarts },
      sizes,
      state: status === "killing" || status === "killed" ? { is: "killing", timedOut } : { is: "running" },
    }
  })
