import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Machine } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { afterAll, afterEach, expect, it, vi } from "vitest"
import { LocalMachine } from "../src/index.js"

const root = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-test-")))
for (const folder of ["a/b", "first/tool", "second", "third"]) mkdirSync(join(root, folder), { recursive: true })
symlinkSync(join(root, "a/b"), join(root, "link"))
writeFileSync(join(root, "second/tool"), "#!/bin/sh\n", { mode: 0o644 })
writeFileSync(join(root, "third/tool"), "#!/bin/sh\n", { mode: 0o755 })
afterAll(() => rmSync(root, { recursive: true }))
afterEach(() => vi.unstubAllEnvs())

const ask = (question: (machine: Machine["Type"]) => Effect.Effect<any, any>) =>
  Effect.flatMap(Machine, question).pipe(Effect.merge, Effect.provide(LocalMachine.layer), Effect.runPromise)

it("follows a symlink before going up from it, as the kernel does", async () => {
  expect(await ask((machine) => machine.resolveDirectory("link/..", root))).toBe(join(root, "a"))
})

it("passes over directories and files that cannot be run, along the PATH", async () => {
  const find = (path: string) => ask((machine) => machine.resolveExecutable("tool", { cwd: root, path }))
  expect(await find("first:second:third")).toBe(join(root, "third/tool"))
  expect(await find("first:second")).toMatchObject({
    reason: "NotExecutable",
    message: expect.stringContaining("chmod"),
  })
  expect(await find("first")).toMatchObject({ reason: "ProgramNotFound" })
})

it("takes $SHELL if it can be run, then bash, then sh", async () => {
  const shell = () => ask((machine) => machine.defaultShell)
  vi.stubEnv("SHELL", join(root, "third/tool"))
  expect(await shell()).toBe(join(root, "third/tool"))
  vi.stubEnv("SHELL", join(root, "gone"))
  expect(await shell()).toMatch(/\/bash$/)
  vi.stubEnv("PATH", root)
  expect(await shell()).toBe("/bin/sh")
})

it("stages files privately, stages them again if they vanish, and removes them at the end", async () => {
  const last = await ask((machine) =>
    Effect.gen(function* () {
      const first = yield* machine.stage({ rc: "text" })
      expect(statSync(first).mode & 0o777).toBe(0o700)
      rmSync(first, { recursive: true })
      const second = yield* machine.stage({ rc: "text" })
      expect(readFileSync(join(second, "rc"), "utf8")).toBe("text")
      return second
    }),
  )
  expect(existsSync(last)).toBe(false)
})

it("refuses to stage a file outside its directory", async () => {
  vi.stubEnv("TMPDIR", root)
  expect(await ask((machine) => machine.stage({ "../outside": "" }))).toMatchObject({ _tag: "SpawnError" })
  expect(existsSync(join(root, "outside"))).toBe(false)
})
