import { execFile } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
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
  expect(report).toContain("--driver auto is node-pty.")
})

it("takes Bun's driver under Bun, and never node-pty", async () => {
  expect(JSON.parse(await doctor(["node_modules/.bin/bun"], "--json"))).toMatchObject({
    auto: "bun",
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
