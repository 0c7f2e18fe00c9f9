import { statSync } from "node:fs"
import { resolve } from "node:path"
import { checkWait, type WaitOptions } from "@ptyard/core"
import {
  type Asked,
  changeTimeOf,
  clashIn,
  hasCondition,
  type Spelling,
  spelledOptions,
  waitFor,
} from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { integer, optional } from "../arguments.js"
import { toolLimits } from "../limits.js"
import type { ToolContext } from "../Tool.js"
import { ToolError, type ToolFailure } from "../ToolError.js"

/** Some model providers take only one type for an argument, so it is declared as text. Core checks the number. */
const port = Schema.Union(Schema.Literal("any", ""), Schema.NumberFromString, Schema.Number, Schema.String).annotations(
  {
    jsonSchema: { type: "string" },
  },
)

const schemaOf = (takes: Spelling["takes"]): Schema.Schema.AnyNoContext => {
  if (takes === "text" || takes === "file") return Schema.String
  if (takes === "port") return port
  if (takes === "switch") return Schema.Boolean
  return "leastMs" in takes ? integer(takes.leastMs, toolLimits.waitMs) : Schema.Literal(...takes)
}

/** The arguments of every tool that waits. Only `planWait` reads them, so their names need no types. */
export const waitArguments: Record<never, never> = Object.fromEntries(
  spelledOptions.map(([, { takes, argument }]) => [argument.name, optional(schemaOf(takes), argument.help)]),
)

/** A call's wait, checked before anything is started or sent. */
export interface WaitPlan {
  readonly options: WaitOptions
  /** Whether the call named anything to wait for. */
  readonly hasCondition: boolean
  /** Whether the host allows less time than the model asked for. */
  readonly isCutShort: boolean
}

export const planWait = (
  args: Readonly<Record<string, unknown>>,
  byDefault: "input" | "exit",
  { maxWaitMs, directory }: ToolContext,
): Effect.Effect<WaitPlan, ToolFailure> =>
  Effect.gen(function* () {
    // Some models must send every argument, and send an empty one for those they do not mean.
    const given = spelledOptions.map(([option, { argument }]) => [option, args[argument.name]])
    const asked: Asked = Object.fromEntries(given.filter(([, value]) => value !== ""))
    const clash = clashIn(asked, "argument")
    if (clash !== undefined) return yield* new ToolError({ message: clash })
    const file = asked.since
    if (typeof file === "string")
      asked.since = yield* Effect.try({
        try: () => changeTimeOf("since", resolve(directory, file), statSync),
        catch: (error) => new ToolError({ message: (error as Error).message }),
      })
    const { timeoutMs = toolLimits.defaultWaitMs, ...rest } = waitFor(asked, byDefault)
    const options = { ...rest, timeoutMs: Math.min(timeoutMs, maxWaitMs) }
    yield* checkWait(options)
    return { options, hasCondition: hasCondition(asked), isCutShort: timeoutMs > maxWaitMs }
  })
