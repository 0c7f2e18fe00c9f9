import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import { begin, cookedSession, look, rawSession, registry } from "./rig.js"

describe("input", () => {
  const reading = (sleeps, timeoutMs = undefined) => ({ state: "reading", thread: 1, sleeps, timeoutMs })

  it.scoped("is not reported while the reader has yet to take what was written", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.reader = reading(1)
      const wait = yield* begin(session.send({ text: "go\n" }))
      yield* TestClock.adjust(100)
      program.reader = { state: "busy" }
      yield* TestClock.adjust(5_000)
      expect(yield* wait.isPending).toBe(true)
      program.reader = reading(2)
      yield* TestClock.adjust(51)
      expect((yield* wait.result).reason).toBe("input")
    }),
  )

  it.scoped("is reported after input that wakes no reader, such as an unfinished line", () =>
    Effect.gen(function* () {
      const { session, program } = yield* cookedSession()
      program.reader = reading(1)
      const wait = yield* begin(session.send({ text: "unfinished" }))
      yield* TestClock.adjust(250)
      expect(yield* wait.result).toMatchObject({ reason: "input", text: "unfinished" })
    }),
  )

  it.scoped("counts a read with a short timeout only once it has gone on for 250 ms", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.reader = reading(1, 100)
      const wait = yield* begin(session.wait({ until: "input" }))
      yield* TestClock.adjust(249)
      expect(yield* wait.isPending).toBe(true)
      program.reader = reading(3, 100)
      yield* TestClock.adjust(51)
      expect((yield* wait.result).reason).toBe("input")
    }),
  )

  it.scoped("is not reported while our own queue holds input, and a timeout leaves that queued", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.reader = reading(1)
      program.inputCapacity = 0
      const wait = yield* begin(session.send({ text: "x" }, { timeoutMs: 1_000 }))
      yield* TestClock.adjust(1_000)
      expect((yield* wait.result).reason).toBe("timeout")
      program.inputCapacity = 1
      yield* program.until(() => program.input === "x")
    }),
  )

  it.scoped("ends as idle where nothing can be told, and says what was seen", () =>
    Effect.gen(function* () {
      const { session, program } = yield* (yield* registry({}, { capabilities: { inspect: false } })).start()
      program.print("Welcome\n")
      const wait = yield* begin(session.wait({ until: "input" }))
      yield* TestClock.adjust(550)
      const seen = "Nothing shows whether it works or waits"
      expect(yield* wait.result).toMatchObject({ reason: "idle", because: "no-sign", seen })
    }),
  )
})

it.scoped("is idle only after silence for the whole time", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ screen: "off" })
    const wait = yield* begin(session.wait({ until: "idle" }))
    yield* TestClock.adjust(400)
    program.print(".")
    yield* TestClock.adjust(499)
    expect(yield* wait.isPending).toBe(true)
    yield* TestClock.adjust(1)
    expect(yield* wait.result).toMatchObject({ reason: "idle", lines: [] })
  }),
)

it.scoped("times out as a reason, and kills nothing", () =>
  Effect.gen(function* () {
    const { session } = yield* rawSession()
    const wait = yield* begin(session.wait())
    yield* TestClock.adjust(30_000)
    expect(yield* wait.result).toMatchObject({ reason: "timeout", info: { status: "running" } })
  }),
)

it.scoped("leaves no timer and moves no position when it is interrupted", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    const wait = yield* begin(session.wait({ until: "input", pattern: "never" }))
    program.print("missed?")
    yield* Fiber.interrupt(wait.fiber)
    yield* TestClock.adjust(100_000)
    expect([...(yield* TestClock.sleeps())]).toEqual([])
    expect((yield* look(session)).text).toBe("missed?")
  }),
)

it.scoped("gives with `unseen` what came before the write, and nothing twice", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("a\r\nb\r\n")
    expect((yield* session.wait({ pattern: "a", unseen: true })).text).toBe("a\nb")
    program.print("c\r\n")
    expect((yield* session.send({ text: "x" }, { timeoutMs: 0, unseen: true })).text).toBe("c")
  }),
)

it.scoped("leaves out the middle of a long result, and says how much", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(Array.from({ length: 90 }, (_, index) => `${index + 10}\r\n`).join(""))
    expect(yield* look(session, { maxLength: 12 })).toMatchObject({ text: "10\n11\n98\n99", omitted: 86, dropped: 0 })
  }),
)

it.scoped("fails, and invents no exit, when the driver loses the program", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    const wait = yield* begin(Effect.flip(session.wait()))
    program.disconnect()
    expect([(yield* wait.result)._tag, (yield* Effect.flip(session.exit))._tag]).toEqual(["DriverError", "DriverError"])
    expect(yield* session.info).toMatchObject({ status: "lost", exitCode: null, signal: null })
  }),
)

it.scoped("sends nothing when its options are bad, and fails when its typing does", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    const field = (options) =>
      Effect.map(Effect.flip(session.send({ text: "x" }, options)), (error) => error.field ?? error._tag)
    expect(
      yield* Effect.forEach([{ pattern: "(" }, { until: "soon" }, { timeoutMs: -1 }, { timeout: 5 }], field),
    ).toEqual(["PatternError", "until", "timeoutMs", "timeout"])
    expect((yield* Effect.flip(session.send({ keys: ["Nope"] }))).field).toBe("keys")
    expect(program.input).toBe("")
  }),
)

describe("shell integration", () => {
  const shell = Effect.gen(function* () {
    const { session, program } = yield* (yield* registry({ shellIntegration: true }, { raw: true })).start({
      command: "bash",
    })
    const mark = (text) => `\x1b]133;${text};ptyard=${program.spec.env.PTYARD_SHELL_NONCE}\x07`
    program.print(`${mark("D;0")}$ `)
    return { session, program, mark }
  })

  it.scoped("gives a command's exit code once, none for a bare Enter, and none for a forged mark", () =>
    Effect.gen(function* () {
      const { session, program, mark } = yield* shell
      const codeAfter = (output) =>
        Effect.map(
          Effect.andThen(
            Effect.sync(() => program.print(output)),
            look(session),
          ),
          (result) => result.commandExit,
        )
      expect(yield* codeAfter(`false\r\n${mark("C")}\x1b]133;D;9\x07\x1b]133;D;9;ptyard=guess\x07`)).toBeUndefined()
      expect(yield* codeAfter(`${mark("D;1")}$ `)).toBe(1)
      expect(yield* codeAfter(`\r\n${mark("D;1")}$ `)).toBeUndefined()
    }),
  )

  it.scoped("skips all before the command's start, even a command recalled from history", () =>
    Effect.gen(function* () {
      const { session, program, mark } = yield* shell
      const wait = yield* begin(session.send({ keys: ["Up", "Enter"] }, { pattern: "FIN" }))
      for (const output of ["echo FIN", "\r\n", mark("C")]) {
        program.print(output)
        expect(yield* wait.isPending).toBe(true)
      }
      program.print("FIN\r\n")
      expect((yield* wait.result).match).toBe("FIN")
    }),
  )

  it.scoped("leaves a shell with other arguments exactly as given", () =>
    Effect.gen(function* () {
      const { program } = yield* (yield* registry({ shellIntegration: true })).start({
        command: "bash",
        args: ["-c", "true"],
      })
      expect([program.spec.args, program.spec.env.PTYARD_SHELL_NONCE]).toEqual([["-c", "true"], undefined])
    }),
  )
})

it.scoped("a receipt stays good however many waits other readers make meanwhile", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("one\r\n")
    const { receipt } = yield* look(session, { provisional: true })
    yield* Effect.repeatN(look(session, { as: "other" }), 100)
    yield* session.confirm(receipt)
    expect((yield* look(session)).text).toBe("")
  }),
)
