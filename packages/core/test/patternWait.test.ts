import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { begin, cookedSession, look, rawSession, registry } from "./rig.js"

describe("a pattern", () => {
  it.scoped("is refused as a RegExp in place of the options, where it would be ignored", () =>
    Effect.gen(function* () {
      const { session } = yield* rawSession()
      for (const call of [session.wait(/ready/), session.send({ text: "x" }, /ready/)])
        expect(yield* Effect.flip(call)).toMatchObject({ _tag: "InvalidArgumentError", field: "options" })
    }),
  )

  it.scoped("is found from the session's start, then after each match in turn", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("one two\r\nthree\r\n> ")
      expect(yield* session.wait({ pattern: "one" })).toMatchObject({
        reason: "pattern",
        match: "one two",
        text: "one two\nthree\n> ",
      })
      expect((yield* session.wait({ pattern: "o" })).position).toEqual({ line: 0, column: 7 })
      expect((yield* session.wait({ pattern: "^> $" })).text).toBe("three\n> ")
      expect((yield* look(session, { pattern: "^> $" })).reason).toBe("timeout")
      expect((yield* session.wait({ pattern: "one", from: { line: 0, column: 0 } })).reason).toBe("pattern")
    }),
  )

  it.scoped("does not match an old prompt, but does match a line that ends in new text", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("> ")
      const old = yield* begin(session.send({ keys: ["x"] }, { pattern: "^> " }))
      const completed = yield* begin(session.send({ keys: ["y"] }, { pattern: "^> ok" }))
      program.print("ok")
      expect([(yield* completed.result).reason, yield* old.isPending]).toEqual(["pattern", true])
    }),
  )

  it.scoped("matches a line that is redrawn above the position, and no other there", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("title\r\n> a\r\n  b\r\n> c\r\n")
      const wait = yield* begin(session.send({ keys: ["Down"] }, { pattern: "^> " }))
      expect(yield* wait.isPending).toBe(true)
      program.print("\x1b[3A  a\r\n> b\r\n\r\n")
      expect(yield* wait.result).toMatchObject({ match: "> b", text: "  a\n> b\n> c" })
      expect((yield* look(session, { pattern: "^> " })).reason).toBe("timeout")
    }),
  )

  it.scopedLive("matches a line that a flood pushes out of history, and says what it could not show", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession({ maxOutput: 100 })
      const wait = yield* Effect.fork(session.send({ keys: ["x"] }, { pattern: "^needle$" }))
      yield* program.until(() => program.input !== "")
      program.print(`${"hay\r\n".repeat(50_000)}needle\r\n${"hay\r\n".repeat(50_000)}`)
      const { reason, dropped, lines } = yield* Fiber.join(wait)
      expect([reason, dropped + lines.length]).toEqual(["pattern", 100_001])
    }),
  )

  it.scoped("matches a row of the alternate screen that was drawn since the last write", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("before\r\n\x1b[?1049h\x1b[Hmenu\r\nready")
      expect(yield* session.wait({ pattern: "^ready$", unseen: true })).toMatchObject({
        reason: "pattern",
        screen: { text: "menu\nready" },
      })
      const wait = yield* begin(session.send({ keys: ["j"] }, { pattern: "^ready$" }))
      program.print("\x1b[Hbusy")
      expect(yield* wait.isPending).toBe(true)
      program.print("\x1b[2Hready")
      expect((yield* wait.result).reason).toBe("pattern")
      program.print("\x1b[?1049lafter")
      expect((yield* look(session, { unseen: true })).text).toBe("before\nafter")
    }),
  )

  it.scoped("is not lost between a timeout and the next wait", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      // The terminal's modes are asked after the pattern's last look.
      const prompts = ["ready\n"]
      Object.defineProperty(program, "modes", { get: () => void program.print(prompts.pop() ?? "") })
      expect(yield* look(session, { pattern: "ready" })).toMatchObject({ reason: "timeout", text: "ready" })
      expect((yield* look(session, { pattern: "ready" })).reason).toBe("pattern")
    }),
  )

  it.scoped("ends a send whose input the program has not taken, and the input still follows", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.inputCapacity = 0
      const wait = yield* begin(session.send({ text: "more" }, { pattern: "busy" }))
      program.print("busy")
      expect((yield* wait.result).reason).toBe("pattern")
      program.inputCapacity = 100
      expect(String.fromCharCode(...(yield* program.read()))).toBe("more")
    }),
  )

  it.scoped("wins over the exit that follows it", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("bye")
      program.exit(3)
      yield* session.exit
      expect((yield* session.wait({ pattern: "bye" })).reason).toBe("pattern")
      expect(yield* session.wait({ pattern: "bye" })).toMatchObject({ reason: "exit", info: { exitCode: 3 } })
    }),
  )
})

describe("the echo of a write", () => {
  it.scoped("is skipped once, also while it is still arriving", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("$ ")
      const wait = yield* begin(session.send({ text: "echo FIN;\tsleep 1\n" }, { pattern: "FIN" }))
      for (const character of "echo FIN;    sleep 1\r\n") {
        program.print(character)
        expect(yield* wait.isPending).toBe(true)
      }
      program.print("echo FIN; sleep 1\r\n")
      expect((yield* wait.result).position.line).toBe(1)
    }),
  )

  it.scoped("is skipped by a later wait too, and again when a line editor reads what was typed ahead", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      yield* session.type({ text: "echo FIN\n" })
      program.print("\x1b[?2004h$ echo FIN\n\x1b[?2004lFIN\n")
      expect((yield* session.wait({ pattern: "FIN" })).match).toBe("FIN")
    }),
  )

  it.scoped.each([
    ["comes after the Enter", "", "echo FIN\r\n"],
    ["came before the Enter", "echo FIN", "\r\n"],
  ])("is skipped once if Enter is typed apart, and it %s", ([, early, late]) =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      yield* session.type({ text: "echo FIN" })
      program.print(early)
      const wait = yield* begin(session.send({ keys: ["Enter"] }, { pattern: "FIN" }))
      program.print(`${late}echo FIN\r\n`)
      expect((yield* wait.result).position.line).toBe(1)
    }),
  )

  it.scoped("is skipped by the next send if it has not come yet, and not looked for if it has", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      yield* session.type({ text: "one FIN\ntwo FIN\n" })
      program.print("one FIN\r\n")
      const wait = yield* begin(session.send({ text: "three\n" }, { pattern: "FIN" }))
      program.print("two FIN\r\nthree\r\none FIN\r\n")
      expect((yield* wait.result).position.line).toBe(3)
    }),
  )

  it.scoped("is skipped when a line editor reads it after a wait has timed out", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      yield* session.type({ text: "echo FIN\n" })
      expect((yield* look(session, { pattern: "FIN" })).reason).toBe("timeout")
      program.print("\x1b[?2004h$ echo FIN\n\x1b[?2004lFIN\n")
      expect((yield* session.wait({ pattern: "FIN" })).match).toBe("FIN")
    }),
  )

  it.scoped("is skipped again at a prompt that was found in raw mode, with no bracketed paste", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print(">>> ")
      yield* look(session)
      program.print("sleep(2)\r\n")
      const wait = yield* begin(session.send({ text: "print('FIN')\n" }, { pattern: "FIN" }))
      program.print("print('FIN')\r\n>>> print('FIN')\r\nFIN\r\n")
      expect((yield* wait.result).match).toBe("FIN")
    }),
  )

  it.scoped.each([
    ["y", "Server ready"],
    ["1", "Server on port 3001"],
  ])("is not the end of a later word, when %s was never shown", ([answer, output]) =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("go?")
      const wait = yield* begin(session.send({ text: `${answer}\n` }, { pattern: "Server" }))
      program.print(`\r\n${output}\r\n`)
      expect((yield* wait.result).match).toBe(output)
    }),
  )

  it.scoped.each([
    ["history", { keys: ["Up", "Enter"] }],
    ["Tab", { text: "pri", keys: ["Tab", "Enter"] }],
    ["Backspace", { text: "print('FIN'))", keys: ["Backspace", "Enter"] }],
  ])("is skipped if %s has changed the line", ([, input]) =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print(">>> ")
      const wait = yield* begin(session.send(input, { pattern: "FIN" }))
      for (const character of "print('FIN')\r\n") {
        program.print(character)
        expect(yield* wait.isPending).toBe(true)
      }
      program.print("FIN\r\n")
      expect((yield* wait.result).match).toBe("FIN")
    }),
  )

  it.scoped("is not what a menu draws after its arrow keys", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("\x1b[?25lFramework? ")
      const wait = yield* begin(session.send({ keys: ["Down", "Enter"] }, { pattern: "Vue" }))
      program.print("Vue\r\n")
      expect((yield* wait.result).match).toBe("Framework? Vue")
    }),
  )

  it.scoped("is named when the wait ends unmatched, since a program's own line can look like one", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      yield* session.type({ text: "ready\n" })
      program.print("The server is ready\r\n")
      const { result, message } = yield* Effect.flip(session.expect({ pattern: "ready", timeoutMs: 0 }))
      expect(result).toMatchObject({ reason: "timeout", echoMatch: "The server is ready" })
      expect(message).toContain('"The server is ready" matched, but was taken for the echo')
    }),
  )

  it.scoped("is not looked for after a plain write, if the last wait found input hidden", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      program.modes = { echo: false, lineMode: true }
      yield* Effect.andThen(look(session), session.write("hi\r"))
      program.print("hi\n")
      expect((yield* look(session, { pattern: "hi" })).reason).toBe("pattern")
    }),
  )

  it.scoped("is not looked for when the terminal hides input", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      program.modes = { echo: false, lineMode: true }
      const wait = yield* begin(session.send({ text: "hi\n" }, { pattern: "hi" }))
      program.print("hi\n")
      expect(yield* wait.result).toMatchObject({ reason: "pattern", hiddenInput: true })
    }),
  )
})

describe("a pattern after a restart", () => {
  const restarted = (before) =>
    Effect.gen(function* () {
      const { fake, start } = yield* registry({}, { raw: true })
      const { session, program } = yield* start()
      yield* before(session, program)
      yield* session.restart()
      return { session, program: fake.process((yield* session.info).pid) }
    })

  it.scoped("is not taken for the echo of a line that the last program was sent", () =>
    Effect.gen(function* () {
      const { session, program } = yield* restarted((session) => session.write("ready\r"))
      program.print("ready\r\n")
      expect((yield* look(session, { pattern: "ready" })).reason).toBe("pattern")
    }),
  )

  it.scoped("is not taken for the echo of what the last program was sent without Enter", () =>
    Effect.gen(function* () {
      const { session, program } = yield* restarted((session) => session.write("ready"))
      yield* session.write("\r")
      program.print("\r\nready\r\n")
      expect((yield* look(session, { pattern: "ready" })).reason).toBe("pattern")
    }),
  )

  it.scoped("looks only at the new program's output, when it is from the program", () =>
    Effect.gen(function* () {
      const { session, program } = yield* restarted((_, program) => Effect.sync(() => program.print("ready 1\r\nbye")))
      program.print("ready 2\r\n")
      expect(yield* look(session, { pattern: "ready \\d", from: "program" })).toMatchObject({
        match: "ready 2",
        text: "ready 2",
      })
      expect((yield* Effect.flip(look(session, { from: { line: -1, column: 0 } }))).field).toBe("from.line")
    }),
  )

  it.scoped("still skips an echo that the last program printed", () =>
    Effect.gen(function* () {
      const { session } = yield* restarted((session, program) =>
        Effect.map(session.write("ready\r"), () => program.print("ready\r\n")),
      )
      expect((yield* look(session, { pattern: "ready" })).reason).toBe("timeout")
    }),
  )

  it.scoped("skips both echoes of a line typed ahead, though the last program ended in its line editor", () =>
    Effect.gen(function* () {
      const { session, program } = yield* restarted((_, program) => Effect.sync(() => program.print("\x1b[?2004h$ ")))
      yield* session.write("ready\r")
      program.print("ready\r\n\x1b[?2004h$ ready\r\n\x1b[?2004l")
      expect((yield* look(session, { pattern: "ready" })).reason).toBe("timeout")
    }),
  )
})
