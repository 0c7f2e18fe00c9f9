import { once } from "node:events"
import { chmodSync, chownSync, existsSync, symlinkSync, writeFileSync } from "node:fs"
import { createServer, Socket } from "node:net"
import { join } from "node:path"
import { describe, expect, it } from "@effect/vitest"
import { PtyDriver } from "@ptyard/core"
import {
  HelperDriver,
  type HelperDriverOptions,
  SupervisorDriver,
  type SupervisorDriverOptions,
} from "@ptyard/driver-supervisor"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { onTestFinished, vi } from "vitest"
import { host } from "./rig/host.js"
import { binaries, folder, isRunning, patient, sh, until } from "./rig/index.js"
import { frame } from "./rig/StrictClient.js"
import { Tape } from "./rig/Tape.js"

describe("the driver", () => {
  const failure = (options: SupervisorDriverOptions) =>
    Effect.map(
      Effect.flip(SupervisorDriver.probe({ timeouts: patient, ...options })),
      ({ reason, message }) => `${reason}: ${message}`,
    )

  it.scopedLive("says how to start a daemon when none answers", () =>
    Effect.gen(function* () {
      const socket = join(yield* folder, "s")
      expect(yield* failure({ socket })).toBe(
        `Unavailable: No supervisor answers at ${socket} (ENOENT). Start one with: ptyard supervisor --socket '${socket}'`,
      )
    }),
  )

  it.live.each([
    [
      { command: ["sh", "-c", "echo Permission denied >&2; exit 255"] },
      /^Unavailable.*exited with code 255: Permission denied$/,
    ],
    [{ command: ["/no/such/ssh"] }, /^Unavailable.*could not be run.*ENOENT/],
    [{ command: ["sh", "-c", "echo Welcome to Debian; cat"] }, /Expected an OPTY frame, but got "Welcome to D"/],
    [{ command: ["sh", "-c", "head -c 1 >/dev/null"] }, /^Unavailable.*without an answer.* need -i/],
    [{ command: [] }, /is empty/],
    [{ command: ["true"], socket: "s" }, /not both/],
    [{ command: ["true"], timeouts: { stopMs: -1 } }, /timeouts.stopMs must be a whole number/],
  ] as const)("explains the failure of %j", ([options, message]) =>
    Effect.map(failure(options), (said) => expect(said).toMatch(message)),
  )

  it.scopedLive("ends a command that never answers, with its children", () =>
    Effect.gen(function* () {
      const [connectMs, ready] = [7_654_321, join(yield* folder, "ready")]
      const timers = vi.spyOn(globalThis, "setTimeout")
      onTestFinished(() => timers.mockRestore())
      const command = ["sh", "-c", 'sleep 600 & echo "child $!" >&2; : >"$0"; wait', ready]
      const probing = yield* Effect.fork(failure({ command, timeouts: { connectMs } }))
      // The test fires the time limit, since a short one could end the command before it has a child.
      const [expire] = yield* until(() => existsSync(ready) && timers.mock.calls.find(([, ms]) => ms === connectMs))
      expire()
      const said = yield* Fiber.join(probing)
      const [, pid] = /did not answer within 7654321 ms. The command said: child (\d+)/.exec(said)!
      yield* until(() => !isRunning(Number(pid)))
    }),
  )

  it.scopedLive("takes the directory and the environment from the daemon's side", () =>
    Effect.gen(function* () {
      const there = yield* folder
      const { machine } = yield* host({
        command: ["env", "-C", there, "SIDE=far", process.execPath, binaries.supervisor(), "--stdio"],
      })
      expect([yield* machine.resolveDirectory("."), (yield* machine.environment).SIDE]).toEqual([there, "far"])
    }),
  )
})

describe("helper mode", () => {
  const started = frame(6, `opencode-pty-${"0".repeat(32)}.service`)
  const exited = frame(4, Buffer.from("\x01\0\0\0\0\0\0\0\x07success"))

  /** A plain daemon that answers the helper's first bytes as the test says. */
  const installation = (answer: (socket: Socket) => unknown, script = "printf x >&3") =>
    Effect.gen(function* () {
      const base = yield* folder
      const [socket, helper] = [join(base, "s"), join(base, "helper")]
      writeFileSync(helper, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
      const server = createServer((connection) =>
        connection.on("error", () => {}).once("data", () => answer(connection)),
      )
      yield* Effect.acquireRelease(
        Effect.promise(() => once(server.listen(socket), "listening")),
        () => Effect.sync(() => server.close()),
      )
      return { socket, helper }
    })

  const spawnOn = (options: HelperDriverOptions) =>
    Effect.gen(function* () {
      const timeouts = { ...patient, helperMs: 60_000, stopMs: 100, ...options.timeouts }
      const context = yield* Layer.build(HelperDriver.layer({ ...options, checkHelper: false, timeouts }))
      const tape = new Tape()
      return { tape, process: yield* Context.get(context, PtyDriver).spawn(sh(""), tape.onOutput) }
    })

  it.scopedLive("keeps output that comes before and with STARTED", () =>
    Effect.gen(function* () {
      const { process, tape } = yield* spawnOn(
        yield* installation((socket) => socket.end(Buffer.concat([frame(3, "a"), started, frame(3, "b"), exited]))),
      )
      expect([yield* process.exit, tape.text]).toEqual([{ exitCode: 0, signal: null }, "ab"])
    }),
  )

  it.scopedLive.each([
    ["a hang-up", Buffer.alloc(0), /without reporting an exit/],
    ["half an EXIT", exited.subarray(0, 20), /without reporting an exit/],
    ["STOPPED with no STOP", frame(8), /STOPPED was not expected/],
    ["a second STARTED", started, /STARTED was not expected/],
    ["an extension", frame(21), /HEARTBEAT was not expected/],
    ["ERROR", frame(5, "out of cheese"), /out of cheese/],
  ] as const)("reports %s as an error, never as an exit", ([, last, message]) =>
    Effect.gen(function* () {
      const { process } = yield* spawnOn(yield* installation((socket) => socket.end(Buffer.concat([started, last]))))
      expect((yield* Effect.flip(process.exit)).message).toMatch(message)
    }),
  )

  it.scopedLive("limits the time of the helper, the start, a write and a stop", () =>
    Effect.gen(function* () {
      const failed = (options: HelperDriverOptions) =>
        Effect.map(Effect.flip(spawnOn(options)), ({ message }) => message)
      expect(
        yield* failed({ ...(yield* installation(() => {}, "exec sleep 600")), timeouts: { helperMs: 50 } }),
      ).toMatch(/not finish within 50 ms/)
      expect(yield* failed({ ...(yield* installation(() => {})), timeouts: { startMs: 50 } })).toMatch(
        /not start within 50 ms/,
      )
      const deaf = yield* installation((socket) => socket.pause().write(started))
      const { process } = yield* spawnOn({ ...deaf, timeouts: { writeMs: 50 } })
      expect((yield* Effect.flip(process.write(Buffer.alloc(4_000_000)))).message).toMatch(
        /input was not taken within 50 ms/,
      )
      expect((yield* Effect.flip(process.terminate)).message).toMatch(/STOP was stuck behind unread input/)
      const { process: quiet } = yield* spawnOn(deaf)
      expect((yield* Effect.flip(quiet.terminate)).message).toMatch(/not stop the program within 100 ms/)
    }),
  )

  it.scopedLive("gives the first 2,000 bytes of a failed helper's stderr", () =>
    Effect.gen(function* () {
      const { message } = yield* Effect.flip(spawnOn(yield* installation(() => {}, "printf %09000d 0 >&2; exit 1")))
      expect(message).toMatch(/failed: 0{2000}$/)
    }),
  )

  it.scopedLive("fails the probe on a runtime that hides a socket's descriptor", () =>
    Effect.gen(function* () {
      const options = { ...(yield* installation(() => {})), checkHelper: false }
      const { connect } = Socket.prototype
      const hiding = vi.spyOn(Socket.prototype, "connect").mockImplementation(function (this: any, ...args) {
        connect.apply(this, args)
        Object.defineProperty(this._handle, "fd", { value: undefined })
        return this
      })
      onTestFinished(() => hiding.mockRestore())
      expect((yield* Effect.flip(HelperDriver.probe(options))).message).toMatch(/hides a socket's descriptor/)
    }),
  )

  it.scopedLive.each([true, false])(
    "with checkHelper %s, never blames the check for a helper that cannot run",
    (checkHelper) =>
      Effect.gen(function* () {
        const { socket, helper } = yield* installation(() => {})
        chmodSync(helper, 0o644)
        for (const path of [helper, `${helper}.missing`, join(helper, "..")]) {
          const { message } = yield* Effect.flip(HelperDriver.probe({ socket, helper: path, checkHelper }))
          expect(message).toMatch(/or set helper to its path.$/)
        }
      }),
  )

  it.scopedLive("accepts only a helper that is a regular executable file which root alone can change", () =>
    Effect.gen(function* () {
      const { socket, helper } = yield* installation(() => {})
      const flaw = (path: string) =>
        Effect.map(Effect.flip(HelperDriver.probe({ socket, helper: path })), ({ message }) => message)
      yield* HelperDriver.probe({ socket, helper: "/usr/bin/env" })
      expect(yield* flaw(`${helper}.missing`)).toMatch(/cannot be found/)
      symlinkSync("/usr/bin/env", `${helper}.link`)
      expect(yield* flaw(`${helper}.link`)).toMatch(/not a regular file/)
      for (const [mode, message] of [
        [0o644, /not executable/],
        [0o775, /can be written/],
        [0o757, /can be written/],
      ] as const) {
        chmodSync(helper, mode)
        expect(yield* flaw(helper)).toMatch(message)
      }
      chmodSync(helper, 0o755)
      if (process.getuid!() === 0) chownSync(helper, 1, 1)
      expect(yield* flaw(helper)).toMatch(/not owned by root/)
    }),
  )
})
