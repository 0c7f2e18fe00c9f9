import type { DriverError } from "../errors.js"
import type { SessionInfo } from "../info/SessionInfo.js"
import type { Keyboard } from "../input/Keyboard.js"
import type { ProgramInput } from "../input/ProgramInput.js"
import type { Display } from "../screen/Display.js"
import type { Search } from "../search/Search.js"
import type { LineTurns } from "./commands/LineTurns.js"
import type { LongOutput } from "./commands/LongOutput.js"
import type { UnenteredText } from "./commands/UnenteredText.js"
import type { Observer } from "./Observer.js"
import type { ReadPositions } from "./ReadPositions.js"

/** What a wait needs to know of its session's state. */
export interface Status {
  readonly info: SessionInfo
  /** Set if the driver lost the program. */
  readonly lost: DriverError | undefined
}

/** The parts of one session that typing and waiting use. */
export interface DialogueParts {
  readonly display: Display
  readonly program: ProgramInput
  readonly keyboard: Keyboard
  readonly observer: Observer
  readonly positions: ReadPositions
  readonly longOutput: LongOutput
  readonly turns: LineTurns
  readonly unentered: UnenteredText
  readonly search: Search["Type"]
  readonly status: () => Status
}
