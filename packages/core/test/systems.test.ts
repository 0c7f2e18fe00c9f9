import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import { registry } from "./rig.js"

it.scoped.each([
  ["linux", { echo: false, lineMode: true }, [4_095, 906]],
  ["darwin", { echo: false, lineMode: true }, [1_023, 1_023, 1_023, 1_023, 909]],
  ["win32", undefined, [5_001]],
])("on %s, hands a long line over in the pieces that line mode holds", ([platform, modes, pieces]) =>
  Effect.gen(function* () {
    const { session, program } = yield* (yield* registry({}, { platform })).start()
    program.modes = modes
    yield* session.write(`${"x".repeat(5_000)}\n`)
    expect(program.input.split("\x04").map(({ length }) => length)).toEqual(pieces)
  }),
)

it.scoped("on Windows, sends a secret at the caller's prompt, and asks for one otherwise", () =>
  Effect.gen(function* () {
    const { session, program } = yield* (yield* registry({}, { platform: "win32", raw: true })).start()
    program.modes = undefined
    program.print("Password: ")
    const refusal = yield* Effect.fork(Effect.flip(session.type({ secret: "one" })))
    yield* TestClock.adjust(10_100)
    expect((yield* Fiber.join(refusal)).message).toContain("give secretPrompt")
    yield* session.type({ secret: "two", secretPrompt: "Password" })
    expect(program.input).toBe("two\r")
  }),
)

it.scoped("ends a send to a fake program when that reads again, though the test clock stands still", () =>
  Effect.gen(function* () {
    const app = (process) =>
      Effect.gen(function* () {
        process.print("\x1b[6n")
        yield* process.read()
        process.modes = { echo: true, lineMode: true }
        for (;;) {
          process.print("> ")
          const line = yield* process.readLine
          if (line === "slow") yield* Effect.sleep("1 second")
          process.print(`got ${line}\n`)
        }
      })
    const start = (process) => {
      process.modes = { echo: false, lineMode: false }
      return app(process)
    }
    const { session } = yield* (yield* registry({}, { programs: { app: start } })).start()
    expect(yield* session.wait({ until: "input" })).toMatchObject({ reason: "input", text: "> " })
    expect(yield* session.send({ text: "a\n" })).toMatchObject({ reason: "input", text: "> a\ngot a\n> " })
    expect(yield* session.send({ lines: ["b", "c"] })).toMatchObject({ reason: "input", linesSent: 2 })
    const slow = yield* Effect.fork(session.send({ text: "slow\n" }))
    yield* TestClock.adjust(999)
    expect(slow.unsafePoll()).toBeNull()
    yield* TestClock.adjust(1)
    expect((yield* Fiber.join(slow)).text).toContain("got slow")
  }),
)
