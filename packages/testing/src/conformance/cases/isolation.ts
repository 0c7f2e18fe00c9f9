import * as Effect from "effect/Effect"
import { joinBytes, toBytes } from "../../bytes.js"
import { behaviour, claim } from "../Case.js"
import { same, sameBytes } from "../expectations.js"
import * as step from "../steps/index.js"

export const isolation = behaviour("isolation", [
  claim("never sends one program's unread input to the next", function* (trial) {
    // The next terminal usually gets the descriptor number that the last one gave up.
    for (let round = 0; round < 5; round++) {
      const first = yield* trial.prepare([step.raw], [step.sleep(30)])
      yield* Effect.forkScoped(Effect.ignore(first.process.write(toBytes("stale\n".repeat(50_000)))))
      yield* first.exit
      const second = yield* trial.prepare([], [step.sleep(30), step.readLine, step.rest])
      yield* Effect.sleep(20)
      yield* Effect.forkScoped(second.type("fresh\r"))
      same("The first line that the next program read", yield* second.fact("line"), "fresh")
    }
  }),

  claim("keeps the input and output of programs that run at once apart", function* (trial) {
    const converse = (name: string) =>
      Effect.gen(function* () {
        const line = toBytes(name.repeat(500))
        const program = yield* trial.prepare([step.raw], [step.copy(line.length * 20)])
        const lines = Array.from({ length: 20 }, () => line)
        yield* Effect.forEach(lines, (bytes) => program.type(bytes))
        yield* program.exit
        sameBytes(`The output of program ${name}`, program.output.payload, joinBytes(lines))
      })
    yield* Effect.forEach("ABCDEFGH", converse, { concurrency: "unbounded" })
  }),
])
