import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type * as Errors from "../errors.js"
import { limits } from "../limits.js"
import { encodeUtf8 } from "../runtime.js"
import { checkOptions, expecting, type Fields, flag, invalid, text } from "../validate.js"
import { maxLineBytes } from "./longLines.js"
import { type MouseAction, mouseActions, notches, type Place, place } from "./MouseAction.js"

/** A key with its modifiers. `name` is a key's name, such as `Enter` or `F5`, or one character. */
export interface Key {
  readonly name: string
  readonly ctrl?: boolean | undefined
  readonly alt?: boolean | undefined
  readonly shift?: boolean | undefined
}

/** What to type. The parts are sent in the order below, and one bad part means that none is. */
export interface Input {
  /** A left click, on a text that the screen shows once, or on a cell. The program must have asked for the mouse. */
  readonly click?: Place | undefined
  /** Notches of the wheel: down, or up if negative. A full-screen program that takes no mouse gets as many arrows. */
  readonly scroll?: number | undefined
  /** Any other use of the mouse. Every text is looked for on the screen as it is before the first is sent. */
  readonly mouse?: ReadonlyArray<MouseAction> | undefined
  /** Text with escapes: `\n`, `\r`, `\t`, `\\`, `\xNN` (one byte) and `\uNNNN`. Any other backslash stays. */
  readonly data?: string | undefined
  /** Literal text. A newline is Enter. Several lines go as one paste, if the program has asked for that. */
  readonly text?: string | undefined
  /** Such as `"Enter"`, `"Ctrl+C"`, `"C-c"`, `"Shift+Tab"` or `"G"`. */
  readonly keys?: ReadonlyArray<string | Key> | undefined
  /** Each is entered once the program asks for it. After a shell's command, the next goes only if that succeeded. */
  readonly lines?: ReadonlyArray<string> | undefined
  /** A pattern. Once a new line of output matches it, no more of the `lines` are entered. */
  readonly stopOn?: string | undefined
  /** In place of all the above, one shell command, taken as `bash -c` would. It says that the reader is a shell. */
  readonly run?: string | undefined
  /** Sent with Enter once the terminal hides input, and refused if it does not within 10 s. Never stored. */
  readonly secret?: string | undefined
  /** Lets the secret go to a program in raw mode, such as ssh, once the unfinished line matches this pattern. */
  readonly secretPrompt?: string | undefined
}

/** Why typing can fail. The last two come only from `secretPrompt` and the mouse. */
export type TypeFailure = Errors.InvalidArgumentError | Errors.WriteError | Errors.PatternError | Errors.ScreenOffError

const modifier = Schema.optional(flag)

export const shellCommand = expecting(
  "a shell command, with no control characters but tabs and newlines",
  Schema.String.pipe(Schema.filter((command) => !/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)/.test(command))),
)

export const inputParts: Fields<Input> = {
  click: place,
  scroll: notches,
  mouse: mouseActions,
  data: text(),
  text: text(),
  keys: expecting(
    'a list of keys, such as ["Ctrl+C", "Enter"]',
    Schema.Array(
      Schema.Union(
        Schema.String,
        Schema.Struct({ name: Schema.String, ctrl: modifier, alt: modifier, shift: modifier }),
      ),
    ),
  ),
  lines: expecting(
    `a list of at most ${limits.inputLines} strings, each one line with no newline in it`,
    Schema.Array(Schema.String.pipe(Schema.pattern(/^[^\r\n]*$/))).pipe(Schema.maxItems(limits.inputLines)),
  ),
  stopOn: text(),
  run: shellCommand,
  // After a newline in it, the rest would go to whatever reads next, with echo on.
  secret: expecting(
    `one line of at most ${maxLineBytes} bytes, with no control characters`,
    Schema.String.pipe(
      Schema.filter((secret) => !/[\x00-\x1f\x7f]/.test(secret) && encodeUtf8(secret).length <= maxLineBytes),
    ),
  ),
  secretPrompt: text(),
}

const checkParts = checkOptions(inputParts)

const checkTogether = (input: Input): Either.Either<Input, Errors.InvalidArgumentError> => {
  const { run, stopOn, lines, text, data, keys, click, scroll, mouse } = input
  if (run !== undefined && (lines?.length || text || data || keys?.length || click || scroll || mouse?.length))
    return Either.left(
      invalid("run", "is a whole command, so it cannot be given with lines, text, data, keys or the mouse"),
    )
  if (stopOn !== undefined && run === undefined && !lines?.length)
    return Either.left(invalid("stopOn", "stops lines, so it needs lines"))
  return Either.right(input)
}

export const checkInput = (given: unknown): Either.Either<Input, Errors.InvalidArgumentError> =>
  typeof given === "object" && given !== null
    ? Either.flatMap(checkParts(given), checkTogether)
    : Either.left(invalid("input", 'must be an object, such as { text: "ls\\n" }'))
