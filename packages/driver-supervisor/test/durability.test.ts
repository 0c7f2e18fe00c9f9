import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { onTestFinished, vi } from "vitest"
import { defaultTimeouts } from "../src/driver/timeouts.js"
import { cuttableLink } from "./rig/cuttableLink.js"
import { awaitFile, counted, host, untilKept } from "./rig/host.js"
import { binaries, daemon, folder, isRunning, sh, until } from "./rig/index.js"
import { frame, StrictClient } from "./rig/StrictClient.js"

const enter = Buffer.from("\r")
const success = { exitCode: 0, signal: null }

const durableHost = (daemonArgs: Array<string> = []) =>
  Effect.flatMap(daemon(daemonArgs), ({ socket }) => host({ socket, durable: "a" }))

const hostOnLink = (daemonArgs: Array<string> = [], timeouts = {}) =>
  Effect.gen(function* () {
    const running = yield* daemon(daemonArgs)
    const link = yield* cuttableLink(running.socket)
    const alice = yield* host({
      socket: link.socket,
      durable: "a",
      timeouts: { reconnectMs: 60_000, holdMs: 60_000, ...timeouts },
    })
    return { link, alice, running }
  })

it.scopedLive("gives the next host the label, the output made meanwhile and the exit status", () =>
  Effect.gen(function* () {
    const [{ socket }, go] = [yield* daemon(), join(yield* folder, "go")]
    const pid = yield* Effect.gen(function* () {
      const first = yield* host({ socket, durable: "a" })
      const { process, tape } = yield* first.keep(sh(`printf é; ${awaitFile(go)}; printf 😀; exit 7`), {
        label: "old",
        cursor: 10,
      })
      yield* until(() => tape.text === "é")
      process.setFlowing(false)
      yield* process.annotate("[note]")
      expect(tape.text).toBe("é[note]")
      yield* process.relabel("new")
      return process.pid
    }).pipe(Effect.scoped)
    expect(isRunning(pid)).toBe(true)
    writeFileSync(go, "")
    yield* until(() => !isRunning(pid))

    expect(yield* (yield* host({ socket, durable: "b" })).list).toEqual([])
    const second = yield* host({ socket, durable: "a" })
    const [record] = yield* second.list
    const { process, tape } = yield* second.attach(record!.key)
    expect(yield* process.exit).toEqual({ exitCode: 7, signal: null })
    expect([tape.gaps, tape.text, process.pid]).toEqual([[10], "é[note]😀", pid])
    expect(yield* second.list).toEqual([{ key: record!.key, label: "new", cursor: 19 }])
    yield* process.forget
    expect(yield* second.list).toEqual([])
  }),
)

it.scopedLive("runs free with no host, and tells the next one the cursor at which the kept output starts", () =>
  Effect.gen(function* () {
    const [alice, go] = [yield* durableHost(["--keep-bytes", "100000"]), join(yield* folder, "go")]
    const { process: first } = yield* Effect.scoped(alice.keep(sh(`${awaitFile(go)}; yes é😀 | head -n 200000`)))
    writeFileSync(go, "")
    yield* until(() => !isRunning(first.pid))
    const { process, tape } = yield* alice.attach((yield* alice.list)[0]!.key)
    yield* process.exit
    expect(tape.length).toBeGreaterThanOrEqual(100_000)
    expect(tape.length).toBeLessThan(200_000)
    expect(tape.text === "é😀\r\n".repeat(200_000).slice(tape.gaps[0])).toBe(true)
  }),
)

it.scopedLive("loses and repeats no output or input when the link is cut in the middle of frames", () =>
  Effect.gen(function* () {
    const { link, alice } = yield* hostOnLink(["--keep-bytes", "1"])
    const sent = Buffer.from(counted(200_000))
    const { process, tape } = yield* alice.keep(sh(`stty raw -echo; printf '>'; head -c ${sent.length}`))
    yield* until(() => tape.text === ">")
    const budget = { daemon: 150_001, client: 333_333 }
    const left = { ...budget }
    link.meter = (chunk, towards) => {
      const allowed = Math.min(chunk.length, left[towards])
      left[towards] = allowed < chunk.length ? budget[towards] : left[towards] - allowed
      return allowed
    }
    yield* process.write(sent)
    expect(yield* process.exit).toEqual(success)
    expect([tape.gaps, tape.text === `>${sent}`]).toEqual([[], true])
    expect(link.connections).toBeGreaterThan(10)
  }),
)

it.scopedLive("notices a stalled link, and goes on over a new one with no loss", () =>
  Effect.gen(function* () {
    // The test drives the heartbeats, since a short silence by the real clock would also cut a slow start.
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] })
    onTestFinished(() => void vi.useRealTimers())
    const { link, alice } = yield* hostOnLink()
    const { process, tape } = yield* alice.keep(sh("stty -echo; seq 200000; read line; echo $line"))
    yield* untilKept(process)
    let isStalled = false
    link.meter = (chunk) => {
      if (tape.length > 0 && !isStalled) {
        isStalled = true
        link.stall()
      }
      return chunk.length
    }
    yield* until(() => tape.length > 0)
    yield* process.write(Buffer.from("typed into the stall\r"))
    yield* until(() => isStalled)
    vi.advanceTimersByTime(2 * defaultTimeouts.silenceMs)
    expect(yield* process.exit).toEqual(success)
    expect(tape.text === `${counted(200_000)}typed into the stall\r\n`).toBe(true)
    expect(link.connections).toBeGreaterThan(2)
    expect(yield* alice.machine.resolveDirectory("/")).toBe("/")
  }),
)

it.scopedLive("carries a request out once, though a cut swallows its reply", () =>
  Effect.gen(function* () {
    const { link, alice } = yield* hostOnLink()
    const { process, tape } = yield* alice.keep(sh("read _"))
    let cuts = 0
    link.meter = (chunk, towards) => (towards === "client" && cuts++ === 0 ? 0 : chunk.length)
    yield* process.annotate("once")
    expect([tape.text, link.connections]).toEqual(["once", 3])
  }),
)

it.scopedLive("reports the gap when a link stays down for longer than the daemon holds the program", () =>
  Effect.gen(function* () {
    const [{ link, alice }, go] = [
      yield* hostOnLink(["--keep-bytes", "100000"], { holdMs: 1 }),
      join(yield* folder, "go"),
    ]
    const { process, tape } = yield* alice.keep(sh(`${awaitFile(go)}; seq 200000`))
    yield* process.modes
    link.down = true
    link.cut()
    writeFileSync(go, "")
    yield* until(() => !isRunning(process.pid))
    expect(yield* process.reader).toEqual({ state: "busy" })
    link.down = false
    expect(yield* process.exit).toEqual(success)
    expect([tape.gaps.length, tape.text === counted(200_000).slice(tape.gaps[0])]).toEqual([1, true])
  }),
)

it.scopedLive("gives up on a link that stays down, and does not claim that the program has ended", () =>
  Effect.gen(function* () {
    const { link, alice } = yield* hostOnLink([], { reconnectMs: 200 })
    const { process } = yield* alice.keep(sh("exec sleep 600"))
    yield* process.modes
    link.down = true
    link.cut()
    expect(yield* Effect.flip(process.exit)).toMatchObject({ reason: "Disconnected" })
    expect(yield* Effect.flip(process.terminate)).toMatchObject({ survivors: [process.pid] })
    expect(isRunning(process.pid)).toBe(true)
  }),
)

it.scopedLive("lets a newer host take a session over, and the older can neither return nor end it", () =>
  Effect.gen(function* () {
    const { link, alice, running } = yield* hostOnLink()
    const [told, cutOff] = [yield* alice.keep(sh("read _")), yield* alice.keep(sh("read _"))]
    yield* Effect.all([told.process.modes, cutOff.process.modes])
    const newer = yield* host({ socket: running.socket, durable: "a" })
    const records = yield* newer.list
    const taken = [yield* newer.attach(records[0]!.key)]
    expect((yield* Effect.flip(told.process.exit)).message).toMatch(/Another host named a/)
    link.down = true
    link.cut()
    taken.push(yield* newer.attach(records[1]!.key))
    link.down = false
    expect((yield* Effect.flip(cutOff.process.exit)).message).toMatch(/Another host named a/)
    for (const { process } of [told, cutOff]) yield* Effect.flip(process.forget)
    for (const { process } of taken) expect(yield* Effect.zipRight(process.write(enter), process.exit)).toEqual(success)
  }),
)

it.scopedLive("enforces the time limit with no host attached", () =>
  Effect.gen(function* () {
    const alice = yield* durableHost()
    const first = yield* Effect.scoped(alice.keep(sh("exec sleep 600", { timeoutSeconds: 1 })))
    yield* until(() => !isRunning(first.process.pid))
    const { process } = yield* alice.attach((yield* alice.list)[0]!.key)
    expect(yield* process.exit).toEqual({ exitCode: null, signal: "SIGTERM", timedOut: true })
  }),
)

it.scopedLive("expires a session that no host claims, and only that one", () =>
  Effect.gen(function* () {
    const alice = yield* durableHost(["--expiry", "1"])
    const claimed = yield* alice.keep(sh("exec sleep 600"), { label: "claimed", cursor: 0 })
    const unclaimed = yield* Effect.scoped(alice.keep(sh("exec sleep 600")))
    yield* until(() => !isRunning(unclaimed.process.pid))
    expect(yield* alice.list).toMatchObject([{ label: "claimed" }])
    expect(isRunning(claimed.process.pid)).toBe(true)
  }),
)

it.scopedLive("refuses a durable session past the limit, until one is forgotten", () =>
  Effect.gen(function* () {
    const alice = yield* durableHost(["--max-durable", "1"])
    const { process } = yield* alice.keep(sh("exec sleep 600"))
    expect(yield* Effect.flip(alice.keep(sh("true")))).toMatchObject({ _tag: "SpawnError", reason: "OutOfResources" })
    yield* process.forget
    expect(isRunning(process.pid)).toBe(false)
    yield* alice.keep(sh("true"))
  }),
)

it.scopedLive("does not keep a program whose host never acknowledged its start", () =>
  Effect.gen(function* () {
    const { socket } = yield* daemon()
    const client = yield* Effect.promise(() => StrictClient.connect(socket))
    let heard = ""
    client.socket.removeAllListeners("data").on("data", (chunk) => (heard += chunk))
    client.socket.write(frame(17, '{"id":1,"op":"hello"}'))
    client.start("exec sleep 600", { durable: { host: "a", claim: "", label: "", cursor: 0, holdMs: 0 } })
    const pid = Number(yield* until(() => /"pid":(\d+)/.exec(heard)?.[1]))
    client.socket.destroy()
    yield* until(() => !isRunning(pid))
  }),
)

it.scopedLive("works through a relay, and fails at once when the daemon behind it is killed", () =>
  Effect.gen(function* () {
    const { socket, process: daemonProcess } = yield* daemon()
    const alice = yield* host({
      command: [process.execPath, binaries.supervisor(), "--stdio", "--socket", socket],
      durable: "a",
    })
    yield* Effect.scoped(alice.keep(sh("exec sleep 600")))
    const kept = yield* alice.attach((yield* alice.list)[0]!.key)
    const exit = yield* Effect.fork(Effect.flip(kept.process.exit))
    daemonProcess.kill("SIGKILL")
    expect(yield* Fiber.join(exit)).toMatchObject({
      reason: "Disconnected",
      message: expect.stringContaining("No supervisor answers"),
    })
    yield* until(() => !isRunning(kept.process.pid))
  }),
)

it.scopedLive("refuses a bad name, and a daemon that would end with its connection", () =>
  Effect.gen(function* () {
    const command = [process.execPath, binaries.supervisor(), "--stdio"]
    expect((yield* Effect.flip(host({ command, durable: "a b" }))).message).toMatch(/durable name: it must be 1–80/)
    expect(yield* Effect.flip(host({ command, durable: "a" }))).toMatchObject({
      reason: "Unsupported",
      message: expect.stringContaining("--stdio --socket"),
    })
  }),
)
