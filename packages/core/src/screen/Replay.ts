import type { Size } from "../driver/PtyDriver.js"
import { type Emulator, unheard, wrapsIn } from "./Emulator.js"
import type { StyledScreen } from "./StyledScreen.js"
import { FloodShortcut } from "./shortcut/FloodShortcut.js"
import { XtermEmulator } from "./xterm/XtermEmulator.js"

/** A terminal with no program and no history, in which recorded output is drawn again. */
export class Replay {
  readonly #emulator: Emulator

  constructor(size: Size) {
    const options = { keepTabs: false, mayPass: () => true, pass: () => {} }
    this.#emulator = new FloodShortcut(new XtermEmulator(size, unheard), options)
  }

  /** Draws as much from the start of a text as is quick to draw, and gives the rest. */
  draw(text: string): string {
    return text.slice(this.#emulator.write(text))
  }

  resize(size: Size): void {
    this.#emulator.resize(size)
  }

  /** A synchronized frame has begun, and not ended. */
  get isHalfDrawn(): boolean {
    return this.#emulator.modes.frameOpen
  }

  get screen(): StyledScreen {
    const rows = this.#emulator.rows("active")
    const { size, title, theme, modes } = this.#emulator
    const { alternateScreen, applicationCursorKeys, bracketedPaste } = modes
    return {
      size,
      rows: Array.from({ length: rows.count }, (_, y) => rows.runs(y)),
      wraps: wrapsIn(rows),
      cursor: { row: rows.y, column: Math.min(rows.x, rows.cols - 1), visible: modes.cursorVisible },
      title,
      modes: { alternateScreen, applicationCursorKeys, bracketedPaste },
      theme,
    }
  }
}
