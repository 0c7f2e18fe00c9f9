import { readFileSync } from "node:fs"
import { it } from "@effect/vitest"
import { statOf } from "@ptyard/posix/internal"
import * as Effect from "effect/Effect"
import { expect } from "vitest"
import { drive } from "../../posix/test/drive.js"
import { eventually } from "../../posix/test/processes.js"
import { ScriptDriver } from "../src/index.js"

const onScript = Effect.provide(ScriptDriver.layer)
const relayOf = (pid: number) => statOf(pid)!.parent
const stops = (pid: number) => Effect.promise(() => eventually(() => expect(statOf(pid)?.state).toBe("T")))

it.scopedLive("goes on when someone else continues a program that stopped itself", () =>
  Effect.gen(function* () {
    const { pid, prints } = yield* drive("kill -STOP $$; echo resumed; read x")
    yield* stops(relayOf(pid))
    process.kill(pid, "SIGCONT")
    yield* prints("resumed")
  }).pipe(onScript),
)

it.scopedLive("reports the last words and the code of a program that exits as soon as it is continued", () =>
  Effect.gen(function* () {
    const { program, pid, text } = yield* drive("kill -STOP $$; echo last; exit 7")
    yield* stops(relayOf(pid))
    yield* program.signal("SIGCONT")
    expect(yield* program.exit).toEqual({ exitCode: 7, signal: null })
    expect(text()).toBe("last\r\n")
  }).pipe(onScript),
)

it.scopedLive("leaves a grandchild running whose output kept script from exiting", () =>
  Effect.gen(function* () {
    const chatter = "sh -c 'echo child=$$; while :; do echo x; done' 2>&-"
    const { program, text, prints } = yield* drive(`trap '' HUP; ${chatter} & read x; exit 4`)
    yield* prints("x\r\n")
    yield* program.write(Buffer.from("\r"))
    expect(yield* program.exit).toEqual({ exitCode: 4, signal: null })
    expect(statOf(Number(/child=(\d+)/.exec(text())![1]))?.state).toMatch(/^[RSD]$/)
  }).pipe(onScript),
)

it.scopedLive.each(["SIGKILL", "SIGTERM"])("invents no status when script itself gets %s", (signal) =>
  Effect.gen(function* () {
    const { program, pid, prints } = yield* drive("echo up; exec sleep 600")
    yield* prints("up")
    process.kill(relayOf(pid), signal)
    expect(yield* Effect.flip(program.exit)).toMatchObject({ driver: "script", reason: "Disconnected" })
  }).pipe(onScript),
)

it.scopedLive("keeps the program's variables off script's command line", () =>
  Effect.gen(function* () {
    const { pid, prints } = yield* drive("echo $TOKEN; read x", { env: { TOKEN: "swordfish" } })
    yield* prints("swordfish")
    expect(readFileSync(`/proc/${relayOf(pid)}/cmdline`, "utf8")).not.toContain("swordfish")
  }).pipe(onScript),
)
