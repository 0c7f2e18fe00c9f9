import { spawnSync } from "node:child_process"
import { EventEmitter, once } from "node:events"
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { text } from "node:stream/consumers"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { build } from "esbuild"
import { connect } from "ptyard"
import { expect, it, onTestFinished, vi } from "vitest"
import { bundling } from "../../../../scripts/bundling.js"
import { root } from "../../../../scripts/workspace.js"
import { Lifetime } from "../../src/daemon/Lifetime.js"
import { outcome, ptyardLine } from "../cli.js"
import { eventually, isRunning, user } from "./rig.js"

const isRoot = process.getuid() === 0
const nobody = 65_534

it("starts one daemon for twenty first commands, even past the lock of a starter that was killed", async () => {
  const { run, home, listed } = user()
  mkdirSync(home)
  writeFileSync(join(home, "start-first.lock"), String(spawnSync("true").pid))
  const starts = Array.from({ length: 20 }, (_, index) => run("start", `t${index}`, "--no-wait", "--", "cat"))
  expect(await Promise.all(starts)).toEqual(starts.map(() => ({ stdout: "", stderr: "", status: 0 })))
  expect((await listed()).length).toBe(20)
  expect(readFileSync(join(home, "daemon.log"), "utf8")).toMatch(/^[^\n]* listens[^\n]*\n$/)
  expect(readdirSync(home).filter((file) => file.endsWith(".lock"))).toEqual([])
})

it("starts none for a command that needs none", async () => {
  const { run, root } = user()
  expect(await run("list")).toMatchObject({ stdout: "", status: 0 })
  expect(await run("read", "dev")).toMatchObject({ stderr: expect.stringContaining("It has none"), status: 125 })
  expect(await run("daemon", "status")).toMatchObject({ stdout: "No daemon is running.\n", status: 1 })
  expect(readdirSync(root)).not.toContain("home")
})

it("leaves nothing running when it is killed, and its terminals can be listed, read and restarted", async () => {
  const { run, runWith, begin, status, directory, home, project } = user()
  const script = "setsid sleep 600 & echo $$ $! $TOKEN $MINE; read a; seq 100; exec sleep 600"
  const started = await run("start", "dev", "--env", "TOKEN=t", "--pattern", "t", "--", "sh", "-c", script)
  const pids = started.stdout.split(" ", 2).map(Number)
  const deleted = project()
  await deleted.run("start", "job", "--until", "exit", "--", "sh", "-c", "exit 3")
  rmSync(deleted.directory, { recursive: true })
  const waiting = outcome(begin(["send", "dev", "go", "--until", "exit"]))
  // A record's file is written under another name first, which the next daemon does not read.
  for (const saved of ['"100"', '"exitCode":3'])
    await eventually(() =>
      expect(spawnSync("grep", ["-r", "--exclude=*.new", saved, join(home, "terminals")]).status).toBe(0),
    )
  process.kill((await status()).pid, "SIGKILL")
  expect(await waiting).toMatchObject({ stderr: expect.stringContaining("terminals were lost"), status: 125 })
  await eventually(() => expect(pids.map(isRunning)).toEqual([false, false]))

  expect((await run("list", "--all")).stdout).toMatch(/^dev +lost .*\njob +ended \(3\) /)
  expect((await run("read", "dev")).stdout).toBe(`${started.stdout}go\n${spawnSync("seq", ["100"]).stdout}`)
  expect(await run("restart", "dev")).toMatchObject({ stderr: expect.stringContaining("--env TOKEN="), status: 125 })
  const elsewhere = { cwd: "/", env: { MINE: "mine" } }
  const again = ["restart", "dev", "--env", "TOKEN=u", "--pattern", "u", "--project", directory]
  expect((await runWith(elsewhere, ...again)).stdout).toMatch(/^\d+ \d+ u mine\n$/)
  await Promise.all([run("kill", "dev"), run("kill", "job", "--project", deleted.directory)])
  expect(readdirSync(join(home, "terminals"))).toEqual(["daemon.pid"])
})

it("stops only when forced while terminals run, and is private until then", async () => {
  const { run, listed, status, home, root } = user()
  await run("start", "dev", "--no-wait", "--", "cat")
  const [[{ pid }], daemon] = [await listed(), await status()]
  expect([home, daemon.socket, daemon.log].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600, 0o600])
  const sockets = readFileSync("/proc/net/tcp", "utf8") + readFileSync("/proc/net/tcp6", "utf8")
  const inodes = readdirSync(`/proc/${daemon.pid}/fd`).map((fd) =>
    statSync(`/proc/${daemon.pid}/fd/${fd}`, { throwIfNoEntry: false }),
  )
  expect(inodes.filter((one) => one?.isSocket() && sockets.includes(` ${one.ino} `))).toEqual([])
  // Only root can become someone else. For any other user, the modes above are the proof.
  if (isRoot) {
    chmodSync(root, 0o755)
    const probe = `process.setuid(${nobody}); net.connect(process.argv[1]).on("error", (e) => console.log(e.code)).unref()`
    expect(spawnSync(process.execPath, ["-e", probe, daemon.socket], { encoding: "utf8" }).stdout).toBe("EACCES\n")
  }

  expect(await run("daemon", "stop")).toMatchObject({ stderr: expect.stringContaining("running: dev"), status: 125 })
  expect(isRunning(pid)).toBe(true)
  expect(await run("daemon", "stop", "--force")).toEqual({ stdout: "", stderr: "", status: 0 })
  expect(isRunning(pid)).toBe(false)
  await eventually(() => expect(isRunning(daemon.pid)).toBe(false))
  expect(await listed()).toMatchObject([{ name: "dev", state: "ended", signal: "SIGTERM" }])
})

it("stays for an ended terminal, and leaves once its last is forgotten", async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const lifetime = new Lifetime(60_000)
  const life = Effect.runFork(lifetime.run)
  const [terminal, call] = [Effect.runSync(Scope.make()), new EventEmitter()]
  const isOverAfter = async (seconds: number) =>
    (await vi.advanceTimersByTimeAsync(seconds * 1_000)) && life.unsafePoll() !== null
  expect(await isOverAfter(59)).toBe(false)
  Effect.runSync(Scope.extend(lifetime.hold, terminal))
  expect(await isOverAfter(600)).toBe(false)
  Effect.runSync(Scope.close(terminal, Exit.void))
  expect(await isOverAfter(59)).toBe(false)
  lifetime.onConnection(call)
  expect(await isOverAfter(2)).toBe(false)
  call.emit("close")
  expect(await isOverAfter(0)).toBe(true)
})

it("goes by itself, socket and all, when it has had no terminal", async () => {
  const { run, home } = user()
  expect(await run("daemon", "run", "--linger", "0.1")).toMatchObject({
    stderr: expect.stringContaining("no terminals"),
    status: 0,
  })
  expect(readdirSync(home, { recursive: true })).toEqual(["terminals"])
})

it("makes its files again if they are removed, and leaves only when the directory that the user named is gone", async () => {
  const { run, listed, status, home } = user()
  await run("start", "dev", "--no-wait", "--", "cat")
  const pids = [(await listed())[0].pid, (await status()).pid]
  // The records go in one step, since removing a directory fails if the daemon puts a file back in it meanwhile.
  renameSync(join(home, "terminals"), `${home}-terminals`)
  for (const file of ["daemon.log", "daemon.sock"]) rmSync(join(home, file))
  await eventually(() => expect(readdirSync(home).sort()).toEqual(["daemon.log", "daemon.sock", "terminals"]))
  expect(await run("send", "dev", "still")).toEqual({ stdout: "still\nstill\n", stderr: "", status: 0 })
  expect([(await status()).pid, statSync(join(home, "daemon.sock")).mode & 0o777]).toEqual([pids[1], 0o600])
  renameSync(home, `${home}-gone`)
  await eventually(() => expect(pids.map(isRunning)).toEqual([false, false]))
  expect(existsSync(home)).toBe(false)
})

/** Stopped in `epoll`, Node next runs its timers. Stopped anywhere else, it may first take a request. */
const stopWhileAsleep = (node) =>
  eventually(async () => {
    if (node.exitCode !== null) return
    const read = (file: string) => readFileSync(`/proc/${node.pid}/${file}`, "utf8")
    node.kill("SIGSTOP")
    await eventually(() => expect(read("stat")).toMatch(/\) [TZ] /))
    const isInEpoll = (process.arch === "arm64" ? /^22 / : /^(232|281) /).test(read("syscall"))
    if (!isInEpoll) node.kill("SIGCONT")
    expect(isInEpoll).toBe(true)
  })

it("starts a new daemon for a request in the queue of one that is leaving, past an empty lock, or is killed", async () => {
  const { begin, home, directory, status } = user()
  const leaving = begin(["daemon", "run", "--linger", "2"])
  const said = text(leaving.stderr)
  await once(leaving.stdout, "data")
  onTestFinished(() => void leaving.kill("SIGCONT"))
  await stopWhileAsleep(leaving)
  const due = Date.now() + 2_000
  writeFileSync(join(home, "start-first.lock"), "")
  const owner = await connect({ home, project: directory, command: ptyardLine })
  const spawned = owner.spawn({ command: "cat" })
  await eventually(() => expect(Date.now()).toBeGreaterThan(due))
  leaving.kill("SIGCONT")
  expect([(await (await spawned).info()).status, await said]).toEqual([
    "running",
    expect.stringContaining("no terminals"),
  ])

  const { pid } = await status()
  process.kill(pid, "SIGSTOP")
  const listing = owner.list()
  const sockets = () => readFileSync("/proc/net/unix", "utf8").split(join(home, "daemon.sock")).length - 1
  await eventually(() => expect(sockets()).toBeGreaterThan(1)).finally(() => process.kill(pid, "SIGKILL"))
  expect(await listing).toMatchObject([{ status: "lost" }])
})

it("keeps all of a long output, and says so in its log, where it can make no directory for records", async () => {
  const { run, home } = user()
  mkdirSync(home)
  writeFileSync(join(home, "terminals"), "")
  expect((await run("start", "long", "--until", "exit", "--", "seq", "300000")).stdout).toMatch(/^1\n2\n/)
  expect(readFileSync(join(home, "daemon.log"), "utf8")).toContain("no terminal will have a record")
})

it("says why it cannot start, and where its log is", async () => {
  const { run, home } = user()
  mkdirSync(home)
  writeFileSync(join(home, "daemon.sock"), "")
  expect(await run("start", "dev")).toEqual({
    stdout: "",
    stderr: `ptyard: The daemon could not start: Cannot listen on ${home}/daemon.sock: a file is there already. Its log is ${home}/daemon.log.\n`,
    status: 125,
  })
})

it("refuses a directory that someone else owns, or could write to", async () => {
  const { runWith, root } = user()
  const refusal = async (PTYARD_HOME: string) => (await runWith({ env: { PTYARD_HOME } }, "start", "dev")).stderr
  const [theirs, open] = [join(root, "theirs"), join(root, "open")]
  mkdirSync(theirs)
  if (isRoot) chownSync(theirs, nobody, nobody)
  expect(await refusal(isRoot ? theirs : "/usr/share")).toContain("belongs to another user")
  mkdirSync(join(open, "planted"), { recursive: true })
  chmodSync(open, 0o777)
  expect(await refusal(open)).toContain("can be written by other users")
  expect(await refusal(join(root, "x".repeat(100)))).toContain("too long for a socket")
})

it("keeps its terminals when its installation is deleted, and still has their pictures drawn", async () => {
  const { run, env, directory, root: own } = user()
  const installation = join(own, "installation")
  cpSync(dirname(ptyardLine[1]), installation, { recursive: true })
  symlinkSync(join(root, "node_modules"), join(installation, "node_modules"))
  spawnSync(process.execPath, [join(installation, "ptyard.js"), "start", "dev", "--", "cat"], { cwd: directory, env })
  rmSync(installation, { recursive: true })
  expect((await run("screen", "dev", "--format", "png")).stdout).toContain("PNG")
  expect(await run("send", "dev", "still")).toEqual({ stdout: "still\nstill\n", stderr: "", status: 0 })
  expect((await run("start", "sh", "--until", "input")).status).toBe(0)
  expect((await run("send", "sh", "(exit 3)")).status).toBe(3)
})

it("has a client that loads neither Effect nor the emulator", async () => {
  const entryPoints = [join(root, "apps/cli/src/bin/client.ts")]
  const { metafile } = await build({ ...bundling, entryPoints, write: false, metafile: true })
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
  expect(inputs.filter((input) => /node_modules\/(?!\.pnpm|ws\/)/.test(input))).toEqual([])
  expect(inputs).toContainEqual(expect.stringContaining("Link.ts"))
})
