// Runs inside the guest: as root with --system, and as an ordinary user with --user.
import assert from "node:assert/strict"
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import { after, test } from "node:test"
import { setTimeout as delay } from "node:timers/promises"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { open } from "@ptyard/embed"
import { isRunning } from "../rig/isRunning.js"
import { StrictClient } from "../rig/StrictClient.js"

const manager = process.argv[2]!
const asUnits = manager === "--user" ? ["--systemd", "--user"] : ["--systemd"]
const systemctl = (...args: Array<string>) => execFileSync("systemctl", [manager, ...args], { encoding: "utf8" }).trim()
const units = () => systemctl("list-units", "--all", "--no-legend", "opencode-pty-*")

const until = async <A>(condition: () => A) => {
  for (const giveUpAt = Date.now() + 300_000; Date.now() < giveUpAt; await delay(200)) {
    const value = condition()
    if (value) return value
  }
  throw new Error(`Still false: ${condition}`)
}

let daemons = 0
const daemon = async (...args: Array<string>) => {
  const socket = `/tmp/s${manager}-${daemons++}`
  const running = spawn(process.execPath, ["supervisor.mjs", "--socket", socket, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  })
  await Promise.race([once(running.stdout, "data"), once(running, "exit")])
  return { socket, running }
}

const start = async (socket: string, script: string, more?: object) => {
  const client = await StrictClient.connect(socket)
  client.start(script, more)
  return client
}

const yardOn = (socket?: string) =>
  open({
    driver: SupervisorDriver.layer({ socket, timeouts: { connectMs: 120_000, startMs: 120_000, silenceMs: 600_000 } }),
  })

const pidOf = async (client: StrictClient) => Number(await until(() => /<(\d+)>/.exec(client.output)?.[1]))

/** A child with no mark in its environment, a session of its own, and no parent left. */
const runaway = `(env -i setsid sh -c 'trap "" HUP; echo "<$$>"; exec sleep 6000' &); exec sleep 6000`

const shared = await daemon(...asUnits, "--memory-max", "64M", "--tasks-max", "20")
after(() => shared.running.kill())

test("a program runs on its terminal, in the unit that STARTED names", async () => {
  const client = await start(shared.socket, "cat /proc/self/cgroup /dev/tty; exit 3")
  await until(() => client.output.includes("\n"))
  assert.ok(client.output.endsWith(`/${client.unit}\r\n`), client.output)
  assert.equal(systemctl("show", "--value", "--property=Transient", client.unit!), "yes")
  client.input("typed\r\x04")
  assert.deepEqual(await client.ending, { code: 1, status: 3, result: "exit-code" })
  assert.match(client.output, /typed\r\ntyped\r\n$/)
})

test("systemd enforces the runtime limit, and EXIT carries its result", async () => {
  const client = await start(shared.socket, "echo ready; exec sleep 6000", { runtimeSeconds: 15 })
  await until(() => client.output)
  assert.equal(systemctl("show", "--value", "--property=RuntimeMaxUSec", client.unit!), "15s")
  assert.deepEqual(await client.ending, { code: 2, status: 15, result: "timeout" })
})

test("STOP ends an `env -i setsid` child, which outlives it without --systemd", async () => {
  const survives = async (socket: string) => {
    const client = await start(socket, runaway)
    const pid = await pidOf(client)
    client.stop()
    assert.deepEqual(await client.ending, { code: 2, status: 15, result: "stopped" })
    return isRunning(pid) && process.kill(pid, "SIGKILL")
  }
  assert.equal(await survives(shared.socket), false)
  const plain = await daemon()
  assert.equal(await survives(plain.socket).finally(() => plain.running.kill()), true)
})

test("the memory limit ends a program as oom-kill", async () => {
  const client = await start(shared.socket, "exec tail /dev/zero")
  assert.deepEqual(await client.ending, { code: 2, status: 9, result: "oom-kill" })
})

test("the task limit refuses a fork", async () => {
  const client = await start(shared.socket, "for n in $(seq 40); do sleep 6000 & echo $n; done")
  await client.ending
  assert.match(client.output, /\n19\r\n.*Cannot fork/)
})

test("a session's survivor stays after its exit, until a kill; a disowned one stays for good", async () => {
  const yard = await yardOn(shared.socket)
  const leaveOne = async () => {
    const session = await yard.spawn({ command: "sh", args: ["-c", runaway.replace(/exec sleep 6000$/, "read _")] })
    const { text } = await session.wait({ pattern: "<\\d+>", timeoutMs: 120_000 })
    await session.write("\r")
    assert.deepEqual(await session.exit(), { exitCode: 0, signal: null })
    return { session, pid: Number(/<(\d+)>/.exec(text)![1]) }
  }
  const [killed, disowned] = [await leaveOne(), await leaveOne()]
  const before = isRunning(killed.pid)
  await killed.session.kill()
  const afterKill = isRunning(killed.pid)
  await disowned.session.disown()
  await yard.close()
  assert.deepEqual([before, afterKill, isRunning(disowned.pid)], [true, false, true])
  process.kill(disowned.pid, "SIGKILL")
})

test("SIGKILL of the daemon ends the unit, and its client gets no exit", async () => {
  const { socket, running } = await daemon(...asUnits)
  const client = await start(socket, runaway)
  const pid = await pidOf(client)
  running.kill("SIGKILL")
  assert.equal(await client.ending, "closed")
  await until(() => !isRunning(pid))
})

test("no unit is left", async () => {
  await until(() => units() === "")
})

if (manager === "--user")
  test("the unit file in the docs runs a daemon at the default socket, and stopping it tells the client", async () => {
    const unit = /```ini\n(.*?)```/s.exec(readFileSync("supervisor.md", "utf8"))![1]!
    const folder = join(homedir(), ".config/systemd/user")
    mkdirSync(folder, { recursive: true })
    const command = `${process.execPath} /payload/supervisor.mjs`
    writeFileSync(join(folder, "ptyard.service"), unit.replace("/usr/local/bin/ptyard supervisor", command))
    systemctl("enable", "--now", "ptyard.service")
    const socket = `${process.env.XDG_RUNTIME_DIR}/ptyard/supervisor.sock`
    await until(() => existsSync(socket))
    const client = await start(socket, runaway)
    const pid = await pidOf(client)
    systemctl("stop", "ptyard.service")
    assert.deepEqual(await client.ending, { code: 2, status: 15, result: "signal" })
    assert.deepEqual(
      [isRunning(pid), systemctl("show", "--value", "--property=Result", "ptyard.service")],
      [false, "success"],
    )
  })
