import * as Effect from "effect/Effect"
import { faulty, inProcess } from "./planting.js"

export const output = {
  "drops the tail": [
    () =>
      faulty((_, onOutput) => {
        let length = 0
        return {
          output: (bytes) => {
            length += bytes.length
            if (length < 190_000) onOutput(bytes)
          },
        }
      }),
    "delivers the last byte before reporting exit",
    /expected 198894 bytes, and got 18\d+/,
  ],
  "reports exit early": [
    () => faulty((_, onOutput) => ({ output: (bytes) => setTimeout(onOutput, 100, bytes) })),
    "delivers the last byte before reporting exit",
    /The output at exit/,
  ],
  "drops what is unread at the exit of a paused program": [
    () =>
      faulty((_, onOutput) => {
        let flowing = true
        return {
          output: (bytes) => flowing && onOutput(bytes),
          process: (process) => ({
            setFlowing: (on) => {
              flowing = on
              process.setFlowing(on)
            },
          }),
        }
      }),
    "delivers the last byte and reports exit while output is paused",
    /and got 0/,
  ],
  "goes on delivering after the exit": [
    () => {
      // The case starts its next program once it has seen the exit. A timer's byte could come after the case.
      let toEarlier = (_: Uint8Array) => {}
      return faulty((_, onOutput) => {
        toEarlier(Uint8Array.of(46))
        toEarlier = onOutput
        return {}
      })
    },
    "reports exit though a grandchild keeps writing",
    /\d+ bytes of output came after the exit/,
  ],
  "waits for a grandchild before it reports exit": [
    () =>
      inProcess((process) => ({
        exit: Effect.zipLeft(
          process.exit,
          Effect.repeat(Effect.delay(process.hasSurvivors, 5), { while: (yes) => yes }),
        ),
      })),
    "reports exit though a grandchild holds the terminal",
    /Gave up .* waiting for the exit/,
  ],
  "reuses its read buffer": [
    () =>
      faulty((_, onOutput) => {
        const buffer = new Uint8Array(8_192)
        return {
          output: (bytes) => {
            buffer.set(bytes)
            onOutput(buffer.subarray(0, bytes.length))
          },
        }
      }),
    "delivers the last byte before reporting exit",
    /The output at exit/,
  ],
  "decodes output as text": [
    () => faulty((_, onOutput) => ({ output: (bytes) => onOutput(Buffer.from(Buffer.from(bytes).toString())) })),
    "delivers all 256 byte values from the program",
    /From byte 128/,
  ],
  "reports death by a signal as success": [
    () =>
      inProcess((process) => ({
        exit: Effect.map(process.exit, ({ exitCode }) => ({ exitCode: exitCode ?? 0, signal: null })),
      })),
    "reports death by a signal as that signal",
    /but got {"exitCode":0/,
  ],
  "counts pauses": [
    () =>
      inProcess((process) => {
        let pauses = 0
        return {
          setFlowing: (on) => {
            pauses = Math.max(0, pauses + (on ? -1 : 1))
            process.setFlowing(pauses === 0)
          },
        }
      }),
    "needs one resume however often it was paused",
    /Gave up .* waiting for output after a resume/,
  ],
}
