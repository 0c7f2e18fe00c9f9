import { checkWait, type WaitOptions } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { integer, optional } from "../arguments.js"
import { toolLimits } from "../limits.js"
import type { ToolFailure } from "../ToolError.js"

export const waitArguments = {
  until: optional(
    Schema.Literal("input", "idle", "exit"),
    "Wait until the program asks for input, is silent for 0.5 s, or exits",
  ),
  untilPattern: optional(Schema.String, "Wait until new output matches this regex (grep -E). Your echo does not count"),
  waitMs: optional(
    integer(0, toolLimits.waitMs),
    `Gives up on until or untilPattern, default ${toolLimits.defaultWaitMs}. The program keeps running`,
  ),
}

type WaitArguments = Schema.Struct.Type<typeof waitArguments>

/** Whether a spawn or a write should wait. */
export const wantsWait = (args: WaitArguments): boolean => args.until !== undefined || Boolean(args.untilPattern)

/** The library's options, checked before anything is started or sent. */
export const waitOptions = (args: WaitArguments): Effect.Effect<WaitOptions, ToolFailure> => {
  const options: WaitOptions = {
    until: args.until,
    pattern: args.untilPattern || undefined,
    timeoutMs: args.waitMs ?? toolLimits.defaultWaitMs,
    unseen: true,
    // Enough that both ends keep all their lines, unless those are very long.
    maxLength: 4 * toolLimits.lastLines * toolLimits.line,
  }
  return Effect.as(checkWait(options), options)
}
