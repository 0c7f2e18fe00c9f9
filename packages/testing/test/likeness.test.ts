import { PtyDriver } from "@ptyard/core"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { runs } from "../../../test/long.js"

/** Reads every line before it prints one, so that echo and output cannot mix. */
const script = `text=; while IFS= read -r line && [ "$line" != . ]; do text="$text<$line>"; done; printf '%s\\n' "$text"`

const sh = (process) =>
  Effect.gen(function* () {
    let text = ""
    for (let line = yield* process.readLine; line !== "."; line = yield* process.readLine) text += `<${line}>`
    process.print(`${text}\n`)
  })

const converse = (layer, typed) =>
  Effect.gen(function* () {
    const chunks = []
    const spec = { command: "/bin/sh", args: ["-c", script], cwd: "/", env: {}, size: { cols: 80, rows: 24 } }
    const program = yield* (yield* PtyDriver).spawn({ ...spec, reach: "session", graceMs: 0 }, (chunk) =>
      chunks.push(chunk),
    )
    yield* program.write(Buffer.from(`${typed}\r.\r`))
    yield* program.exit
    return Buffer.concat(chunks).toString()
  }).pipe(Effect.scoped, Effect.provide(layer), Effect.runPromise)

const both = (typed) =>
  Promise.all([new FakeDriver({ programs: { sh } }), NodePtyDriver].map(({ layer }) => converse(layer, typed)))

it("echoes and edits typed lines exactly as the kernel does", async () => {
  const typing = fc.string({ unit: fc.constantFrom(..."ab é€😀\r\n\x7f\x15\x1b\x02"), maxLength: 30, size: "max" })
  await fc.assert(
    fc.asyncProperty(typing, async (typed) => {
      const [fake, real] = await both(typed)
      expect(fake).toBe(real)
    }),
    { seed: 1, numRuns: runs(20) },
  )
})

it("cuts a long line where the kernel does", async () => {
  const [fake, real] = (await both("x".repeat(5_000))).map((output) => /<x*>/.exec(output)?.[0].length)
  expect([fake, real]).toEqual([4_097, 4_097])
})
