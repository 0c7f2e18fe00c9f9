import { type Durability, presets } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { asDriverError, asSpawnFailure } from "../protocol/failures.js"
import type { Control } from "./Control.js"
import type { Route } from "./Link.js"
import { remoteProcess, startOf } from "./remoteProcess.js"

/** The programs that a daemon keeps under the name `host`. */
export const remoteDurability = (route: Route, { ask }: Control, host: string): Durability["Type"] => ({
  spawn: (spec, { label, cursor }, output) =>
    remoteProcess(route, output, spec.graceMs, (terminal) => {
      const durable = { host, claim: terminal.claim, label, cursor, holdMs: route.timeouts.holdMs }
      return terminal.start({ ...startOf(spec), durable })
    }).pipe(Effect.mapError(asSpawnFailure)),

  // Labels come one to a reply, as all of them together might not fit in one.
  list: Effect.gen(function* () {
    const records = yield* Effect.forEach(
      yield* ask("list", { host }),
      (record) =>
        Effect.map(ask("label", { host, key: record.key }), (label) => (label === null ? [] : [{ ...record, label }])),
      { concurrency: 16 },
    )
    return records.flat()
  }).pipe(Effect.mapError(asDriverError)),

  attach: (key, output) =>
    remoteProcess(route, output, presets.default.graceMs, (terminal) => terminal.attach({ host, key })).pipe(
      Effect.mapError(asDriverError),
    ),
})
