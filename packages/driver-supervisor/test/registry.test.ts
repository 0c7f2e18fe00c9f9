import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import { Drivers, type Output, type Rules, type SessionInfo, Sessions } from "@ptyard/core"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { awaitFile, counted } from "./rig/host.js"
import { binaries, child, daemon, folder, isRunning, patient, until } from "./rig/index.js"

const registry = (socket: string, rules: Partial<Rules> = {}) =>
  Layer.build(
    Layer.provide(Sessions.layer(rules), SupervisorDriver.layer({ socket, durable: "shop", timeouts: patient })),
  ).pipe(Effect.map(Context.get(Sessions)))

const alice = (socket: string, rules?: Partial<Rules>) =>
  Effect.flatMap(registry(socket, rules), (sessions) => sessions.forOwner("alice"))

const shell = (script: string) => ({ command: "sh", args: ["-c", script] })

it.scopedLive(
  "gives every byte once, at the same id and cursors, when its host is killed in the middle of output",
  () =>
    Effect.gen(function* () {
      const [{ socket }, go] = [yield* daemon(), join(yield* folder, "go")]
      const script = `seq 60000 | sed s/^/é😀/; ${awaitFile(go)}; echo last; exit 7`
      const first = yield* child(process.execPath, [binaries.host(), socket, script])
      // From inside the event, so that the kill lands while the program is still printing.
      first.process.stdout.on("data", () => /"cursor".*\n/.test(first.said.stdout) && first.process.kill("SIGKILL"))
      yield* first.status
      const lines = first.said.stdout.split("\n").slice(0, -1)
      const [info, ...seen] = lines.map((line) => JSON.parse(line)) as [SessionInfo, ...Array<Output>]
      expect([first.said.stderr, isRunning(info.pid ?? undefined)]).toEqual(["", true])

      const sessions = yield* registry(socket, { screen: "off" })
      expect(yield* sessions.owners).toEqual(["alice"])
      const session = yield* (yield* sessions.forOwner("alice")).get(info.id)
      expect(yield* session.info).toMatchObject({ id: info.id, pid: info.pid, status: "running" })
      writeFileSync(go, "")
      const rest = yield* Stream.runCollect(session.stream({ cursor: seen.at(-1)!.cursor }))
      const whole = [...seen, ...rest].map(({ text }) => text).join("")
      expect(whole === `${counted(60_000).replace(/\d+/g, "é😀$&")}last\r\n`).toBe(true)
      expect([yield* session.cursor, yield* session.exit]).toEqual([whole.length, { exitCode: 7, signal: null }])
    }),
)

it.scopedLive("lists a session that ended with no host, with its status and the size of its gap", () =>
  Effect.gen(function* () {
    const [{ socket }, go] = [yield* daemon(["--keep-bytes", "100000"]), join(yield* folder, "go")]
    const { id, pid } = yield* alice(socket).pipe(
      Effect.flatMap((owner) => owner.spawn(shell(`${awaitFile(go)}; yes é | head -n 100000; exit 3`))),
      Effect.flatMap((session) => session.info),
      Effect.scoped,
    )
    writeFileSync(go, "")
    yield* until(() => !isRunning(pid ?? undefined))
    const session = yield* (yield* alice(socket)).get(id)
    expect(yield* session.exit).toEqual({ exitCode: 3, signal: null })
    const { text, cursor, dropped } = yield* session.read()
    expect([dropped > 0, dropped + text.length, cursor]).toEqual([true, 300_000, 300_000])
  }),
)

it.scopedLive("keeps a session's title, size, cursors and screen through a restart and a change of host", () =>
  Effect.gen(function* () {
    const { socket } = yield* daemon()
    const before = yield* Effect.gen(function* () {
      const session = yield* (yield* alice(socket)).spawn(shell("echo one; read _"))
      yield* session.wait({ pattern: "one" })
      yield* session.resize({ cols: 100, rows: 30 })
      yield* session.setTitle("kept")
      // No newline follows, since one could arrive after the match and move the cursor.
      yield* session.restart(shell("printf two; read _; stty size"))
      yield* session.wait({ pattern: "two" })
      return { info: yield* session.info, cursor: yield* session.cursor }
    }).pipe(Effect.scoped)

    const owner = yield* alice(socket)
    expect(yield* owner.list).toEqual([before.info])
    const session = yield* owner.get(before.info.id)
    expect((yield* session.lines()).lines.map(({ text }) => text)).toContain("two")
    yield* session.send({ text: "\n" }, { until: "exit" })
    expect((yield* session.read({ cursor: before.cursor })).text).toBe("\r\n30 100\r\n")
  }),
)

it.scopedLive("attaches each program once, when two drivers lead to one supervisor and its label names neither", () =>
  Effect.gen(function* () {
    const { socket } = yield* daemon()
    const driver = () => SupervisorDriver.layer({ socket, durable: "shop", timeouts: patient })
    const host = (name: string) =>
      Layer.build(Layer.provide(Sessions.layer(), Layer.merge(driver(), Drivers.layer({ [name]: driver() })))).pipe(
        Effect.flatMap((context) => Context.get(context, Sessions).forOwner("alice")),
      )
    const spawnAll = (owner) =>
      Effect.forEach([undefined, "supervisor", "old"], (driver) =>
        owner.spawn({ ...shell("read _"), name: `on-${driver}`, driver }),
      )
    yield* Effect.scoped(Effect.flatMap(host("old"), spawnAll))
    const found = yield* (yield* host("new")).list
    expect(found.map(({ id, status }) => `${id} ${status}`)).toEqual([
      "on-undefined running",
      "on-supervisor running",
      "on-old running",
    ])
  }),
)

it.scopedLive("does not bring back a session that was removed, or whose owner was closed", () =>
  Effect.gen(function* () {
    const { socket } = yield* daemon()
    const pids = yield* Effect.gen(function* () {
      const sessions = yield* registry(socket)
      const [one, other] = [yield* sessions.forOwner("alice"), yield* sessions.forOwner("bob")]
      const spawned = [yield* one.spawn(shell("read _")), yield* other.spawn(shell("read _"))]
      const infos = yield* Effect.forEach(spawned, (session) => session.info)
      yield* Effect.all([spawned[0]!.remove, other.close])
      return infos.map(({ pid }) => pid!)
    }).pipe(Effect.scoped)
    expect([pids.filter(isRunning), yield* (yield* registry(socket)).owners]).toEqual([[], []])
  }),
)

it.scopedLive("draws a session again at the sizes that its output was printed for, for each later host", () =>
  Effect.gen(function* () {
    const { socket } = yield* daemon()
    const seen = (session) => Effect.all([session.screen, session.lines(), session.snapshot()])
    const first = yield* Effect.gen(function* () {
      const script = "stty -echo; printf '%060d\\rDONE' 0; read go; printf '\\n%050d\\rAGAIN' 0; read go"
      const session = yield* (yield* alice(socket)).spawn({ ...shell(script), name: "bar" })
      yield* session.wait({ pattern: "DONE" })
      yield* session.resize({ cols: 40, rows: 10 })
      yield* session.send({ text: "\n" }, { pattern: "AGAIN" })
      yield* session.resize({ cols: 30, rows: 5 })
      return yield* seen(session)
    }).pipe(Effect.scoped)
    expect(first[1].lines.map(({ text }) => text)).toEqual([`DONE${"0".repeat(56)}`, `${"0".repeat(40)}AGAIN00000`])
    for (const title of ["second", "third"])
      yield* Effect.gen(function* () {
        const session = yield* (yield* alice(socket)).get("bar")
        yield* session.wait({ pattern: "AGAIN" })
        expect(yield* seen(session)).toEqual(first)
        yield* session.setTitle(title)
      }).pipe(Effect.scoped)
  }),
)
