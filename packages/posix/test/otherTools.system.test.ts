// The base tools of Alpine and of Ubuntu 25.10, and a `ps` that stops answering.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { it } from "@effect/vitest"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import * as Effect from "effect/Effect"
import { afterAll, describe, expect, onTestFinished, vi } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { guardianScript } from "../src/guardian/script.js"
import { markFor } from "../src/processes/mark.js"
import { markVariable } from "../src/processes/markVariable.js"
import * as tools from "../src/systemPath.js"
import { modesOf } from "../src/terminal/stty.js"
import { drive } from "./drive.js"
import { follow } from "./processes.js"

vi.hoisted(() => vi.stubEnv("PTYARD_PROCFS", "0"))

const folder = mkdtempSync(join(tmpdir(), "ptyard-test-"))
vi.spyOn(tools, "systemPath").mockReturnValue(`${folder}:/usr/bin:/bin`)
afterAll(() => rmSync(folder, { recursive: true }))

const standIn = (name: string, script: string) => {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  onTestFinished(() => rmSync(join(folder, name), { force: true }))
}

describe.each(["procfs", "ps"])("a guardian that reads %s with busybox's tools", (table) => {
  const daemon = async (env: object, ...args: Array<string>) => {
    // No `exec` follows the line: a process shows no variables during one, and `ps` shows other arguments after it.
    const script = "echo; read line"
    const child = spawn("/bin/sh", ["-c", script, ...args], { env: { PATH: "/usr/bin:/bin", ...env }, detached: true })
    await once(child.stdout, "data")
    return child.pid
  }

  it("ends a marked daemon, and nothing that only mentions the mark", async () => {
    const path = mkdtempSync(join(folder, "busybox-"))
    for (const name of ["sh", "grep", "tr", "cut", "sleep", "rm", "awk"]) symlinkSync(peer("busybox"), join(path, name))
    const processes = follow({
      marked: await daemon({ [markVariable]: markFor(1) }),
      otherTree: await daemon({ [markVariable]: markFor(11) }),
      otherName: await daemon({ [`OLD_${markVariable}`]: markFor(1) }),
      argument: await daemon({}, "sh", `${markVariable}=${markFor(1)}`),
    })
    const guardian = spawn(join(path, "sh"), ["-s"], {
      env: { PATH: path, LC_ALL: "C" },
      stdio: ["pipe", "ignore", "ignore"],
    })
    // busybox's own ps has too few columns, and a system with busybox has /proc.
    const ps = `ps() { ${peer("ps")} "$@"; }`
    guardian.stdin.end(`${guardianScript}\n${ps}\ntable=${table} tree_1='99999999 exited tree'\n`)
    await once(guardian, "exit")
    expect(processes.alive()).toEqual(["otherTree", "otherName", "argument"])
  })
})

it.scopedLive.each([
  ["busybox's", () => `exec ${peer("busybox")} stty "$@"`],
  ["one that ignores its standard input, as uutils' did", () => '[ "$1" = -F ] && exec /bin/stty "$@"'],
])("sees a password prompt when stty is %s", ([, script]) =>
  Effect.gen(function* () {
    standIn("stty", script())
    const { program } = yield* drive("/bin/stty -echo; read password")
    yield* Effect.repeat(program.modes, { while: (modes) => modes?.echo === true })
    const modes = yield* Effect.promise(() => modesOf(readlinkSync(`/proc/${program.pid}/fd/0`)))
    expect(modes).toEqual({ echo: false, lineMode: true })
  }).pipe(Effect.provide(NodePtyDriver.layer)),
)

it.scopedLive("ends the program's group when ps stops answering, and says that the kill is unchecked", () =>
  Effect.gen(function* () {
    const { program } = yield* drive("exec sleep 600", { graceMs: 0 })
    standIn("ps", "echo 'Operation not permitted' >&2; exit 1")
    expect((yield* Effect.flip(program.terminate)).message).toMatch(/could not be checked.*Operation not permitted/)
    expect((yield* program.exit).signal).not.toBeNull()
    rmSync(join(folder, "ps"))
    yield* program.terminate
  }).pipe(Effect.provide(NodePtyDriver.layer)),
)
