import { version } from "../../version.js"
import type { Colours } from "../colours.js"
import { cellPixels } from "../ScreenView.js"
import { beforeSequence, type Xterm } from "./internals.js"
import { attributesOf } from "./Pen.js"

/** The terminfo capabilities that tell a program how many colours there are. An empty value is a flag. */
const capabilities: Readonly<Record<string, string>> = { Co: "256", colors: "256", RGB: "8", Tc: "" }

const hexOf = (text: string): string => [...text].map((letter) => letter.charCodeAt(0).toString(16)).join("")

/** XTGETTCAP's answer for one name. Both the name and the value are in hexadecimal. */
const capability = (name: string): string => {
  const [, value] = Object.entries(capabilities).find(([known]) => hexOf(known) === name.toLowerCase()) ?? []
  return value === undefined ? `0+r${name}` : `1+r${name}${value && `=${hexOf(value)}`}`
}

const steadyCursors = { block: 2, underline: 4, bar: 6 }

/** DECRQSS's answer for the two settings that the terminal would give as constants. */
const setting = ({ _inputHandler, coreService, options }: Xterm, name: string): string | undefined => {
  if (name === "m") return `0${attributesOf(_inputHandler._curAttrData)}m`
  const { cursorStyle = "block", cursorBlink = options.cursorBlink } = coreService.decPrivateModes
  return name === " q" ? `${steadyCursors[cursorStyle] - Number(cursorBlink)} q` : undefined
}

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
  terminal.registerDcsHandler({ intermediates: "$", final: "q" }, (name) => {
    const value = setting(terminal, name)
    if (value !== undefined) reply(`\x1bP1$r${value}\x1b\\`)
    return value !== undefined
  })
  terminal.registerDcsHandler({ intermediates: "+", final: "q" }, (names) => {
    // Only hexadecimal is said back, so that output cannot type text of its choice.
    for (const name of names.split(";")) reply(`\x1bP${/^[\da-f]+$/i.test(name) ? capability(name) : "0+r"}\x1b\\`)
    return true
  })
  for (const id of [{ final: "n" }, { prefix: "?", final: "n" }])
    terminal._inputHandler._parser.registerCsiHandler(id, ({ params: [question] }) => {
      const { x, y, scrollTop } = terminal._bufferService.buffers.active
      const row = y + 1 - (terminal.coreService.decPrivateModes.origin ? scrollTop : 0)
      // After a full row, the terminal keeps its cursor one past the last column.
      if (question === 6) reply(`\x1b[${id.prefix ?? ""}${row};${Math.min(x + 1, terminal.cols)}R`)
      return question === 6
    })
  beforeSequence(terminal, { final: "t" }, ([question]) => {
    const { cols, rows } = terminal
    const { width, height } = cellPixels
    if (question === 14) reply(`\x1b[4;${rows * height};${cols * width}t`)
    else if (question === 16) reply(`\x1b[6;${height};${width}t`)
    else if (question === 18) reply(`\x1b[8;${rows};${cols}t`)
  })
}
