import * as Effect from "effect/Effect"
import type { TerminalModes } from "../driver/PtyDriver.js"
import type { Display } from "../screen/Display.js"
import type { LineEditors } from "./LineEditors.js"
import type { ProgramInput } from "./ProgramInput.js"
import { isPasswordField, isPasswordPrompt, isSudoPrompt } from "./passwordPrompts.js"

export const hidesInput = (modes: TerminalModes | undefined): boolean => modes?.lineMode === true && !modes.echo

/** Tells whether a terminal hides what is typed. Asking may cost a process, so the screen answers where it can. */
export class HiddenInput {
  readonly #display: Display
  readonly #program: ProgramInput
  readonly #editors: LineEditors
  #last: { readonly cursor: number; readonly modes: TerminalModes | undefined; readonly isHidden: boolean } | undefined

  constructor(display: Display, program: ProgramInput, editors: LineEditors) {
    this.#editors = editors
    this.#display = display
    this.#program = program
  }

  /** Asks the kernel. */
  get now(): Effect.Effect<boolean> {
    return Effect.gen(this, function* () {
      const cursor = this.#display.output.raw.end
      const modes = yield* this.#program.modes
      const isHidden = hidesInput(modes) || (yield* this.isMasked(modes))
      if (modes?.lineMode === false && !isHidden && cursor === this.#display.output.raw.end)
        this.#editors.prompt = this.#prompt() ?? this.#editors.prompt
      this.#last = { cursor, modes, isHidden }
      return isHidden
    })
  }

  /** Whether sudo or pinentry asks for a password in raw mode, as they do in order to draw a star for each key. */
  isMasked(modes: TerminalModes | undefined): Effect.Effect<boolean> {
    const { screen } = this.#display
    if (modes?.echo !== false || screen?.isCaughtUp !== true) return Effect.succeed(false)
    const prompt = screen.rowBeforeCursor()
    if (isPasswordField(screen)) return Effect.succeed(true)
    // A line editor, which asks for bracketed paste, shows what is typed whatever its prompt says.
    if (screen.modes.bracketedPaste) return Effect.succeed(false)
    if (isSudoPrompt(prompt) || !isPasswordPrompt(prompt)) return Effect.succeed(isSudoPrompt(prompt))
    return Effect.map(this.#program.foregroundName, (name) => /^sudo(?:-rs)?$/.test(name))
  }

  get afterWait(): Effect.Effect<boolean> {
    return Effect.suspend(() => (this.#isAtEditorPrompt() ? Effect.succeed(false) : this.now))
  }

  /** The kernel has been asked since the last output. */
  get isKnown(): boolean {
    return this.#last?.cursor === this.#display.output.raw.end
  }

  /** The kernel's last answer, if nothing has been printed since. */
  get lastModes(): TerminalModes | undefined {
    return this.isKnown ? this.#last?.modes : undefined
  }

  /** Good enough to decide whether typing will be echoed. */
  get beforeTyping(): Effect.Effect<boolean> {
    return Effect.suspend(() => {
      if (this.isKnown) return Effect.succeed(this.#last?.isHidden === true)
      const modes = this.#display.screen?.modes
      return modes?.bracketedPaste || modes?.alternateScreen ? Effect.succeed(false) : this.afterWait
    })
  }

  #prompt(): string | undefined {
    const { screen } = this.#display
    return screen === undefined || screen.modes.alternateScreen ? undefined : screen.lines().unfinished || undefined
  }

  #isAtEditorPrompt(): boolean {
    const known = this.#editors.prompt
    return known !== undefined && known === this.#prompt()
  }
}
