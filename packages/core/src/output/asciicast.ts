import type * as Clock from "effect/Clock"
import { terminalType } from "../session/environment.js"
import { Tap } from "./streams.js"
import type { Terminal } from "./Terminal.js"

/** Turns a terminal's output and resizes into asciicast v2 lines. What it already holds is the first event. */
export const tapAsciicast = (terminal: Terminal, title: string, clock: Clock.Clock): Tap<string> =>
  new Tap(terminal, (backlog) => {
    const startedAt = clock.unsafeCurrentTimeMillis()
    let seconds = 0
    const emit = (value: unknown): void => {
      const line = `${JSON.stringify(value)}\n`
      backlog.push(line, line.length)
    }
    const event = (code: "o" | "r", data: string): void => {
      // Players expect time to go forward, whatever the wall clock does.
      seconds = Math.max(seconds, (clock.unsafeCurrentTimeMillis() - startedAt) / 1_000)
      emit([seconds, code, data])
    }

    const { cols: width, rows: height } = terminal.size
    emit({ version: 2, width, height, timestamp: Math.floor(startedAt / 1_000), title, env: { TERM: terminalType } })
    const { text } = terminal.raw.read(0, Infinity)
    if (text !== "") event("o", text)
    return { onText: (output) => event("o", output), onResize: ({ cols, rows }) => event("r", `${cols}x${rows}`) }
  })
