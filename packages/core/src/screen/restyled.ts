import * as Effect from "effect/Effect"
import type { Size } from "../driver/PtyDriver.js"
import { limits } from "../limits.js"
import { trimBlanks } from "../lines/Block.js"
import { TimeSlices } from "../TimeSlices.js"
import { unheard } from "./Emulator.js"
import { XtermEmulator } from "./xterm/XtermEmulator.js"

/** Output to draw again: the size that it starts at, then text and later sizes. */
export interface Replay {
  readonly size: Size
  readonly parts: ReadonlyArray<string | Size>
}

/** Output that takes longer than this to draw again is no log, and its lines stay plain. */
const maxWorkMs = 2_000

/** Lines are told apart by their words, so that tabs and blanks are alike. */
const keyOf = (line: string): string => trimBlanks(line.replace(/[ \t]+/g, " "))

/**
 * Gives the newest lines their colours back. History keeps only text, so that a flood costs little; so the output is
 * drawn again, and a line gets the styles of one there that has the same text. Any other stays plain.
 */
export const restyled = (lines: ReadonlyArray<string>, { size, parts }: Replay): Effect.Effect<ReadonlyArray<string>> =>
  Effect.gen(function* () {
    if (!parts.some((part) => typeof part === "string" && part.includes("\x1b"))) return lines
    const wanted = new Map(lines.map((line) => [keyOf(line), [] as Array<string>]))
    let [plain, styled, keptLength] = ["", "", 0]
    const emulator = new XtermEmulator(size, {
      ...unheard,
      rowLeaves: (rows, y, continues) => {
        plain += rows.text(y)
        styled += rows.textWithStyles(y)
        keptLength += continues ? 0 : styled.length
        if (continues && plain.length <= limits.line) return
        wanted.get(keyOf(plain))?.push(styled)
        plain = styled = ""
      },
    })
    const slices = new TimeSlices()
    for (let part of parts) {
      if (typeof part !== "string") emulator.resize(part)
      else
        while (part !== "") {
          part = part.slice(emulator.write(part))
          if (slices.workedMs > maxWorkMs || keptLength > limits.pageText) return lines
          if (slices.isUp) yield* slices.next
        }
      if (slices.isUp) yield* slices.next
    }
    emulator.close()
    return lines
      .toReversed()
      .map((line) => wanted.get(keyOf(line))?.pop() ?? line)
      .reverse()
  })
