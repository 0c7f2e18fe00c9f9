// One registry, with a local driver and a supervisor that it reaches through a real sshd.
import { execFile } from "node:child_process"
import { hostname } from "node:os"
import { promisify } from "node:util"
import { expect, it } from "@effect/vitest"
import { Drivers, Sessions } from "@ptyard/core"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { LocalDriver } from "@ptyard/embed"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { bundled, ptyardFile } from "../../../test/bundled.js"
import { binaries, isRunning, patient } from "./rig/index.js"
import { sshd, traced } from "./rig/sshd.js"

const twoBackends = (rules = {}) =>
  Effect.gen(function* () {
    const { ssh, home } = yield* sshd
    const { command, latest } = traced(home, [...ssh(), process.execPath, binaries.supervisor(), "--stdio"])
    const far = Drivers.layer({ far: SupervisorDriver.layer({ command, timeouts: patient }) })
    const registry = yield* Layer.build(Layer.provide(Sessions.layer(rules), [LocalDriver.layer(), far]))
    return { sessions: yield* Effect.provide(Sessions.forOwner("me"), registry), farHome: home, latestSsh: latest }
  })

const sh = (script: string, driver?: string) => ({ command: "sh", args: ["-c", script], driver })

it.scopedLive("the example gets an answer from each machine", () =>
  Effect.gen(function* () {
    const { ssh, home } = yield* sshd
    const args = [
      bundled("examples/two-backends.ts"),
      ...ssh(),
      process.execPath,
      ptyardFile(),
      "supervisor",
      "--stdio",
    ]
    const env = { ...process.env, HOME: "/near" }
    const { stdout } = yield* Effect.promise(() => promisify(execFile)(process.execPath, args, { env }))
    expect(stdout).toBe(`here: home is /near on ${hostname()}\nthere: home is ${home} on ${hostname()}\n`)
  }),
)

it.scopedLive("lists, limits and ends the sessions of both backends together", () =>
  Effect.gen(function* () {
    const { sessions } = yield* twoBackends({ maxSessions: 2 })
    for (const driver of [undefined, "far"]) yield* sessions.spawn(sh("exec cat", driver))
    const listed = yield* sessions.list
    expect(listed.map(({ driver, pid }) => [driver, isRunning(pid)])).toEqual([
      [undefined, true],
      ["far", true],
    ])
    for (const driver of [undefined, "far"])
      expect(yield* Effect.flip(sessions.spawn(sh("true", driver)))).toMatchObject({ _tag: "CapacityError" })
    yield* sessions.close
    expect(listed.filter(({ pid }) => isRunning(pid))).toEqual([])
  }),
)

it.scopedLive("restarts a session on the machine where it ran", () =>
  Effect.gen(function* () {
    const { sessions, farHome } = yield* twoBackends()
    const there = yield* sessions.spawn(sh("exec cat", "far"))
    yield* there.restart({ command: "printenv", args: ["HOME"] })
    expect((yield* there.wait({ until: "exit" })).text).toContain(farHome)
  }),
)

it.scopedLive("loses only the far session when its ssh is killed, and starts the next one there", () =>
  Effect.gen(function* () {
    const { sessions, latestSsh } = yield* twoBackends()
    const here = yield* sessions.spawn(sh("read word; echo got $word"))
    const there = yield* sessions.spawn(sh("exec cat", "far"))
    process.kill(latestSsh(), "SIGKILL")
    yield* Effect.ignore(there.wait({ until: "exit" }))
    expect((yield* sessions.list).map(({ status }) => status)).toEqual(["running", "lost"])
    expect((yield* here.send({ text: "it\n" }, { until: "exit" })).text).toContain("got it")
    const next = yield* sessions.spawn(sh("echo again", "far"))
    expect((yield* next.wait({ until: "exit" })).text).toContain("again")
  }),
)
