import type { Terminal } from "@xterm/xterm"
import { find } from "./elements.js"

/** An agent's terminal can be taller than its frame, which the browser then scrolls first. */
const hasRoom = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement, distance: number): boolean =>
  distance < 0 ? scrollTop > 0 : scrollTop + clientHeight < scrollHeight - 1

/** Has a finger do what the wheel does. xterm.js 6.0 ignores touch. */
export const scrollByTouch = (terminal: Terminal, frame: HTMLElement): void => {
  let lastY = 0
  const start = ({ touches }: TouchEvent): void => {
    lastY = touches[0]?.clientY ?? 0
  }
  const move = ({ touches: [finger, second] }: TouchEvent): void => {
    if (finger === undefined || second !== undefined) return
    const { clientX, clientY } = finger
    const screen = find(".xterm-screen", frame)
    const lineHeight = screen.clientHeight / terminal.rows
    const lines = Math.trunc((lastY - clientY) / lineHeight)
    lastY -= lines * lineHeight
    if (hasRoom(frame, lines)) return
    if (terminal.buffer.active.type === "normal") terminal.scrollLines(lines)
    else {
      // A full-screen program has no scrollback. xterm.js sends it each turn as an arrow key or a mouse report.
      const turn = { deltaY: Math.sign(lines), deltaMode: WheelEvent.DOM_DELTA_LINE, clientX, clientY, bubbles: true }
      for (let line = 0; line < Math.abs(lines); line++) screen.dispatchEvent(new WheelEvent("wheel", turn))
    }
  }
  frame.addEventListener("touchstart", start, { passive: true })
  frame.addEventListener("touchmove", move, { passive: true })
}
