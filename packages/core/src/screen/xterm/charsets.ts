import type { Charset, Xterm } from "./internals.js"

/** `ESC slot name` puts a character set in one of four slots. Some slots have a second sign. */
const slots = "()*+"
const allSlots = `${slots}-./`
const names = "0AB4C5RQKYE6ZH7="

/** The terminal keeps only each set's table. */
const nameOfTable = new WeakMap<object, string>()

const isSelection = (id: number): boolean => id < 0x10000 && allSlots.includes(String.fromCharCode(id >> 8))

/** Selects character sets with one handler, where the terminal has one for each slot and name, and notes their names. */
export const selectCharsets = ({ _inputHandler: handler, _charsetService: charsets }: Xterm): void => {
  const parser = handler._parser
  parser._escHandlers = Object.fromEntries(
    Object.entries(parser._escHandlers).filter(([id]) => !isSelection(Number(id))),
  )
  parser.setEscHandlerFallback((id) => {
    const [slot, name] = [String.fromCharCode(id >> 8), String.fromCharCode(id & 0xff)]
    if (!isSelection(id) || !names.includes(name)) return
    const before = [...charsets._charsets]
    handler.selectCharset(slot + name)
    const table = charsets._charsets.find((charset, index) => charset !== before[index])
    if (table !== undefined) nameOfTable.set(table, name)
  })
}

/** The sequence that puts a character set in a slot. */
export const selection = (slot: number, charset: Charset): string =>
  `\x1b${slots[slot]}${(charset && nameOfTable.get(charset)) ?? "B"}`
