import { randomBytes } from "node:crypto"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import * as ptyard from "ptyard"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { collect, linesAtExit } from "../../../../packages/embed/test/rig.js"
import { ptyardLine } from "../cli.js"
import { eventually, isRunning, user, userOfFile } from "./rig.js"

const shared = userOfFile()
const connect = (project: string, home = shared.home) => ptyard.connect({ project, home, command: ptyardLine })
const sh = (owner, script: string, more = {}) => owner.spawn({ command: "sh", args: ["-c", script], ...more })

describe.each([
  ["open()", () => ptyard.open()],
  ["connect()", () => connect(shared.project().directory)],
])("the owner from %s", (_, make) => {
  const anOwner = async () => {
    const owner = await make()
    onTestFinished(() => owner.close())
    return owner
  }

  it("holds a dialogue, and gives lines, a search, the screen and raw output", async () => {
    const owner = await anOwner()
    const session = await sh(owner, 'while printf "n? "; read n; do echo $((n * 7)); done', { name: "calc" })
    expect(await session.wait({ until: "input", timeoutMs: Infinity })).toMatchObject({ reason: "input", text: "n? " })
    expect(await session.send({ lines: ["6"] }, { pattern: /^4\d$/ })).toMatchObject({ reason: "pattern", match: "42" })
    await session.wait({ until: "input" })
    expect((await session.search({ pattern: "^4" })).matches).toMatchObject([{ number: 2, text: "42" }])
    expect((await session.screen()).text).toBe("n? 6\n42\nn?")
    expect(await session.read({ cursor: 3, maxLength: 1 })).toEqual({ text: "6", cursor: 4, dropped: 0 })
    await session.endInput()
    expect(await session.exit()).toEqual({ exitCode: 0, signal: null })
    expect(await owner.get("calc")).toBe(session)
    expect(await owner.list()).toMatchObject([{ id: "calc", status: "exited", size: { cols: 80, rows: 24 } }])
  })

  it("spawns with this process's directory and variables, and restarts with them", async () => {
    vi.stubEnv("MINE", "mine")
    const owner = await anOwner()
    const session = await sh(owner, 'echo "$PWD $MINE $ADDED"', { cwd: "docs", env: { ADDED: "one" } })
    await session.exit()
    await session.restart({ env: { ADDED: "two" } })
    expect(await linesAtExit(session)).toEqual(["one", "two"].map((added) => `${process.cwd()}/docs mine ${added}`))
    expect(await linesAtExit(await sh(owner, 'echo "[$MINE]"', { environment: "minimal" }))).toEqual(["[]"])
  })

  it("carries bytes exactly both ways, and writes in the order of the calls", async () => {
    const session = await sh(await anOwner(), "stty raw -echo; printf R; head -c 60000", { tap: true, screen: "off" })
    const output = collect(session.bytes())
    for await (const _ of session.stream()) break
    const pieces = Array.from({ length: 20 }, (_, index) => randomBytes(index % 2 === 0 ? 5_999 : 1))
    await Promise.all(pieces.map((piece) => session.write(piece)))
    expect(Buffer.concat(await output).equals(Buffer.concat([Buffer.from("R"), ...pieces]))).toBe(true)
  })

  it("streams a flood whole, and stops pacing it when the loop is left", async () => {
    const owner = await anOwner()
    const [followed, left] = [await sh(owner, "seq 30000"), await sh(owner, "seq 500000")]
    expect((await collect(followed.followLines())).map(({ text }) => Number(text))).toEqual(
      Array.from({ length: 30_000 }, (_, index) => index + 1),
    )
    for await (const _ of left.stream()) break
    expect(await left.exit()).toMatchObject({ exitCode: 0 })
  })

  it("rejects with the error classes themselves", async () => {
    const owner = await anOwner()
    const session = await owner.spawn({ command: "cat", name: "cat" })
    const fails = async (call, Class, fields = {}) => {
      const error = await call.catch((thrown) => thrown)
      expect(error).toBeInstanceOf(Class)
      expect(error).toMatchObject(fields)
    }
    await fails(owner.get("dog"), ptyard.SessionNotFoundError, { id: "dog" })
    await fails(owner.spawn({ command: "cat", name: "cat" }), ptyard.NameTakenError)
    await fails(owner.spawn({ command: "no-such" }), ptyard.SpawnError, { reason: "ProgramNotFound" })
    await fails(session.wait({ pattern: "(" }), ptyard.PatternError, { reason: "Syntax" })
    await fails(session.lines({ limt: 1 }), ptyard.InvalidArgumentError, { field: "limt" })
    await fails(collect(session.stream({ cursor: -5 })), ptyard.InvalidArgumentError, { field: "cursor" })
    await owner.close()
    await fails(owner.spawn({ command: "cat" }), ptyard.OwnerClosedError)
  })

  it("runs a shell's commands, expects, and waits for the first of several without using up the others' output", async () => {
    const owner = await anOwner()
    const shell = await owner.spawn({ command: "bash", args: ["--norc"], shellIntegration: true })
    expect(await shell.run("echo out; (exit 3)")).toMatchObject({ text: "out", exitCode: 3 })
    const both = [await sh(owner, "echo same"), await sh(owner, "echo same")]
    await Promise.all(both.map((session) => session.exit()))
    const { session } = await ptyard.waitForFirst(both)
    const other = both.find((one) => one !== session)
    expect((await other.expect(/^sa/)).text).toBe("same")
    await expect(session.expect("same")).rejects.toBeInstanceOf(ptyard.ExpectError)
  })

  it("asks a spawn's permission function, and starts nothing that it refuses", async () => {
    const owner = await anOwner()
    const asked = []
    const cause = new Error("not today")
    await owner.spawn({ command: "cat", cwd: "/", env: { A: "b" }, permission: (request) => asked.push(request) > 0 })
    expect(asked).toMatchObject([{ kind: "shell", commandLine: "A='b' 'cat'", cwd: "/" }])
    await expect(owner.spawn({ command: "cat", permission: () => false })).rejects.toMatchObject({
      reason: "CommandDenied",
    })
    await expect(owner.spawn({ command: "cat", permission: () => Promise.reject(cause) })).rejects.toMatchObject({
      message: expect.stringContaining("(not today)"),
      cause: { message: "not today" },
    })
    expect((await owner.list()).length).toBe(1)
  })

  it("aborts with the signal's reason, and loses no output by it", async () => {
    const session = await (await anOwner()).spawn({ command: "cat" })
    const controller = new AbortController()
    const { signal } = controller
    const pending = Promise.allSettled([session.wait({ signal }), collect(session.stream({ signal }))])
    await session.write("kept\n")
    controller.abort("enough")
    expect(await pending).toMatchObject([{ reason: "enough" }, { reason: "enough" }])
    expect((await session.wait({ until: "input" })).text).toBe("kept\nkept")
  })

  it("gives every event since the call, and ends its programs when it closes", async () => {
    const owner = await anOwner()
    const events = owner.events()
    const session = await owner.spawn({ command: "cat" })
    const { pid } = await session.info()
    await owner.close()
    expect([isRunning(pid), (await session.info()).status]).toEqual([false, "killed"])
    expect((await collect(events)).map(({ type }) => type)).toEqual(["created", "updated", "exited", "removed"])
  })

  it("leaves nothing of the spawns that are under way as it closes", async () => {
    const owner = await anOwner()
    await owner.spawn({ command: "cat" })
    let asking: Promise<unknown>
    await new Promise((asked) => {
      const unanswered = owner.spawn({ command: "cat", permission: () => new Promise(asked) })
      asking = unanswered.catch((error) => error)
    })
    const late = owner.spawn({ command: "cat" }).catch((error) => error)
    await owner.close()
    expect([await asking, await late]).toMatchObject([{ _tag: "OwnerClosedError" }, { _tag: "OwnerClosedError" }])
    expect(await owner.list()).toEqual([])
  })

  it("never lets an old handle touch a new session of the same name", async () => {
    const owner = await anOwner()
    const old = await owner.spawn({ command: "cat", name: "dev" })
    await old.remove()
    const fresh = await owner.spawn({ command: "cat", name: "dev" })
    await old.kill()
    await expect(old.write("x")).rejects.toThrow()
    expect((await fresh.info()).status).toBe("running")
  })
})

it("shares terminals with the commands, each with a wait position of its own, and closes only its own", async () => {
  const { run, directory, listed } = shared.project()
  await run("start", "theirs", "--until", "input", "--", "cat")
  const owner = await connect(directory)
  await owner.spawn({ command: "cat", name: "mine" })
  expect((await run("send", "theirs", "hello")).stdout).toBe("hello\nhello\n")
  expect((await (await owner.get("theirs")).wait({ until: "input" })).text).toBe("hello\nhello")
  expect((await run("send", "mine", "hi")).stdout).toBe("hi\nhi\n")
  await owner.close()
  expect(await listed()).toMatchObject([{ name: "theirs", exitCode: null }])
})

it("keeps the last 32 ended terminals of a project", async () => {
  const owner = await connect(shared.project().directory)
  for (let index = 0; index < 34; index++) await (await owner.spawn({ command: "true", name: `t${index}` })).exit()
  const names = (await owner.list()).map(({ id }) => id)
  expect([names.length, names[0]]).toEqual([32, "t2"])
})

it("reports a daemon that was killed, and one that cannot start", async () => {
  const { directory, home, status, root } = user()
  const owner = await connect(directory, home)
  const session = await owner.spawn({ command: "cat" })
  const exit = session.exit().catch((error) => error)
  process.kill((await status()).pid, "SIGKILL")
  expect(await exit).toMatchObject({ _tag: "DriverError", reason: "Disconnected" })
  await eventually(async () => expect(await owner.list()).toMatchObject([{ id: session.id, status: "lost" }]))
  await session.restart()
  expect(await session.send({ text: "again\n" })).toMatchObject({ text: "again\nagain" })

  writeFileSync(join(root, "file"), "")
  await expect(connect(directory, join(root, "file"))).rejects.toMatchObject({
    _tag: "DriverError",
    reason: "Unavailable",
  })
})
