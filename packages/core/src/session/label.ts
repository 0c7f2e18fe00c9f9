import * as Schema from "effect/Schema"
import { SessionInfo } from "../info/SessionInfo.js"
import { Recipe } from "../launch/Recipe.js"

/** What a host leaves with a durable program, for the next host to make the session again. Only ever add to it. */
const Label = Schema.Struct({
  version: Schema.Literal(1),
  owner: Schema.String,
  info: SessionInfo,
  recipe: Recipe,
  startedAt: Schema.Number,
  shellNonce: Schema.optional(Schema.String),
})
export type Label = typeof Label.Type

export const encodeLabel = (label: Omit<Label, "version">): string => JSON.stringify({ version: 1, ...label })

export const decodeLabel = Schema.decodeOption(Schema.parseJson(Label))
