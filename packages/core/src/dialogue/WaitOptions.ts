import * as Schema from "effect/Schema"
import type * as Errors from "../errors.js"
import { limits } from "../limits.js"
import type { StyledScreen } from "../screen/StyledScreen.js"
import {
  expecting,
  flag,
  type OptionsOf,
  oneOf,
  optionsObject,
  satisfying,
  taggedJson,
  text,
  wholeNumber,
} from "../validate.js"

const maxMs = limits.timeoutSeconds * 1_000

const pattern = expecting(
  "a string or a RegExp",
  Schema.Union(
    Schema.String,
    satisfying((given) => given instanceof RegExp, taggedJson("regexp")),
  ),
)

const literal = expecting("one line of text, not empty", Schema.String.pipe(Schema.pattern(/^[^\r\n]+$/)))

export const screenCondition = {
  pattern,
  /** Literal text, in place of a pattern. */
  text: literal,
  /** Any other condition, such as a colour. It is called after each change, and only for a session of this process. */
  test: expecting(
    "a function",
    satisfying((given): given is (screen: StyledScreen) => boolean => typeof given === "function"),
  ),
  absent: flag,
  /** It must stay so for this long, within this wait. Default 0. */
  forMs: wholeNumber(0, maxMs),
}

/** Something that the screen shows now, or with `absent` that it does not. Give `pattern`, `text` or `test`. */
export interface ScreenCondition extends OptionsOf<typeof screenCondition> {}

/** The one declaration of each option of a wait. Its type, its check, its route and OpenAPI come from here. */
export const waitOptions = {
  /** A new line matches, as in `search`. The echo of what was typed does not count. */
  pattern,
  /** The same for literal text, in place of `pattern`. */
  text: literal,
  /** What the screen shows now, not what was once printed. It holds at once if it is already so. */
  screen: optionsObject(screenCondition) as Schema.Schema<ScreenCondition>,
  /**
   * This TCP port takes connections on loopback, and not because a stranger had it before the program began, or before
   * this `send`. `any` is a port that the program, or something that it started, listens on.
   */
  port: expecting('a number from 1 to 65535, or "any"', Schema.Union(wholeNumber(1, 65_535), Schema.Literal("any"))),
  /** For every pattern and text of this wait. */
  ignoreCase: flag,
  /**
   * `input`: the program has done its work, and wants more. Where that cannot be told, the wait ends as `idle`.
   * `typed`: a `send` has sent its input.
   */
  until: oneOf("input", "idle", "exit", "typed"),
  /** With shell integration, also ends as `input` when the prompt is back after a command that failed, or any. */
  command: oneOf("fails", "ends"),
  /** The silence that counts as `idle`. Default 500. */
  idleMs: wholeNumber(1, maxMs),
  /** Default 30,000; may be `Infinity`. A timeout is a reason, not an error, and kills nothing. */
  timeoutMs: expecting(
    `a number from 0 to ${maxMs}, or Infinity`,
    Schema.Union(
      Schema.Number.pipe(Schema.between(0, maxMs)),
      satisfying((ms): ms is number => ms === Infinity, taggedJson("number")),
    ),
  ),
  /** Where to start, in place of the default. `program` is the start of the output, or of that since the last restart. */
  from: Schema.Union(Schema.Struct({ line: wholeNumber(0), column: wholeNumber(0) }), Schema.Literal("program")),
  /**
   * A time, as `Date.now()` or a file's `ctimeMs` gives it. Only what was printed after it can end the wait, even if an
   * earlier wait has seen that. An exit, a shell's command and a port end it as always.
   */
  since: expecting(
    "a time in milliseconds, as Date.now() gives",
    Schema.Number.pipe(Schema.finite(), Schema.nonNegative()),
  ),
  /** Names a read position of its own, so that two readers of a session do not use up each other's output. */
  as: text(limits.label),
  /** Uses up no output until the result's `receipt` is given to `confirm`: for a reader that may fail to pass it on. */
  provisional: flag,
  /** Gives the lines that no earlier wait gave, in place of those since this wait's start. Matching is unchanged. */
  unseen: flag,
  /** Past this many UTF-16 units, lines in the middle are left out. The first and last stay whole. Default 1,000,000. */
  maxLength: wholeNumber(1, limits.pageText),
  /** Gives only the lines that match this, or of a result that has `screen`, the rows. */
  filter: pattern,
  /** Gives up to this many of the lines that `maxLength` left out, if they look like errors, as `errors`. */
  errors: wholeNumber(0, limits.contextLines),
}

/** What to wait for. Conditions combine: the first to hold ends the wait. Exit always does. */
export interface WaitOptions extends OptionsOf<typeof waitOptions> {}

/** Why a wait can fail. A timeout is not among them: it is a reason. */
export type WaitFailure = Errors.InvalidArgumentError | Errors.PatternError | Errors.ScreenOffError | Errors.DriverError
