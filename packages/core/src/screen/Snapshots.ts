import * as Effect from "effect/Effect"
import type { Size } from "../driver/PtyDriver.js"
import { limits } from "../limits.js"
import { MemoryStore } from "../lines/MemoryStore.js"
import { readLines } from "../lines/Paging.js"
import type { SessionOutput } from "../output/SessionOutput.js"
import type { Display } from "./Display.js"
import { restyled } from "./restyled.js"
import { Screen } from "./Screen.js"
import type { Snapshot, SnapshotOptions } from "./Snapshot.js"

const defaultScrollback = 1_000

/** Colours are looked for in this much of the newest output. */
const restyledLength = 524_288

/** The start of a string that no terminal acts on. */
const skippedString = "\x1b]_"

/** The newest output, with the size that it starts at. If older is left out, it starts at a line or a sequence. */
const recentOutput = ({ raw, sizes }: SessionOutput, maxLength: number) => {
  const { text, cursor: end } = raw.read(Math.max(0, raw.end - maxLength), Infinity)
  const isWhole = text.length === end
  const kept = isWhole ? text : text.slice(Math.max(0, text.search(/(?<=\n)|\x1b/)))
  return { isWhole, size: sizes.at(end - kept.length), parts: sizes.interleave(kept, end - kept.length) }
}

/** Takes a session's snapshots. If its screen is off, the first one gives it a screen for that alone. */
export class Snapshots {
  readonly #output: SessionOutput
  readonly #maxOutput: number
  readonly #reply: (text: string) => void
  #screen: Screen | undefined
  #hasMissedOutput = false
  #answers = false

  constructor({ output, screen }: Display, maxOutput: number, reply: (text: string) => void) {
    this.#reply = reply
    this.#output = output
    this.#screen = screen
    this.#maxOutput = maxOutput
  }

  /** The program is paused meanwhile, or a flood could push the snapshot's cursor out of the buffer. */
  take({ scrollback = defaultScrollback, answerQueries = false }: SnapshotOptions): Effect.Effect<Snapshot> {
    const { flow } = this.#output
    return Effect.suspend(() => {
      this.#answers ||= answerQueries
      const holder = {}
      flow.hold(holder, true)
      return Effect.ensuring(
        this.#take(scrollback),
        Effect.sync(() => flow.hold(holder, false)),
      )
    })
  }

  #take(scrollback: number): Effect.Effect<Snapshot> {
    return Effect.gen(this, function* () {
      const { raw } = this.#output
      this.#screen ??= this.#lateScreen()
      const screen = this.#screen
      yield* screen.caughtUp()

      const { text, size, waiting } = screen.dump(scrollback > 0)
      const { settled, lines: onScreen } = screen.lines()
      const end = raw.end
      const { erasedLines } = screen
      const first = erasedLines ?? 0
      const from = Math.max(first, settled - scrollback)
      const recent = from < settled ? recentOutput(this.#output, restyledLength) : undefined
      const range = { from, to: settled, maxLength: limits.pageText, fromEnd: true }
      const kept = (yield* readLines(screen.source(), range)).map((line) => line.text)
      const earlier =
        recent === undefined ? [] : (yield* restyled([...kept, ...onScreen], recent)).slice(0, kept.length)

      // A string can go on for so long that its start is no longer kept. The viewer must skip the rest all the same.
      const isLost = waiting > 0 && raw.read(end - waiting, 1).dropped > 0
      return {
        text: earlier.map((line) => `${line}\r\n`).join("") + text + (isLost ? skippedString : ""),
        size,
        cursor: isLost ? end : end - waiting,
        dropped: Math.max(settled - first - kept.length, Number(this.#hasMissedOutput && erasedLines === undefined)),
      }
    })
  }

  /** Draws the output that is kept, and follows the rest. The queries in what is kept are past answering. */
  #lateScreen(): Screen {
    const output = this.#output
    const { isWhole, size, parts } = recentOutput(output, Infinity)
    const { flow, changes } = output
    const screen = new Screen({ size, history: new MemoryStore(this.#maxOutput), flow, changes, reply: this.#reply })
    const draw = (part: string | Size): void =>
      typeof part === "string" ? screen.write(part, { answer: false }) : screen.resize(part)
    parts.forEach(draw)
    output.listeners.add({
      onText: (text, unasked) => screen.write(text, { answer: this.#answers && unasked === 0 }),
      onResize: draw,
    })
    this.#hasMissedOutput = !isWhole
    return screen
  }
}
