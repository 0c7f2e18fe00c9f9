import type * as Errors from "../errors.js"

/** A key with its modifiers. `name` is a key's name, such as `Enter` or `F5`, or one character. */
export interface Key {
  readonly name: string
  readonly ctrl?: boolean | undefined
  readonly alt?: boolean | undefined
  readonly shift?: boolean | undefined
}

/** What to type. The parts are sent in the order below, and one bad part means that none is. */
export interface Input {
  /** Text with escapes: `\n`, `\r`, `\t`, `\\`, `\xNN` (one byte) and `\uNNNN`. Any other backslash stays. */
  readonly data?: string | undefined
  /** Literal text. A newline is Enter. Several lines go as one paste, if the program has asked for that. */
  readonly text?: string | undefined
  /** Such as `"Enter"`, `"Ctrl+C"`, `"C-c"`, `"Shift+Tab"` or `"G"`. */
  readonly keys?: ReadonlyArray<string | Key> | undefined
  /** Sent with Enter once the terminal hides input, and refused if it does not within 10 s. Never stored. */
  readonly secret?: string | undefined
  /** Lets the secret go to a program in raw mode, such as ssh, once the unfinished line matches this pattern. */
  readonly secretPrompt?: string | undefined
}

/** Why typing can fail. The last two come only from `secretPrompt`. */
export type TypeFailure = Errors.InvalidArgumentError | Errors.WriteError | Errors.PatternError | Errors.ScreenOffError
