import type { WriteError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Fiber from "effect/Fiber"
import { joinBytes, toBytes } from "../../bytes.js"
import { behaviour, claim, given } from "../Case.js"
import { insist, same, sameBytes } from "../expectations.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

/** More than every buffer between a host and a program holds, those of ssh included. */
const tooMuch = 8_000_000

const letters = (letter: string, length: number): Uint8Array => new Uint8Array(length).fill(letter.charCodeAt(0))

/** A program that reads nothing until it gets SIGUSR1 and then measures a line, with a write that it is holding up. */
const startBlocked = (trial: Trial) =>
  Effect.gen(function* () {
    const program = yield* trial.prepare(
      [
        step.raw,
        step.trap("SIGUSR1", [step.measureLine]),
        step.trap("SIGUSR2", [step.exit(0)]),
        step.identify("program"),
      ],
      [step.listen],
    )
    const identity = yield* program.identity("program")
    const write = yield* Effect.fork(program.process.write(letters("a", tooMuch)))
    // Another program's whole life is time enough for a write that was never going to wait.
    yield* trial.run([step.sleep(50)])
    insist(write.unsafePoll() === null, `A write of ${tooMuch} bytes returned, though the program reads nothing.`)
    return { program, identity, write }
  })

const failsAsExited = (trial: Trial, write: Fiber.Fiber<void, WriteError>) =>
  Effect.gen(function* () {
    const outcome = yield* trial.awaiting(() => "a waiting write to fail.", Effect.either(Fiber.join(write)))
    same("The write's outcome", Either.isLeft(outcome) ? outcome.left.reason : "success", "Exited")
  })

export const writes = behaviour("writes", [
  claim("keeps concurrent writes whole, in the order in which they were started", function* (trial) {
    const parts = [..."abcdefghijkl"].map((letter, index) => letters(letter, index % 2 === 0 ? 40_000 : 3))
    const sent = joinBytes(parts)
    const program = yield* trial.prepare([step.raw], [step.copy(sent.length)])
    yield* Fiber.joinAll(yield* Effect.forEach(parts, (part) => Effect.fork(program.type(part))))
    yield* program.exit
    sameBytes("What the program read", program.output.payload, sent)
  }),

  claim("takes an empty write for nothing, and not for the end of input", function* (trial) {
    const program = yield* trial.prepare([], [step.readLine])
    yield* program.type("")
    yield* program.type("after\r")
    same("The line that the program read", yield* program.fact("line"), "after")
  }),

  claim("holds a write while the program does not read, and loses none of it", function* (trial) {
    const { program, identity, write } = yield* startBlocked(trial)
    yield* trial.send("SIGUSR1", identity)
    yield* trial.awaiting(() => "a waiting write to go on.", Fiber.join(write))
    yield* program.type("\n")
    same("The number of bytes read", Number(yield* program.fact("length")), tooMuch + 1)
  }),

  claim("drops the unsent rest of an interrupted write, and takes the next one", function* (trial) {
    const { program, identity, write } = yield* startBlocked(trial)
    yield* trial.awaiting(() => "a write to be interrupted.", Fiber.interrupt(write))
    yield* trial.send("SIGUSR1", identity)
    yield* program.type("\n")
    insist(Number(yield* program.fact("length")) < tooMuch, "The whole of an interrupted write arrived.")
  }),

  claim("fails a waiting write, and the one behind it, when the program exits", function* (trial) {
    const { program, identity, write } = yield* startBlocked(trial)
    const behind = yield* Effect.fork(program.process.write(toBytes("behind")))
    yield* trial.send("SIGUSR2", identity)
    yield* failsAsExited(trial, write)
    yield* failsAsExited(trial, behind)
    yield* program.exitsWith(0)
  }),

  given(
    "signal",
    claim("ends a program while a write waits on it", function* (trial) {
      const { program, identity, write } = yield* startBlocked(trial)
      yield* program.terminate
      same("The processes that still run", yield* trial.running(identity), [])
      yield* failsAsExited(trial, write)
    }),
    // With no channel beside its input, a backend can only hang up, and hears nothing after that.
    claim("ends a program while a write waits on it, though it may not confirm that", function* (trial) {
      const { program, identity, write } = yield* startBlocked(trial)
      yield* Effect.ignore(program.terminate)
      yield* trial.poll("the program to end", trial.running(identity), (running) => running.length === 0)
      const outcome = yield* trial.awaiting(() => "a waiting write to fail.", Effect.either(Fiber.join(write)))
      insist(Either.isLeft(outcome), "A write that the program never read succeeded.")
    }),
  ),
])
