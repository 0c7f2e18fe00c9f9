import * as Effect from "effect/Effect"
import type { TerminalModes } from "../driver/PtyDriver.js"
import type { Terminal } from "../output/Terminal.js"
import type { Wire } from "./Wire.js"

export const hidesInput = (modes: TerminalModes | undefined): boolean => modes?.lineMode === true && !modes.echo

/** Tells whether a terminal hides what is typed. Asking costs a process, so the screen answers where it can. */
export class HiddenInput {
  readonly #terminal: Terminal
  readonly #wire: Wire
  #last: { readonly cursor: number; readonly hidden: boolean } | undefined

  constructor(terminal: Terminal, wire: Wire) {
    this.#terminal = terminal
    this.#wire = wire
  }

  /** Asks the kernel. */
  get now(): Effect.Effect<boolean> {
    return Effect.gen(this, function* () {
      const cursor = this.#terminal.raw.end
      const modes = yield* this.#wire.process?.modes ?? Effect.succeed(undefined)
      const prompts = cursor === this.#terminal.raw.end ? this.#terminal.screen?.prompts : undefined
      if (modes?.lineMode === false && prompts !== undefined)
        prompts.editorPrompt = this.#prompt() ?? prompts.editorPrompt
      this.#last = { cursor, hidden: hidesInput(modes) }
      return this.#last.hidden
    })
  }

  get afterWait(): Effect.Effect<boolean> {
    return Effect.suspend(() => (this.#isAtEditorPrompt() ? Effect.succeed(false) : this.now))
  }

  /** The kernel's last answer, if nothing has been printed since. */
  get lastKnown(): boolean | undefined {
    return this.#last?.cursor === this.#terminal.raw.end ? this.#last.hidden : undefined
  }

  /** Good enough to decide whether typing will be echoed. */
  get beforeTyping(): Effect.Effect<boolean> {
    return Effect.suspend(() => {
      const { lastKnown } = this
      if (lastKnown !== undefined) return Effect.succeed(lastKnown)
      const modes = this.#terminal.screen?.modes
      return modes?.bracketedPaste || modes?.alternateScreen ? Effect.succeed(false) : this.afterWait
    })
  }

  #prompt(): string | undefined {
    const { screen } = this.#terminal
    return screen === undefined || screen.modes.alternateScreen ? undefined : screen.lines().unfinished || undefined
  }

  #isAtEditorPrompt(): boolean {
    const known = this.#terminal.screen?.prompts.editorPrompt
    return known !== undefined && known === this.#prompt()
  }
}
