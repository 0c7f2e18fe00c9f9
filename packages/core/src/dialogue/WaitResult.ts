import * as Schema from "effect/Schema"
import {
  Number as Count,
  Boolean as Flag,
  Array as List,
  optional,
  Struct,
  String as Text,
  UndefinedOr,
} from "effect/Schema"
import { HeldBack } from "../HeldBack.js"
import { SessionInfo } from "../info/SessionInfo.js"
import { Line, Position } from "../lines/Line.js"
import { ScreenView } from "../screen/ScreenView.js"
import { commandFacts } from "./commands/CommandWatch.js"

export const WaitResult = Struct({
  reason: Schema.Literal("pattern", "screen", "port", "input", "idle", "exit", "timeout", "typed"),
  /** For `input`, `idle` and `timeout`, the name of the rule that told whether the program waits. Otherwise `reason`. */
  because: Text,
  /** For `idle` and `timeout`, what that rule saw, in words. */
  seen: optional(Text),
  /** `lines`, joined by newlines. */
  text: Text,
  /** Whole lines since the wait's start. The unfinished one keeps its blanks up to the cursor. */
  lines: List(Line),
  /** Lines left out to keep within `maxLength`. Their numbers are missing from `lines`; `session.lines` has them. */
  omitted: Count,
  /** With the option `errors`, the first of the omitted or dropped lines that look like errors. */
  errors: optional(List(Line)),
  /** With that option, omitted lines that history dropped before they could be looked at. */
  unexamined: optional(Count),
  /** With `filter`, what became of the lines. */
  filtered: optional(
    Struct({
      /** The lines that there were, and how many of them did not match. The rest matched, or could not be tested. */
      total: Count,
      leftOut: Count,
      /** How many of `lines` come before those that were omitted. */
      before: Count,
      /** For each of `lines`, where its match starts. */
      starts: List(Count),
    }),
  ),
  /** Lines since the wait's start that are no longer kept. */
  dropped: Count,
  /** The line that matched, or on the alternate screen the row. */
  match: UndefinedOr(Text),
  /** If the match was printed before the call: by how many milliseconds. */
  matchAgeMs: optional(Count),
  /** With `since`: the program had printed something else, and no match, just before. That run may have given this one. */
  mayBeStale: optional(Flag),
  /** If no line matched: one that would have, but was taken for the echo of what was typed. */
  echoMatch: optional(Text),
  /** With `since`, the lines before that time that no wait has given. They are not among `lines`. */
  passedOver: optional(Count),
  /** If a `send` changed only styles, the text that gained the focus, on a row counted from 0. */
  focus: optional(Struct({ row: Count, text: Text })),
  /** For the reason `port`, which one. */
  port: optional(Count),
  /** The port that was waited for is held by a stranger that had it first. */
  portTaken: optional(Flag),
  /** Lines too long to test with this pattern. */
  skipped: Count,
  /** The screen, if the wait was for it, or the program is on the alternate one or draws all over the normal one. */
  screen: UndefinedOr(ScreenView),
  /** The terminal hides what is typed: a password prompt. */
  hiddenInput: Flag,
  /** The lines or the screen have U+FFFD, and the program has printed bytes that were not UTF-8. */
  notUtf8: optional(Flag),
  ...commandFacts,
  /** For input that went line by line, how many of the lines were entered. */
  linesSent: optional(Count),
  /** Why the other lines were not entered. */
  heldBack: optional(HeldBack),
  /** The line of output that matched `stopOn`. */
  stoppedOn: optional(Text),
  /** Text that stood at the prompt, and was taken away so that a line would go alone. */
  cleared: optional(Text),
  /** Where the next wait starts: after the match, or else at the cursor. */
  position: Position,
  /** Of a `provisional` wait: give it to `confirm`. */
  receipt: optional(Count),
  /** The session as the wait ended. */
  info: SessionInfo,
}).annotations({ identifier: "WaitResult" })

/** How a wait ended, and what was printed meanwhile. With the screen off, there are no lines. */
export interface WaitResult extends Schema.Schema.Type<typeof WaitResult> {}
