import * as fc from "fast-check"
import { expect, it } from "vitest"
import { runs } from "../../../../test/long.js"
import { seed } from "../rig.js"
import { anyOutput, cut, smallSize, terminal } from "./rig.js"

/** Makes visible what the rest of a stream may have left untouched: the saved cursors, tab stops and margins. */
const probe = "q\tq\x1b8q\n\n\x1bMq\x1b[?47h\x1b8q\x1b[?47l\x1b8q\x0eq"

/** A repeat or a combining mark needs the character before it. */
const needsPreceding = /^\ufeff*(?:[\u0301\u200d]|\x1b\[\d*b)/

it("gives the same cells, cursor and modes by a dump and the rest of the stream as by the whole stream", () =>
  fc.assert(
    fc.property(anyOutput, fc.nat(), smallSize, fc.option(smallSize, { freq: 2 }), (stream, place, size, resized) => {
      const [start = ""] = cut(stream, [place])
      const whole = terminal(size, { shortcut: true }).write(start, resized ? "\n" : "", resized ?? "")
      // A colour would not say that the program has moved on from the line that the resize interrupted.
      const before = `${start}${resized ? "\n\x1b[?9999h" : ""}`
      whole.write(resized ? "\x1b[?9999h" : "")
      const { text, waiting } = whole.emulator.dump("")
      const rest = before.slice(before.length - waiting) + stream.slice(start.length)
      fc.pre(!needsPreceding.test(rest))
      const late = terminal(resized ?? size).write("earlier\r\nlines\r\n", text)
      expect(late.state()).toEqual(whole.state())
      expect(late.write(rest).state()).toEqual(whole.write(stream.slice(start.length)).state())
      expect(late.write(probe).state()).toEqual(whole.write(probe).state())
    }),
    { seed, numRuns: runs(300) },
  ))
