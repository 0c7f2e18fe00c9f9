import { version } from "../../version.js"
import type { Colours } from "../colours.js"
import { cellPixels } from "../ScreenView.js"
import { beforeSequence, type Xterm } from "./internals.js"

/** Passes on the terminal's answers, and gives those that it leaves to a window: colours, sizes and a name. */
export const answerQueries = (terminal: Xterm, colours: Colours, reply: (text: string) => void): void => {
  terminal.coreService.triggerDataEvent = reply
  terminal._inputHandler.onColor((requests) => {
    for (const request of requests) {
      if (request.type === 0) reply(colours.report(request.index))
      else if (request.type === 1) colours.set(request.index, request.color)
      else colours.restore(request.index)
    }
  })
  beforeSequence(
    terminal,
    { prefix: ">", final: "q" },
    ([kind]) => kind === 0 && reply(`\x1bP>|ptyard(${version})\x1b\\`),
  )
  beforeSequence(terminal, { final: "t" }, ([question]) => {
    const { cols, rows } = terminal
    const { width, height } = cellPixels
    if (question === 14) reply(`\x1b[4;${rows * height};${cols * width}t`)
    else if (question === 16) reply(`\x1b[6;${height};${width}t`)
    else if (question === 18) reply(`\x1b[8;${rows};${cols}t`)
  })
}
