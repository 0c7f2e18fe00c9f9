// Plays each planned scene through the registry, and reports how each of its waits for input ended.
import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Sessions } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { layers } from "./layers.js"

const { driver, scenes } = JSON.parse(process.argv[2]!)

/** A wrong answer comes within milliseconds, and an `idle` within 500. A right one may take long on a busy machine. */
const notWaitingMs = 900

const play = ({ command: [command, ...args], steps }) =>
  Effect.gen(function* () {
    const owner = yield* Sessions.forOwner("test")
    const cwd = mkdtempSync(join(tmpdir(), "scene-"))
    const session = yield* owner.spawn({ command, args, cwd, env: { HOME: cwd }, reach: "tree" })
    const results = yield* Effect.forEach(steps, ({ type, after, reason }: any) =>
      Effect.gen(function* () {
        const wait = { until: "input", timeoutMs: reason === "timeout" ? notWaitingMs : 60_000 } as const
        if (after !== undefined) yield* type ? session.send(type, { pattern: after }) : session.wait({ pattern: after })
        const result = yield* type && after === undefined ? session.send(type, wait) : session.wait(wait)
        return { reason: result.reason, hidden: result.hiddenInput, text: result.screen?.text ?? result.text }
      }),
    )
    yield* session.kill
    return results
  })

const report = await Effect.forEach(scenes, play, { concurrency: 4 }).pipe(
  Effect.provide(Layer.provide(Sessions.layer(), layers[driver])),
  Effect.runPromise,
)
console.log(JSON.stringify(report))
