// driver DRIVER echo|spawn driver|session: a small job on a driver alone, or through a session on it.
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { LocalDriver, type LocalDriverName } from "ptyard"
import { PtyDriver, Sessions } from "ptyard/core"
import { byte, echoScript, repeats, report } from "./smallJobs.js"

const [name, job, level] = process.argv.slice(2)
const env = { ...process.env } as Record<string, string>
const times: Array<number> = []
let total = 0

const onDriver = (command: string, args: Array<string>, onOutput: (bytes: Uint8Array) => void = () => {}) =>
  Effect.flatMap(PtyDriver, (driver) =>
    driver.spawn(
      { command, args, cwd: "/", env, size: { cols: 80, rows: 24 }, reach: "tree", graceMs: 1_000 },
      onOutput,
    ),
  )

const inSession = (command: string, args: Array<string>, onOutput?: (bytes: Uint8Array) => void) =>
  Effect.gen(function* () {
    const owner = yield* Sessions.forOwner("bench")
    const session = yield* owner.spawn({ command, args, screen: "off", tap: onOutput !== undefined })
    yield* Effect.addFinalizer(() => Effect.orDie(session.remove))
    if (onOutput !== undefined)
      yield* Effect.forkScoped(Stream.runForEach(session.bytes, (bytes) => Effect.sync(() => onOutput(bytes))))
    return session
  })

const start = (...args: Parameters<typeof inSession>) =>
  Effect.gen(function* () {
    return level === "driver" ? yield* onDriver(...args) : yield* inSession(...args)
  })

const echo = Effect.gen(function* () {
  let wake = (): void => {}
  const replies = (count: number) =>
    Effect.async<void>((resume) => {
      wake = () => resume(Effect.void)
      if (total >= count) wake()
    })
  const program = yield* start("sh", ["-c", echoScript], (bytes) => {
    total += bytes.length
    wake()
  })
  yield* replies(1)
  while (times.length < repeats.echo) {
    const sent = performance.now()
    yield* program.write(byte)
    yield* replies(times.length + 2)
    times.push(performance.now() - sent)
  }
  report("echo", times, total)
})

const spawn = Effect.gen(function* () {
  while (times.length < repeats.spawn) {
    const started = performance.now()
    const { exitCode } = yield* Effect.scoped(Effect.flatMap(start("true", []), (program) => program.exit))
    if (exitCode === 0) total++
    times.push(performance.now() - started)
  }
  report("spawn", times, total)
})

await Effect.gen(function* () {
  yield* job === "echo" ? echo : spawn
}).pipe(
  Effect.scoped,
  Effect.provide(Layer.provideMerge(Sessions.layer(), LocalDriver.layer(name as LocalDriverName))),
  Effect.runPromise,
)
