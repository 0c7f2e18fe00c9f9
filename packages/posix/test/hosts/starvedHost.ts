// Spawns while it is short of descriptors or terminals, and reports each outcome and what is left afterwards.
import { closeSync, openSync, readdirSync, readlinkSync } from "node:fs"
import { PtyDriver } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schedule from "effect/Schedule"
import { listProc, tryReadProc } from "../../src/processes/procFiles.js"
import { statOf } from "../../src/processes/procfs.js"
import { layers } from "./layers.js"

const { driver, shortOf, warm } = JSON.parse(process.argv[2]!)

/** In the command line of every program of this host. */
const label = `starved-${process.pid}-`

const start = Effect.gen(function* () {
  const ready = yield* Deferred.make<void>()
  const script = `trap '' HUP; sh -c 'echo ready; sleep 600; :' ${label} & read x; exit 7`
  const spec = { command: "sh", args: ["-c", script], cwd: "/", env: { PATH: "/usr/bin:/bin" } }
  const program = yield* (yield* PtyDriver).spawn(
    { ...spec, size: { cols: 80, rows: 24 }, reach: "tree", graceMs: 1_000 },
    () => Deferred.unsafeDone(ready, Effect.void),
  )
  yield* ready
  return program
})

const outcomeOf = (effect) =>
  Effect.map(
    Effect.either(effect),
    Either.match({ onLeft: ({ _tag, reason, message }: any) => `${_tag} ${reason}: ${message}`, onRight: () => "ok" }),
  )

/** Takes all descriptors but `free`, until the scope closes. */
const hoard = (free: number) =>
  Effect.acquireRelease(
    Effect.sync(() => {
      const taken: Array<number> = []
      while (Either.isRight(Either.try(() => taken.push(openSync("/dev/null", "r")))));
      for (const fd of taken.splice(0, free)) closeSync(fd)
      return taken
    }),
    (taken) => Effect.sync(() => taken.forEach((fd) => void closeSync(fd))),
  )

const linkOf = (fd: string) =>
  Either.getOrElse(
    Either.try(() => readlinkSync(`/proc/self/fd/${fd}`)),
    () => "",
  )
const descriptors = () => readdirSync("/proc/self/fd").map(linkOf)

/** What this host started and still runs, but for its guardian. */
const processes = () =>
  listProc("")
    .map((pid) => ({ parent: statOf(pid)?.parent, line: tryReadProc(`${pid}/cmdline`) ?? "" }))
    .filter(({ parent, line }) => line.includes(label) || (parent === process.pid && !line.includes("guardian")))
    .map(({ line }) => line)

const withoutDescriptors = Effect.gen(function* () {
  const outcomes: Array<string> = []
  for (let free = 0; free <= 16; free++)
    outcomes.push(yield* Effect.scoped(Effect.zipRight(hoard(free), outcomeOf(Effect.scoped(start)))))

  const [killed, exiting] = [yield* start, yield* start]
  yield* hoard(0)
  const resize = yield* outcomeOf(killed.resize({ cols: 100, rows: 30 }))
  yield* Effect.all([killed.reader, killed.modes])
  yield* hoard(0)
  yield* killed.terminate
  yield* hoard(0)
  yield* exiting.write(Buffer.from("\r"))
  const { exitCode } = yield* exiting.exit
  yield* hoard(0)
  yield* exiting.terminate
  return { outcomes, resize, exitCode }
})

const withoutTerminals = Effect.map(Effect.replicateEffect(outcomeOf(start), 8), (outcomes) => ({ outcomes }))

/** A runtime may close a descriptor, or collect a child, some turns later. */
const settle = (until: () => boolean) =>
  Effect.repeat(Effect.void, { until, schedule: Schedule.upTo(Schedule.spaced(10), 10_000) })
const isMaster = (link: string) => link.endsWith("ptmx")

const report = await Effect.gen(function* () {
  if (warm) yield* Effect.scoped(start)
  yield* settle(() => !descriptors().some(isMaster))
  const before = descriptors()
  const result = yield* Effect.scoped(shortOf === "descriptors" ? withoutDescriptors : (withoutTerminals as never))
  const afterwards = yield* outcomeOf(Effect.scoped(start))
  const isNew = (link: string, index: number, all: Array<string>) =>
    all.slice(0, index + 1).filter((one) => one === link).length > before.filter((one) => one === link).length
  const left = () => ({ processes: processes(), descriptors: descriptors().filter(warm ? isNew : isMaster) })
  yield* settle(() => Object.values(left()).flat().length === 0)
  return { ...result, afterwards, left: left(), open: descriptors().length }
}).pipe(Effect.provide(layers[driver]), Effect.runPromise)
console.log(JSON.stringify(report))
