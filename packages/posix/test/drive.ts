import { PtyDriver, type SpawnSpec } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { expect } from "vitest"
import { eventually } from "./processes.js"

/** Runs a shell script on the driver in the context. */
export const drive = (script: string, spec: Partial<SpawnSpec> = {}) =>
  Effect.gen(function* () {
    const chunks: Array<Uint8Array> = []
    const program = yield* (yield* PtyDriver).spawn(
      {
        command: "sh",
        args: ["-c", script],
        cwd: "/",
        env: { PATH: "/usr/bin:/bin" },
        size: { cols: 80, rows: 24 },
        reach: "tree",
        graceMs: 1_000,
        ...spec,
      },
      (bytes) => void chunks.push(bytes),
    )
    const text = () => Buffer.concat(chunks).toString()
    const prints = (part: string) => Effect.promise(() => eventually(() => expect(text()).toContain(part)))
    return { program, pid: program.pid!, text, prints }
  })
