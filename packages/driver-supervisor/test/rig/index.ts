import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { SpawnSpec } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { vi } from "vitest"
import { bundled, precompiled } from "../../../../test/bundled.js"

export { isRunning } from "./isRunning.js"

export const binaries = {
  supervisor: () => precompiled("packages/driver-supervisor/test/rig/supervisor.main.ts", ["--stdio"]),
  host: () => bundled("packages/driver-supervisor/test/rig/host.main.ts"),
  helper: () => bundled("apps/cli/src/bin/ptyard-helper.ts"),
}

/** Long enough for a loaded machine. No test passes by reaching one. */
export const patient = { connectMs: 60_000, startMs: 60_000 }

/** For the conformance suite where each terminal costs a start of Node: one case opens 39, one after another. */
export const slowStarts = { timeoutMs: 300_000 }

export const folder = Effect.acquireRelease(
  Effect.sync(() => realpathSync(mkdtempSync(join(tmpdir(), "ptyard-")))),
  (path) => Effect.sync(() => rmSync(path, { recursive: true, force: true })),
)

export const until = (condition: () => unknown) =>
  Effect.promise(() => vi.waitUntil(condition, { timeout: 60_000, interval: 10 }))

/** A process that the scope ends. */
export const child = (program: string, args: ReadonlyArray<string>, env = process.env) =>
  Effect.acquireRelease(
    Effect.sync(() => {
      const running = spawn(program, args, { env })
      const said = { stdout: "", stderr: "" }
      running.stdout.setEncoding("utf8").on("data", (chunk) => (said.stdout += chunk))
      running.stderr.setEncoding("utf8").on("data", (chunk) => (said.stderr += chunk))
      const closed = once(running, "close")
      return { process: running, said, status: Effect.promise(async () => (await closed)[0] as number | null) }
    }),
    ({ process, status }) =>
      Effect.zipRight(
        Effect.sync(() => process.kill("SIGTERM") && process.kill("SIGCONT")),
        status,
      ),
  )

export const supervisor = (args: ReadonlyArray<string>, env = process.env) =>
  child(process.execPath, [binaries.supervisor(), ...args], env)

/** A daemon in a process of its own, once it listens. */
export const daemon = (args: ReadonlyArray<string> = [], path?: string) =>
  Effect.gen(function* () {
    const socket = path ?? join(yield* folder, "s")
    const running = yield* supervisor(["--socket", socket, "--start-timeout", "60", ...args])
    yield* until(() => running.said.stdout !== "" || running.said.stderr !== "")
    if (running.said.stdout !== `listening on ${socket}\n`) throw new Error(JSON.stringify(running.said))
    return { ...running, socket }
  })

export const sh = (script: string, overrides: Partial<SpawnSpec> = {}): SpawnSpec => ({
  command: "sh",
  args: ["-c", script],
  cwd: "/",
  env: { PATH: "/usr/bin:/bin" },
  size: { cols: 80, rows: 24 },
  reach: "tree",
  graceMs: 1_000,
  ...overrides,
})
