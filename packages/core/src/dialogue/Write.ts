import type { ScreenText } from "./screenText.js"

/** The last thing that was typed, how things stood just before, and what has happened since. */
export interface Write {
  /** The lines that Enter ended. */
  readonly lines: ReadonlyArray<string>
  /** `quit` is a key that ends many programs, such as `q` or Ctrl-C. */
  readonly endsWith: "enter" | "escape" | "quit" | "key"
  /** The program acts on it, so text from before it asks nothing any more. */
  readonly isCommand: boolean
  readonly isPaste: boolean
  readonly at: number
  /** The screen just before, unless that is off. */
  readonly screen: ScreenText | undefined
  /** The prompt that the cursor's line began with, if any. */
  readonly prompt: string | undefined
  /** A shell had marked that prompt. */
  readonly wasAtMark: boolean
  /** That prompt was drawn as Node's readline draws each of its own. */
  readonly wasInReadline: boolean
  readonly wasCursorHidden: boolean
  /** Bracketed paste has gone off since. */
  hasEditorLeft: boolean
  /** No output has come since. */
  isSilent: boolean
}
