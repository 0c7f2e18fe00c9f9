import type * as Clock from "effect/Clock"
import type { SessionInfo } from "../info/SessionInfo.js"
import { presets } from "../launch/presets.js"
import type { SessionOutput } from "../output/SessionOutput.js"
import { Tap } from "../output/streams.js"
import type { Session } from "./Session.js"

/** For a session of this process, the source of its `asciicast`, which a recording can keep open past an exit. */
export const asciicastTaps = new WeakMap<Session, () => Tap<string>>()

/** Turns a terminal's output and resizes into asciicast v2 lines. What it already holds is the first event. */
export const tapAsciicast = (output: SessionOutput, { title, size }: SessionInfo, clock: Clock.Clock): Tap<string> =>
  new Tap(output, (backlog) => {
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

    const { cols: width, rows: height } = size
    emit({
      version: 2,
      width,
      height,
      timestamp: Math.floor(startedAt / 1_000),
      title,
      env: { TERM: presets.default.term },
    })
    const { text } = output.raw.read(0, Infinity)
    if (text !== "") event("o", text)
    return { onText: (printed) => event("o", printed), onResize: ({ cols, rows }) => event("r", `${cols}x${rows}`) }
  })
