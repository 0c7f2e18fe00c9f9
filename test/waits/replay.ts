// Plays a recording to a real session under TestClock, and waits for input after each thing that was typed.
import { Machine, PtyDriver, Sessions } from "@ptyard/core"
import { FakeDriver } from "@ptyard/testing"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/TestClock"
import * as TestContext from "effect/TestContext"
import { type Event, withOutput } from "./recordings.js"

export interface Replayed {
  readonly step: string
  readonly reason: string
  readonly because: string
  /** From the end of the work to the end of the wait. Below 0, the wait was early. */
  readonly delayMs: number
}

/** What the kernel said, by the recording's time. A step that outlasts its events gets the last answers for ever. */
class RecordedKernel {
  /** The test clock's time, less the recording's. */
  lagMs = 0
  stepEnd = 0
  sentAt = 0

  constructor(readonly events: ReadonlyArray<Event>) {}

  /** Between two answers that differ nothing is known, so the probe takes as long as the recorded one did. */
  get reader() {
    return Effect.flatMap(this.#around("reader"), ({ now, last, next }) =>
      next === undefined || now <= (last?.[3] ?? last?.[0] ?? -1)
        ? Effect.succeed(last?.[2] ?? { state: "busy" })
        : Effect.as(Effect.sleep(next[0] - now), next[2]),
    )
  }

  /** Typing takes time: Enter may follow the text after a pause. */
  get delivery() {
    return Effect.flatMap(Clock.currentTimeMillis, (time) => Effect.sleep(Math.max(0, this.sentAt + this.lagMs - time)))
  }

  /** These were asked in pauses of the output, so an answer holds for its whole pause. */
  inThisPause(kind: string) {
    return Effect.map(this.#around(kind), ({ now, last, next }) => {
      const isSamePause = next && !this.events.some(([at, other]) => other === "output" && at > now && at <= next[0])
      return (isSamePause && now > (last?.[3] ?? last?.[0] ?? -1) ? next : last)?.[2] ?? undefined
    })
  }

  #around(kind: string) {
    const answers = this.events.filter((event) => event[1] === kind)
    return Effect.map(Clock.currentTimeMillis, (time) => {
      const now = Math.min(time - this.lagMs, this.stepEnd - 1)
      const next = answers.find(([at]) => at > now && at < this.stepEnd)
      return { now, last: answers.findLast(([at]) => at <= now), next }
    })
  }
}

/** The events from the start, and from each thing that was typed. */
const stepsOf = (events: ReadonlyArray<Event>): Array<Array<Event>> =>
  events.reduce<Array<Array<Event>>>(
    (steps, event) => (event[1] === "typed" ? steps.push([event]) : steps.at(-1).push(event)) && steps,
    [[]],
  )

const firstOf = (events: ReadonlyArray<Event>, kind: string) => events.find((event) => event[1] === kind)?.[2]

/** `kernel: false` takes the path of macOS, where nothing says who reads. */
export const replay = (recorded: ReadonlyArray<Event>, { kernel: hasKernel = true } = {}): Promise<Array<Replayed>> =>
  Effect.gen(function* () {
    const kernel = new RecordedKernel(recorded)
    const fake = new FakeDriver({ raw: true })
    const fakeDriver = Context.get(yield* Layer.build(fake.layer), PtyDriver)
    const answers = {
      write: () => kernel.delivery,
      untilReading: undefined,
      reader: hasKernel ? kernel.reader : Effect.succeed({ state: "unknown" }),
      modes: kernel.inThisPause("modes"),
      foreground: kernel.inThisPause("foreground"),
    }
    const spawn = (spec, onOutput) => Effect.map(fakeDriver.spawn(spec, onOutput), (real) => ({ ...real, ...answers }))
    const services = Context.make(PtyDriver, { ...fakeDriver, spawn }).pipe(Context.add(Machine, fake.machine))
    const registry = yield* Layer.build(Layer.provide(Sessions.layer(), Layer.succeedContext(services)))
    const owner = yield* Context.get(registry, Sessions).forOwner("alice")

    // Any shell will do, since all that counts is that the recorded marks get this session's nonce.
    const { shellNonce } = firstOf(recorded, "program")
    const size = firstOf(recorded, "size")
    const session = yield* owner.spawn({ command: "bash", shellIntegration: shellNonce !== undefined, size })
    const program = yield* fake.next
    const nonce = program.spec.env.PTYARD_SHELL_NONCE
    const steps = stepsOf(shellNonce ? withOutput(recorded, (text) => text.replaceAll(shellNonce, nonce)) : recorded)

    const replayed: Array<Replayed> = []
    for (const [index, events] of steps.entries()) {
      const [startedAt, first, typed] = events[0]
      kernel.stepEnd = steps[index + 1]?.[0][0] ?? Infinity
      kernel.sentAt = events.find(([, kind]) => kind === "sent")?.[0] ?? startedAt
      kernel.lagMs = (yield* Clock.currentTimeMillis) - startedAt
      const call =
        first === "typed" ? session.send({ data: typed.replaceAll("\\", "\\\\") }) : session.wait({ until: "input" })
      const wait = yield* Effect.fork(Effect.zip(call, Clock.currentTimeMillis))
      for (const [at, kind, value] of events) {
        if (kind !== "output" && kind !== "size") continue
        yield* TestClock.setTime(at + kernel.lagMs)
        if (kind === "size") yield* session.resize(value)
        else program.print(value)
        yield* session.screen
      }
      while (wait.unsafePoll() === null) yield* TestClock.adjust(1_000)
      const [{ reason, because }, endedAt] = yield* Fiber.join(wait)
      const [doneAt, , step] = events.find(([, kind]) => kind === "done") ?? []
      if (step !== undefined) replayed.push({ step, reason, because, delayMs: endedAt - kernel.lagMs - doneAt })
    }
    return replayed
  }).pipe(Effect.scoped, Effect.provide(TestContext.TestContext), Effect.runPromise)
