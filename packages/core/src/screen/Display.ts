import * as Effect from "effect/Effect"
import { ScreenOffError } from "../errors.js"
import type { SessionOutput } from "../output/SessionOutput.js"
import type { Curtain } from "./Curtain.js"
import type { Screen } from "./Screen.js"

/** A session's output, and the screen that shows it unless that is off. */
export class Display {
  readonly output: SessionOutput
  readonly screen: Screen | undefined
  #curtain: Curtain | undefined

  constructor(output: SessionOutput, screen: Screen | undefined) {
    this.output = output
    this.screen = screen
    if (screen === undefined) return
    output.listeners.add({
      onText: (text, unasked) => {
        const at = output.isReplaying ? undefined : output.lastOutputAt
        if (this.#curtain !== undefined)
          return screen.write(this.#curtain.take(text), { answer: unasked < text.length, at })
        if (unasked > 0) screen.write(text.slice(0, unasked), { answer: false, at })
        screen.write(text.slice(unasked), { answer: true, at })
      },
      onResize: (size) => screen.resize(size),
    })
  }

  lowerCurtain(curtain: Curtain): void {
    this.#curtain = curtain
  }

  /** `shown` is the part of what it hid that the screen gets after all. */
  raiseCurtain(shown = ""): void {
    if (this.#curtain !== undefined && shown !== "") this.screen?.write(shown, { answer: false })
    this.#curtain = undefined
  }

  /** The program has ended, and the screen shows its last byte. */
  get hasEnded(): boolean {
    return this.output.ended && this.screen?.isCaughtUp !== false
  }

  /** Completes once the screen shows all the output that had arrived when this was run. */
  get caughtUp(): Effect.Effect<void> {
    return Effect.suspend(() => this.screen?.caughtUp() ?? Effect.void)
  }

  /** The screen, up to date, for an operation that cannot do without one. */
  liveScreen(operation: string): Effect.Effect<Screen, ScreenOffError> {
    return this.screen === undefined
      ? Effect.fail(
          new ScreenOffError({ message: `${operation} needs a live screen. Spawn with the option screen: "live".` }),
        )
      : Effect.as(this.caughtUp, this.screen)
  }
}
