import * as Effect from "effect/Effect"
import { inProcess } from "./planting.js"

export const input = {
  "decodes input as text": [
    () => inProcess((process) => ({ write: (bytes) => process.write(Buffer.from(Buffer.from(bytes).toString())) })),
    "delivers all 256 byte values to the program",
    /What the program read/,
  ],
  "garbles a control character at the end of a write": [
    () =>
      inProcess((process) => ({
        write: (bytes) => process.write(bytes.map((byte, at) => (at === bytes.length - 1 && byte < 32 ? 0 : byte))),
      })),
    "delivers the same input however it is cut into writes",
    /What came back.*The generated value/,
  ],
  "reorders writes": [
    () =>
      inProcess((process) => ({
        // A short write has no timer, which a pause between the two could put behind the long one's.
        write: (bytes) => (bytes.length > 100 ? Effect.delay(process.write(bytes), 5) : process.write(bytes)),
      })),
    "keeps concurrent writes whole",
    /From byte 0/,
  ],
  "interleaves writes": [
    () =>
      inProcess((process) => ({
        write: (bytes) =>
          Effect.forEach(
            [bytes.subarray(0, 32_768), bytes.subarray(32_768)].filter(({ length }) => length > 0),
            process.write,
          ),
      })),
    "keeps concurrent writes whole",
    /From byte 32768/,
  ],
  "queues writes without bound": [
    () => inProcess((process) => ({ write: (bytes) => Effect.forkDaemon(Effect.ignore(process.write(bytes))) })),
    "holds a write while the program does not read",
    /returned, though the program reads nothing/,
  ],
  "finishes a write that was interrupted": [
    () =>
      inProcess((process) => ({
        write: (bytes) =>
          Effect.flatMap(Effect.forkDaemon(process.write(bytes)), (fiber) => Effect.flatten(fiber.await)),
      })),
    "drops the unsent rest of an interrupted write",
    /The whole of an interrupted write arrived/,
  ],
  "hands unsent input to the next program": [
    () => {
      let unsent: Uint8Array | undefined
      return inProcess((process) => {
        if (unsent) Effect.runFork(Effect.ignore(process.write(unsent)))
        return {
          write: (bytes) => {
            unsent = bytes
            return process.write(bytes)
          },
        }
      })
    },
    "never sends one program's unread input to the next",
    /but got "stale"/,
  ],
  "takes a write after exit": [
    () => inProcess((process) => ({ write: (bytes) => Effect.ignore(process.write(bytes)) })),
    "fails a write as Exited",
    /but got "success"/,
  ],
}
