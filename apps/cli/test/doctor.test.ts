import { execFile } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { it } from "@effect/vitest"
import { Sessions } from "@ptyard/core"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import { ScriptDriver } from "@ptyard/driver-script"
import { Supervisor } from "@ptyard/driver-supervisor"
import { watchInBrowser } from "@ptyard/server"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { afterAll, expect, vi } from "vitest"
import { ptyardFile } from "../../../test/bundled.js"
import { weaknesses } from "../src/weaknesses.js"

const folder = mkdtempSync(join(tmpdir(), "ptyard-test-"))
const socket = join(folder, "daemon.sock")
vi.stubEnv("XDG_STATE_HOME", folder)
afterAll(() => rmSync(folder, { recursive: true }))

const doctor = async (runtime: Array<string>, ...options: Array<string>) => {
  const [file, ...args] = [...runtime, ptyardFile(), "doctor", "--supervisor-socket", socket, ...options]
  return (await promisify(execFile)(file!, args)).stdout
}
const node = [process.execPath]

it("says which drivers work under Node, and what to do about the others", async () => {
  const report = await doctor(node)
  expect(report).toMatch(/node-pty +works +resize, /)
  expect(report).toMatch(/script +works .*\(lacks exactSignals\)/)
  expect(report).toMatch(/bun +no .*Start the host with `bun`/)
  expect(report).toMatch(/supervisor +no .*ptyard supervisor/)
  expect(report).toContain("--driver auto is node-pty.\n\nA test kill ended a child")
  expect(report).toContain("the kernel was right")
})

it("says what a system with neither /proc nor ps cannot do, from a real kill", async () => {
  const broken = join(folder, "noPs.cjs")
  const refuse = '() => ({ error: new Error("EPERM") })'
  writeFileSync(broken, `require("child_process").spawnSync = ${refuse}; require("module").syncBuiltinESMExports()`)
  const report = await doctor(["env", "PTYARD_PROCFS=0", ...node, "--require", broken])
  expect(report).toMatch(/node-pty +works .*\(lacks inspect, reach\)/)
  expect(report).toContain("Processes are not read from /proc: PTYARD_PROCFS is 0.")
  expect(report).toMatch(/Limits on linux-\w+:\n +A test kill was not seen to end .* run ps\n +A wait for `input`/)
})

it("names the remedy on Windows, and says that the tests have not run there", () => {
  const capabilities = { ...NodePtyDriver.capabilities, signal: false, exactSignals: false }
  const limits = weaknesses({ platform: "win32", arch: "x64" }, capabilities, false)
  expect(limits.join("\n")).not.toContain("Death by signal")
  expect(limits.join("\n")).toMatch(/npm install koffi.*`signal` fails.*no grace.*not been run/s)
})

it("takes Bun's driver under Bun, and never node-pty", async () => {
  expect(JSON.parse(await doctor(["node_modules/.bin/bun"], "--json"))).toMatchObject({
    auto: "bun",
    system: { endsChildren: true },
    drivers: [{ name: "node-pty", works: false }, { works: true }, { name: "bun", works: true }, { works: false }],
  })
})

it.scopedLive("tries a running supervisor, and points to a link's file without showing the link", () =>
  Effect.gen(function* () {
    yield* Supervisor.listen({ socket })
    const { file } = yield* watchInBrowser(yield* Sessions.forOwner("test"))
    const report = yield* Effect.promise(() => doctor(node, "--json"))
    const { drivers, links } = JSON.parse(report)
    expect(drivers[0]).toEqual({ name: "node-pty", works: true, capabilities: NodePtyDriver.capabilities })
    expect(drivers[3]).toEqual({ name: "supervisor", works: true, capabilities: ScriptDriver.capabilities })
    expect(links).toEqual([{ file, pid: process.pid }])
    expect(report).not.toContain(readFileSync(file, "utf8").trim())
  }).pipe(Effect.provide(Layer.provideMerge(Sessions.layer(), ScriptDriver.layer))),
)
