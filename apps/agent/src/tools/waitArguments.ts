import { checkWait, type Pattern, Search, type Session, type WaitOptions, type WaitResult } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { integer, optional } from "../arguments.js"
import { toolLimits } from "../limits.js"
import { highlightsOn } from "../reply/highlights.js"
import { outputReply, reminder } from "../reply/output.js"
import { waitBody } from "../reply/waitBody.js"
import type { ToolContext } from "../Tool.js"
import { ToolError, type ToolFailure } from "../ToolError.js"

export const waitArguments = {
  until: optional(
    Schema.Literal("input", "idle", "exit"),
    "Wait until the program has done its work and wants input, is silent for 0.5 s, or exits",
  ),
  untilPattern: optional(Schema.String, "Wait until new output matches this regex (grep -E). Your echo does not count"),
  untilScreen: optional(
    Schema.String,
    "Wait until a row of the screen matches this regex now, as for a watcher's result",
  ),
  waitMs: optional(
    integer(0, toolLimits.waitMs),
    `Gives up waiting, default ${toolLimits.defaultWaitMs}. The program keeps running`,
  ),
  filter: optional(Schema.String, "After the wait, show only lines that match this regex"),
}

type WaitArguments = Schema.Struct.Type<typeof waitArguments>

/** Whether a spawn or a write should wait. */
export const wantsWait = (args: WaitArguments): boolean => Boolean(args.until || args.untilPattern || args.untilScreen)

/** A call's wait, checked before anything is started or sent. */
export interface WaitPlan {
  readonly options: WaitOptions
  readonly filter: Pattern | undefined
  /** Whether the host allows less time than the model asked for. */
  readonly isCutShort: boolean
}

const compileFilter = (filter: string): Either.Either<Pattern, ToolError> =>
  Either.mapLeft(
    Search.default.compile(filter, false),
    ({ message }) => new ToolError({ message: `filter: ${message}` }),
  )

/** A shell outlives its commands, so what was waited for may never come once its prompt is back. */
const commandEnding = ({ until, untilPattern, untilScreen }: WaitArguments): WaitOptions["command"] => {
  if (until === "exit") return "ends"
  return untilPattern || untilScreen ? "fails" : undefined
}

export const planWait = (
  args: WaitArguments,
  { maxWaitMs }: Pick<ToolContext, "maxWaitMs">,
): Effect.Effect<WaitPlan, ToolFailure> =>
  Effect.gen(function* () {
    const askedMs = args.waitMs ?? toolLimits.defaultWaitMs
    const options: WaitOptions = {
      until: args.until,
      pattern: args.untilPattern || undefined,
      screen: args.untilScreen ? { pattern: args.untilScreen, forMs: toolLimits.screenMs } : undefined,
      command: commandEnding(args),
      timeoutMs: Math.min(askedMs, maxWaitMs),
      unseen: true,
      // Enough that both ends keep all their lines, unless those are very long.
      maxLength: 4 * toolLimits.lastLines * toolLimits.line,
    }
    yield* checkWait(options)
    const filter = args.filter ? yield* compileFilter(args.filter) : undefined
    return { options, filter, isCutShort: askedMs > maxWaitMs }
  })

/** The reply of a call that waited. */
export const waitReply = (
  session: Session,
  result: WaitResult,
  { filter, isCutShort }: WaitPlan,
  { room, passwordHint, maxWaitMs }: ToolContext,
): Effect.Effect<string> =>
  Effect.gen(function* () {
    const highlights = result.screen && (yield* highlightsOn(session, result.screen))
    const body = yield* waitBody(session, result, room, filter)
    const reply = outputReply(result, { ...body, highlights }, passwordHint)
    if (!isCutShort || result.reason !== "timeout") return reply
    const advice = `A wait lasts at most ${maxWaitMs / 1_000} s in this host. To wait on, call pty_wait again with the same condition.`
    return `${reply}\n${reminder(advice)}`
  })
