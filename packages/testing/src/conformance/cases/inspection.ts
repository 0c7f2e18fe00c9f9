import type { Reader, TerminalModes } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { behaviour, claim, given } from "../Case.js"
import { insist, quote, same } from "../expectations.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Step } from "../steps/Step.js"
import type { Trial } from "../Trial.js"

/** With `inspect`, only the true answer will do. Without it, "unknown" does too, but a wrong answer never. */
const untilReader = (trial: Trial, program: Subject, what: string, holds: (reader: Reader) => boolean) =>
  trial.poll(
    what,
    program.process.reader,
    (reader) => holds(reader) || (!trial.capabilities.inspect && reader.state === "unknown"),
  )

const reading = (trial: Trial, program: Subject) =>
  untilReader(trial, program, 'the answer "reading"', ({ state }) => state === "reading")

const neverReading = (trial: Trial, does: Step) =>
  Effect.gen(function* () {
    const program = yield* trial.prepare([], [does])
    for (let probe = 0; probe < 20; probe++) {
      insist(
        (yield* program.process.reader).state !== "reading",
        `A program in the step "${does.verb}" is said to be reading.`,
      )
      yield* Effect.sleep(2)
    }
    yield* untilReader(trial, program, 'the answer "busy"', ({ state }) => state === "busy")
    yield* program.close
  })

/** The same check serves a driver without `inspect`, since `untilReader` lets that one answer "unknown". */
const inspecting = (name: string, body: Parameters<typeof claim>[1]) =>
  given("inspect", claim(name, body), claim(`${name}, or says that it cannot tell`, body))

const everyMode: ReadonlyArray<TerminalModes> = [
  { echo: false, lineMode: true },
  { echo: false, lineMode: false },
  { echo: true, lineMode: false },
  { echo: true, lineMode: true },
]

export const inspection = behaviour("inspection", [
  inspecting("finds a program that is blocked reading its terminal", function* (trial) {
    yield* reading(trial, yield* trial.prepare([], [step.awaitEnter]))
    yield* reading(trial, yield* trial.prepare([step.raw], [step.copy(1)]))
  }),

  inspecting("finds a reader that is a child of the program, or a foreground job", function* (trial) {
    yield* reading(trial, yield* trial.prepare([], [step.awaitEnterInChild]))
    yield* reading(trial, yield* trial.prepare([], [step.foreground([step.awaitEnter])]))
  }),

  inspecting("calls a program busy that sleeps, computes or reads a pipe", function* (trial) {
    for (const does of [step.rest, step.spin, step.readPipe]) yield* neverReading(trial, does)
  }),

  inspecting("counts a reader's sleeps, which grow only when it has run", function* (trial) {
    const program = yield* trial.prepare([step.raw], [step.readLine, step.readLine])
    // A thread can be seen in its read a moment before it has gone to sleep there.
    const twice = Effect.all([reading(trial, program), Effect.delay(reading(trial, program), 10)])
    const [before] = yield* trial.poll(
      "two answers in a row to agree",
      twice,
      ([one, two]) => quote(one) === quote(two),
    )
    yield* program.type("one\n")
    yield* program.fact("line")
    const after = yield* reading(trial, program)
    if (before.state === "reading" && after.state === "reading") {
      same("The thread that reads", after.thread, before.thread)
      insist(
        after.sleeps > before.sleeps,
        `The reader has run, but its sleeps went from ${before.sleeps} to ${after.sleeps}.`,
      )
      same("The timeout of a read that has none", after.timeoutMs ?? undefined, undefined)
    }
  }),

  inspecting("calls a program busy once it has stopped reading", function* (trial) {
    const program = yield* trial.prepare([], [step.readLine, step.rest])
    yield* reading(trial, program)
    yield* program.type("done\r")
    yield* program.fact("line")
    insist((yield* program.process.reader).state !== "reading", "A program that has stopped reading is said to read.")
  }),

  inspecting("follows the terminal's echo and line mode", function* (trial) {
    const changes = everyMode.flatMap((modes) => [step.awaitEnter, step.setModes(modes), step.mark("ready")])
    const program = yield* trial.start([step.mark("ready"), ...changes, step.rest])
    for (const expected of [{ echo: true, lineMode: true }, ...everyMode]) {
      yield* program.fact("ready")
      const modes = yield* program.process.modes
      if (modes !== undefined || trial.capabilities.inspect)
        same("The modes", modes && { echo: modes.echo, lineMode: modes.lineMode }, expected)
      yield* program.type("\n")
    }
  }),
])
