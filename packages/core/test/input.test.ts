import { describe, expect, it } from "@effect/vitest"
import { Escapes } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import { cookedSession, rawSession, registry, settle } from "./rig.js"

const typed = (input, setUp = "") =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(setUp)
    yield* session.type(input)
    return program.input
  })

it.each([
  [String.raw`a\n\r\t\\`, [0x61, 10, 13, 9, 0x5c]],
  [String.raw`\x03\xff`, [3, 0xff]],
  [String.raw`\u00e9\ud83d\ude00`, [...Buffer.from("é😀")]],
  [String.raw`\\n\x5cn`, [...Buffer.from("\\n\\n")]],
  ["\\d\\x4\\u12 \\", [...Buffer.from("\\d\\x4\\u12 \\")]],
])("decodes %s in one pass", (data, bytes) => expect([...Escapes.default.decode(data)]).toEqual(bytes))

describe("text", () => {
  const paste = "\x1b[?2004h"
  it.scoped.each([
    ["is literal, with Enter for a newline", "C:\\new\\table\n", "", "C:\\new\\table\r"],
    ["is typed when the program has not asked for pastes", "a\r\nb\n", "", "a\rb\r"],
    ["is typed when it is one line", ":wq\n", paste, ":wq\r"],
    ["is pasted when it is several, with the last newline as Enter", "a\nb\n", paste, "\x1b[200~a\rb\x1b[201~\r"],
    ["ends Python's block with a blank line", "if a:\n  b\n", `${paste}>>> `, "\x1b[200~if a:\r  b\r\x1b[201~\r"],
    ["adds no line in a shell", "cat <<E\n  b\n", `${paste}$ `, "\x1b[200~cat <<E\r  b\x1b[201~\r"],
    ["adds no line in an editor", "if a:\n  b\n", `${paste}\x1b[?1049h`, "\x1b[200~if a:\r  b\x1b[201~\r"],
    ["cannot end the paste early", "a\x1b[20\x1b[201~1~\nb", paste, "\x1b[200~a\rb\x1b[201~"],
  ])("%s", ([, text, setUp, sent]) => Effect.map(typed({ text }, setUp), (input) => expect(input).toBe(sent)))
})

describe("keys", () => {
  it.scoped.each([
    ["Enter", "\r"],
    ["RETURN", "\r"],
    ["Tab", "\t"],
    ["Backspace", "\x7f"],
    ["Space", " "],
    ["Ctrl+Space", "\0"],
    ["G", "G"],
    ["Shift+g", "G"],
    ["é", "é"],
    ["+", "+"],
    ["Ctrl+C", "\x03"],
    ["c-c", "\x03"],
    [{ name: "c", ctrl: true }, "\x03"],
    ["Ctrl+[", "\x1b"],
    ["Alt+x", "\x1bx"],
    ["M-X", "\x1bX"],
    ["Alt++", "\x1b+"],
    ["Ctrl+Alt+a", "\x1b\x01"],
    ["Alt+Enter", "\x1b\r"],
    ["ArrowUp", "\x1b[A"],
    ["Ctrl+Up", "\x1b[1;5A"],
    ["Home", "\x1b[H"],
    ["PageDown", "\x1b[6~"],
    ["Ctrl+Delete", "\x1b[3;5~"],
    ["Shift+Tab", "\x1b[Z"],
    ["F1", "\x1bOP"],
    ["Shift+F4", "\x1b[1;2S"],
    ["F12", "\x1b[24~"],
    ["Ctrl+Enter", "\x1b[13;5u"],
    ["Ctrl+Shift+A", "\x1b[97;6u"],
    ["Shift+1", "!"],
    ["Shift+/", "?"],
    ["Shift+!", "!"],
    ["Alt+Shift+.", "\x1b>"],
    ["Alt+B", "\x1bB"],
    ["Ctrl+-", "\x1f"],
    ["Ctrl+Shift+-", "\x1f"],
    ["Ctrl+Shift+6", "\x1e"],
    ["Shift+Backspace", "\x7f"],
    ["Shift+Enter", "\x1b[13;2u"],
    ["Ctrl+1", "\x1b[49;5u"],
  ])("encode %j", ([key, sent]) => Effect.map(typed({ keys: [key] }), (input) => expect(input).toBe(sent)))

  it.scoped("follow the program's cursor mode, after data and text", () =>
    Effect.gen(function* () {
      expect(yield* typed({ keys: ["Down", "End", "Alt+Left"], text: "t", data: "d" }, "\x1b[?1h")).toBe(
        "dt\x1bOB\x1bOF\x1b[1;3D",
      )
    }),
  )

  it.scoped("send nothing if one is unknown, and list the known ones", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      const error = yield* Effect.flip(session.type({ text: "a", keys: ["Enter", "Ctrl+constructor"] }))
      expect(error).toMatchObject({
        _tag: "InvalidArgumentError",
        message: expect.stringMatching(/"constructor".*PageUp.*F1-F12/),
      })
      expect(program.input).toBe("")
    }),
  )

  it.scoped("wait after Escape until the program reacts, or for 600 ms", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      const typing = yield* Effect.fork(
        Effect.andThen(session.type({ keys: ["Escape", "a", "Escape"] }), session.type({ text: "b" })),
      )
      yield* TestClock.adjust(599)
      expect(program.input).toBe("\x1b")
      yield* TestClock.adjust(1)
      expect(program.input).toBe("\x1ba\x1b")
      program.print("redrawn")
      yield* Fiber.join(typing)
      expect(program.input).toBe("\x1ba\x1bb")
    }),
  )
})

describe("writes", () => {
  it.scoped("keep their order and never interleave", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      const writes = [
        session.type({ keys: ["Escape", "1"] }),
        session.write("2"),
        session.type({ text: "3" }),
        session.write("4"),
      ]
      const all = yield* Effect.fork(Effect.all(writes, { concurrency: "unbounded" }))
      yield* TestClock.adjust(600)
      yield* Fiber.join(all)
      expect(program.input).toBe("\x1b1234")
    }),
  )

  it.scoped("are refused whole when too large, past the backlog, or after exit", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession({ maxWrite: 10, maxBacklog: 15 })
      const reason = (write) => Effect.map(Effect.flip(write), (error) => error.reason)
      expect(yield* reason(session.write("x".repeat(11)))).toBe("TooLarge")
      expect(yield* reason(session.type({ data: "123456", text: "123456" }))).toBe("TooLarge")
      program.inputCapacity = 0
      const stalled = yield* Effect.fork(session.write("x".repeat(10)))
      yield* settle
      expect(yield* reason(session.write("y".repeat(6)))).toBe("BacklogFull")
      program.exit()
      expect(yield* reason(Fiber.join(stalled))).toBe("Exited")
      expect(yield* reason(session.write("z"))).toBe("Exited")
      expect(program.input).toBe("")
    }),
  )

  it.scoped("deliver a line too long for line mode whole, even across writes", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      yield* session.write("x".repeat(3_000))
      yield* session.write(`${"x".repeat(7_000)}\n`)
      expect(yield* program.readLine).toBe("x".repeat(10_000))
    }),
  )

  it.scoped("leave a long line as it is in raw mode, and refuse it when the mode cannot be told", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      yield* session.write("x".repeat(10_000))
      program.modes = undefined
      expect((yield* Effect.flip(session.write("y".repeat(10_000)))).reason).toBe("LineTooLong")
      expect(program.input).toBe("x".repeat(10_000))
    }),
  )

  it.scoped("end input after an unfinished line too", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      yield* session.write("abc")
      yield* session.endInput
      expect([(yield* program.read()).length, (yield* program.read()).length]).toEqual([3, 0])
    }),
  )
})

describe("a secret", () => {
  const refused = (modes, input = {}, output = "") =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      program.modes = modes
      program.print(output)
      const sending = yield* Effect.fork(Effect.flip(session.type({ secret: "hunter2", ...input })))
      yield* TestClock.adjust(10_100)
      const error = yield* Fiber.join(sending)
      expect([error.reason, program.input]).toEqual(["SecretRefused", ""])
      expect(JSON.stringify(error)).not.toContain("hunter2")
      return error.message
    })

  it.scoped("says, when it is refused, that the input before it was sent", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      const sending = yield* Effect.fork(Effect.flip(session.type({ text: "su\n", secret: "hunter2" })))
      yield* TestClock.adjust(10_100)
      const error = yield* Fiber.join(sending)
      expect(error).toMatchObject({ reason: "SecretRefused", sentBytes: 3 })
      expect(error.message).toMatch(/^The input before the secret was sent. The secret was held/)
      expect(yield* program.readLine).toBe("su")
    }),
  )

  it.scoped("is held until the terminal is in line mode with echo off, and appears nowhere", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      const sending = yield* Effect.fork(session.type({ secret: "hunter2" }))
      yield* TestClock.adjust(9_000)
      expect(program.input).toBe("")
      program.modes = { echo: false, lineMode: true }
      yield* TestClock.adjust(50)
      expect([yield* Fiber.join(sending), yield* program.readLine]).toEqual([0, "hunter2"])
      expect((yield* session.read()).text).toBe("")
    }),
  )

  it.scoped("never reaches the program of a restart, and nor does what waits behind it", () =>
    Effect.gen(function* () {
      const { fake, start } = yield* registry()
      const { session } = yield* start()
      const sending = yield* Effect.forkAll(
        [session.type({ secret: "hunter2" }), session.write("ls\r")].map(Effect.flip),
      )
      yield* settle
      yield* session.restart()
      const next = fake.process((yield* session.info).pid)
      next.modes = { echo: false, lineMode: true }
      yield* TestClock.adjust(50)
      expect(next.input).toBe("")
      expect(yield* Fiber.join(sending)).toMatchObject([{ reason: "Exited" }, { reason: "Exited" }])
    }),
  )

  it.scoped("is refused, with the cause, wherever it could show", () =>
    Effect.gen(function* () {
      const raw = { echo: false, lineMode: false }
      expect(yield* refused({ echo: true, lineMode: true }, { secretPrompt: "Password" }, "Password")).toContain(
        "echo stayed on",
      )
      expect(yield* refused(raw, {}, "Password: ")).toContain("give secretPrompt")
      expect(yield* refused(raw, { secretPrompt: "Password" }, "Password: \n$ ")).toContain("did not match")
      expect(yield* refused(undefined, { secretPrompt: "Password" }, "Password: ")).toContain("cannot tell")
    }),
  )

  it.scoped("goes to a program in raw mode whose unfinished line matches the prompt", () =>
    Effect.gen(function* () {
      expect(yield* typed({ secret: "hunter2", secretPrompt: "password: $" }, "me@host's password: ")).toBe("hunter2\r")
    }),
  )

  it.scoped("is one line, and a bad one is not repeated in the error", () =>
    Effect.gen(function* () {
      const { session } = yield* rawSession()
      const error = yield* Effect.flip(session.type({ secret: "hunter2\nls" }))
      expect(error).toMatchObject({ _tag: "InvalidArgumentError", field: "secret" })
      expect(JSON.stringify(error)).not.toContain("hunter2")
    }),
  )
})

it.scoped("answers no query in the host's own text", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    yield* session.annotate("\x1b[6n")
    program.print("\x1b[5n")
    yield* program.until(() => program.input !== "")
    expect(program.input).toBe("\x1b[0n")
  }),
)
