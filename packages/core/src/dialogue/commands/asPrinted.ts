// A command's output as it printed it. Lines have lost the blanks at their ends, split what was very long, and hold
// whatever else was drawn in their rows. The raw output between a command's marks has none of those faults.
import * as Effect from "effect/Effect"
import type { Size } from "../../driver/PtyDriver.js"
import { linesOf, mayBeSplit } from "../../lines/Block.js"
import { unheard } from "../../screen/Emulator.js"
import { LineBuilder } from "../../screen/LineBuilder.js"
import { XtermEmulator } from "../../screen/xterm/XtermEmulator.js"
import type { Entry } from "../../shell/CommandLog.js"
import { TimeSlices } from "../../TimeSlices.js"

const ourMark = /\x1b\]133;([A-DH])[^\x07\x1b]*?(\w+)\x07/g

/** What a command itself sent, out of the raw output from its Enter on. Undefined if the marks do not tell. */
export const ownPart = (raw: string, { echoRows = 0 }: Entry): string | undefined => {
  const marks = [...raw.matchAll(ourMark)].filter(([, , nonce]) => nonce?.length === 32)
  const endsAt = marks.findIndex(([, kind, nonce]) => (kind === "A" || kind === "D") && nonce === marks[0]?.[2])
  const before = marks.slice(0, endsAt)
  // A command that opened a shell has our own typing in its raw output.
  if (endsAt < 0 || marks.some(([, kind]) => kind === "H")) return undefined
  const start = before.find(([, kind]) => kind === "C") ?? before.at(-1)
  const part = raw.slice(start === undefined ? 0 : start.index + start[0].length, marks[endsAt]?.index)
  return start?.[1] === "C" ? part : part.split("\n").slice(echoRows).join("\n")
}

/** Sequences that neither draw nor move: styles, titles, links, marks, and any mode but the alternate screen. */
const inert =
  /\x1b(?:\][^\x07\x1b]*(?:\x07|\x1b\\)|\[[\d;:]*[mK]|\[\?(?!1049|1047|47)[\d;]*[hl]|\[[>=<?][\d;]*[um]|\(B|[=>])/g

/** Joins lines into a text, and the pieces of a line that was split. The last is the unfinished one, and may be empty. */
export const joined = (lines: ReadonlyArray<string>): string =>
  lines.map((line, index) => (index === lines.length - 1 || mayBeSplit(line) ? line : `${line}\n`)).join("")

/** What some output leaves on a terminal of its own. */
const drawn = (output: string, size: Size): Effect.Effect<string> =>
  Effect.gen(function* () {
    const settled: Array<Array<string>> = []
    const builder = new LineBuilder(true, (block) => settled.push(linesOf(block)))
    const emulator = new XtermEmulator(size, {
      ...unheard,
      rowLeaves: (rows, y, continues) => builder.rowLeaves(rows, y, continues),
    })
    const slices = new TimeSlices()
    for (let rest = output; rest !== ""; rest = rest.slice(emulator.write(rest))) if (slices.isUp) yield* slices.next
    builder.publish()
    const rows = emulator.rows("normal")
    const lines = [...settled.flat(), ...builder.onScreen(rows)]
    return joined(builder.position(rows).line < lines.length ? lines : [...lines, ""])
  })

/** Text is given as it came. Output that moves the cursor, as a progress bar does, is given as it ends up. */
export const asPrinted = (output: string, size: Size): Effect.Effect<string> => {
  // A shell may return the carriage before its command starts, and the terminal puts one before each newline.
  const text = output.replace(inert, "").replace(/^\r+/, "").replaceAll("\r\n", "\n")
  return /[\x00-\x08\x0b\x0c\x0e-\x1f]|\r(?!\n)/.test(text) ? drawn(output, size) : Effect.succeed(text)
}
