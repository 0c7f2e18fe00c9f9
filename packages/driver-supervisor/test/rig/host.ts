import { Durability, Machine, PtyDriver, type PtyProcess, type SpawnSpec } from "@ptyard/core"
import { SupervisorDriver, type SupervisorDriverOptions } from "@ptyard/driver-supervisor"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { patient } from "./index.js"
import { Tape } from "./Tape.js"

/** A connected driver, for as long as the scope lasts. */
export const host = (options: SupervisorDriverOptions) =>
  Effect.gen(function* () {
    const context = yield* Layer.build(
      SupervisorDriver.layer({ ...options, timeouts: { ...patient, ...options.timeouts } }),
    )
    const durability = () => Context.unsafeGet(context, Durability)
    const taped = <A, E, R>(open: (tape: Tape) => Effect.Effect<A, E, R>) =>
      Effect.suspend(() => {
        const tape = new Tape()
        return Effect.map(open(tape), (process) => ({ process, tape }))
      })
    return {
      machine: Context.get(context, Machine),
      capabilities: Context.get(context, PtyDriver).capabilities,
      spawn: (spec: SpawnSpec) => taped((tape) => Context.get(context, PtyDriver).spawn(spec, tape.onOutput)),
      keep: (spec: SpawnSpec, start = { label: "", cursor: 0 }) =>
        taped((tape) => durability().spawn(spec, start, tape)),
      attach: (key: string) => taped((tape) => durability().attach(key, tape)),
      list: Effect.suspend(() => durability().list),
    }
  })

/** The daemon keeps a durable program only once it has read the first ACK. The answer to a later question proves that. */
export const untilKept = (process: PtyProcess) => Effect.asVoid(process.modes)

export const counted = (last: number) => Array.from({ length: last }, (_, index) => `${index + 1}\r\n`).join("")

/** A line of shell that holds a program back until the test makes this file. */
export const awaitFile = (path: string) => `until [ -e ${path} ]; do sleep 0.05; done`
