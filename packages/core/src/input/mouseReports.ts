import type { Modes } from "../screen/Emulator.js"
import { cellPixels } from "../screen/ScreenView.js"
import type { Cell, MouseButtons } from "./MouseAction.js"

/** One thing that a terminal tells a program of the mouse. */
export interface MouseEvent {
  readonly kind: "press" | "release" | "drag" | "move" | "wheelUp" | "wheelDown"
  readonly cell: Cell
}

const heardIn: Readonly<Record<Modes["mouse"], ReadonlyArray<MouseEvent["kind"]>>> = {
  none: [],
  press: ["press"],
  click: ["press", "release", "wheelUp", "wheelDown"],
  drag: ["press", "release", "wheelUp", "wheelDown", "drag"],
  move: ["press", "release", "wheelUp", "wheelDown", "drag", "move"],
}

export const hears = ({ mouse }: Modes, kind: MouseEvent["kind"]): boolean => heardIn[mouse].includes(kind)

const buttonCodes = { left: 0, middle: 1, right: 2 }
const [noButton, motion, wheel] = [3, 32, 64]

/** The default encoding gives each number as one byte, from 1, with this added. */
const offset = 32

/** How many rows or columns an encoding can name. */
export const reachOf = ({ mouseEncoding }: Modes): number => (mouseEncoding === "default" ? 255 - offset : Infinity)

/** An event as the program asked for it, with one character for each byte. */
export const report = ({ kind, cell }: MouseEvent, held: MouseButtons, { mouse, mouseEncoding }: Modes): string => {
  const button = buttonCodes[held.button ?? "left"]
  const modifiers = mouse === "press" ? 0 : (held.shift ? 4 : 0) + (held.alt ? 8 : 0) + (held.ctrl ? 16 : 0)
  const code =
    modifiers +
    {
      press: button,
      release: mouseEncoding === "default" ? noButton : button,
      drag: motion + button,
      move: motion + noButton,
      wheelUp: wheel,
      wheelDown: wheel + 1,
    }[kind]
  const [x, y] =
    mouseEncoding === "sgrPixels"
      ? [(cell.column + 0.5) * cellPixels.width, (cell.row + 0.5) * cellPixels.height]
      : [cell.column + 1, cell.row + 1]
  return mouseEncoding === "default"
    ? `\x1b[M${String.fromCharCode(offset + code, offset + x, offset + y)}`
    : `\x1b[<${code};${x};${y}${kind === "release" ? "m" : "M"}`
}
