import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Dialogue } from "../dialogue/Dialogue.js"
import type { Status } from "../dialogue/DialogueParts.js"
import type { PtyProcess, Size } from "../driver/PtyDriver.js"
import type { DriverError } from "../errors.js"
import { ProgramInput } from "../input/ProgramInput.js"
import { WaitRecording } from "../input/WaitRecording.js"
import type { Recipe } from "../launch/Recipe.js"
import { GuardedStore } from "../lines/GuardedStore.js"
import { SessionOutput } from "../output/SessionOutput.js"
import { Display } from "../screen/Display.js"
import { Screen } from "../screen/Screen.js"
import type { Integration } from "../shell/integration.js"
import { logFault } from "../telemetry.js"
import type { SessionServices } from "./SessionServices.js"

/** A session's terminal: its output and screen, its input, and its waits. One program after another runs in it. */
export class SessionTerminal {
  readonly output: SessionOutput
  readonly display: Display
  readonly input: ProgramInput
  readonly dialogue: Dialogue

  private constructor(display: Display, input: ProgramInput, dialogue: Dialogue) {
    this.output = display.output
    this.display = display
    this.input = input
    this.dialogue = dialogue
  }

  /** The scope holds its history. */
  static make(
    services: SessionServices,
    size: Size,
    { screen, answerQueries, keepTabs, colours, recordWaits }: Recipe,
    status: () => Status,
  ): Effect.Effect<SessionTerminal, never, Scope.Scope> {
    return Effect.gen(function* () {
      const { rules, clock, buffers, history, fork } = services
      const { maxOutput } = rules
      /** A service that fails once may fail for every chunk. */
      const logOnce = (what: string) => {
        let hasLogged = false
        return (cause: unknown): void => {
          if (!hasLogged) fork(logFault(`Session ${status().info.id} lost ${what}`, cause))
          hasLogged = true
        }
      }
      const output = new SessionOutput(
        buffers.make(),
        maxOutput,
        size,
        clock,
        logOnce("output, since its buffer failed"),
      )
      if (answerQueries === false) output.answeringViewers++
      const recording = recordWaits ? new WaitRecording(output, size, clock) : undefined
      const input = new ProgramInput(
        clock,
        fork,
        { driver: services.driver.name, platform: services.machine.platform },
        recording,
      )
      const { flow, changes } = output
      const store =
        screen === "live"
          ? yield* history.open({ maxOutput, hold: (holding) => flow.hold(history, holding) })
          : undefined
      const lines = store && new GuardedStore(store, logOnce("lines, since its history failed"))
      const reply = (text: string): void => input.reply(text)
      const onFault = logOnce("part of its picture, since the emulator failed")
      const display = new Display(
        output,
        lines && new Screen({ size, history: lines, flow, changes, reply, onFault, keepTabs, colours }),
      )
      return new SessionTerminal(display, input, new Dialogue(services, display, input, status))
    })
  }

  /** The output that follows is a new program's. */
  expectProgram(integration: Integration): void {
    const { screen } = this.display
    this.input.recording?.add("program", { shellNonce: integration.nonce })
    this.display.raiseCurtain()
    screen?.startProgram()
    if (screen === undefined) this.input.startReplying()
    else screen.whenDrawn(() => this.input.startReplying())
    this.dialogue.startProgram(integration)
  }

  connect(process: PtyProcess): void {
    this.output.ended = false
    this.output.flow.connect((flowing) => process.setFlowing(flowing))
    this.input.connect(process)
  }

  /** Follows a program's last byte. */
  disconnect(lost?: DriverError): void {
    this.output.flush()
    this.input.disconnect(lost)
  }

  /** No other program follows, for now: streams and waits end. */
  end(): void {
    this.dialogue.endProgram()
    this.output.ended = true
    this.output.changes.notify()
  }
}
