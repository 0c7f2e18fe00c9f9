import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, readdirSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { createInterface } from "node:readline"
import { attachPty } from "@ptyard/server/client"
import { describe, expect, onTestFinished, test } from "vitest"
import manifest from "../package.json" with { type: "json" }
import { attributesOf, bodyOf, sh } from "./chat.js"
import { connect, ptyard, revisions } from "./mcpHost.js"
import { eventually, isAlive, temporaryDirectory } from "./system.js"

test.each(["node-pty", "script", "bun"])("the official client holds a dialogue on the %s driver", async (driver) => {
  const { call, client } = await connect(["--driver", driver], { runtime: driver === "bun" ? "bun" : "node" })
  await call("pty_spawn", { command: "bash", args: ["--norc"], name: "sh", until: "input" })
  const { text } = await call("pty_write", { id: "sh", text: "echo $((6 * 7)); false\n", until: "input" })
  expect(attributesOf(text)).toEqual({ id: "sh", status: "running", reason: "input", command_exit: "1" })
  expect(bodyOf(text)[1]).toBe("42")
  expect(bodyOf((await call("pty_read", { id: "sh", pattern: "^42$" })).text)).toEqual(["2| 42"])
  expect(await call("pty_read", { id: "sh", limit: 0 })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^limit must be/),
  })
  const [{ pid }] = JSON.parse((await call("pty_list")).text)
  await client.close()
  await eventually(() => expect(isAlive(pid)).toBe(false))
})

test("a picture of the screen comes as image content, after the screen's text", async () => {
  const { call, client } = await connect()
  await call("pty_spawn", sh("echo hello", { name: "sh", cols: 20, rows: 3, until: "exit" }))
  const { content } = await client.callTool({ name: "pty_read", arguments: { id: "sh", view: "image" } })
  const [text, image] = content as Array<any>
  expect([bodyOf(text.text), image.type, image.mimeType]).toEqual([["hello"], "image", "image/png"])
  const png = Buffer.from(image.data, "base64")
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 220, 80])
})

describe.each(revisions)("on revision %s", (revision) => {
  test("tools are annotated, a wait reports progress and can be cancelled, and a notice comes with a reply", async () => {
    const { call, client } = await connect([], { revision })
    expect(client.getNegotiatedProtocolVersion()).toBe(revision)
    expect(client.getServerVersion()).toMatchObject({ name: "ptyard", version: manifest.version })
    const { tools } = await client.listTools()
    expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint]))).toEqual({
      pty_spawn: false,
      pty_write: false,
      pty_wait: true,
      pty_read: true,
      pty_list: true,
      pty_kill: false,
    })
    const logged: Array<unknown> = []
    client.setNotificationHandler("notifications/message", ({ params }) => void logged.push(params.data))

    const spawned = await call("pty_spawn", sh("echo ready; read a; exit 3", { name: "job", notifyOnExit: true }))
    expect(spawned.text).toMatch(/<system_reminder>Completion signal.*pty_wait/)
    await eventually(async () => expect((await call("pty_read", { id: "job" })).text).toContain("1| ready"))
    const cancel = new AbortController()
    const waiting = call("pty_wait", { id: "job" }, { signal: cancel.signal, onprogress: () => cancel.abort("enough") })
    await expect(waiting).rejects.toThrow("enough")

    const { text, notices } = await call("pty_write", { id: "job", keys: ["Enter"], until: "exit" })
    expect(bodyOf(text)[0]).toBe("ready")
    expect(notices).toEqual([expect.stringMatching(/^<pty_exited>.*Exit Code: 3.*Last Line: ready/s)])
    expect((await call("pty_list")).notices).toEqual([])
    if (revision === "2025-11-25") await eventually(() => expect(logged).toEqual(notices))
  })

  test("the person is asked about a directory outside the project, and only a yes starts anything", async () => {
    const outside = temporaryDirectory()
    const questions: Array<string> = []
    const answers = ["decline", "cancel", "accept"] as const
    const { call } = await connect([], { revision, elicit: (message) => answers[questions.push(message) - 1]! })
    const touch = (file: string) =>
      call("pty_spawn", { command: "touch", args: [file], workdir: outside, until: "exit" })
    const replies = [await touch("declined"), await touch("cancelled"), await touch("accepted")]
    expect(replies.map((reply) => reply.isError)).toEqual([true, true, false])
    expect(readdirSync(outside)).toEqual(["accepted"])
    expect(questions).toEqual(Array(3).fill(expect.stringContaining(outside)))
  })

  test("a client that cannot be asked gets the directories of --allow-dir, and else that flag's name", async () => {
    const outside = temporaryDirectory()
    for (const folder of ["lib/src", "library"]) mkdirSync(join(outside, folder), { recursive: true })
    const { call } = await connect(["--allow-dir", join(outside, "lib")], { revision })
    const pwd = (folder: string) => call("pty_spawn", { command: "pwd", workdir: join(outside, folder), until: "exit" })
    expect(bodyOf((await pwd("lib/src")).text)).toEqual([join(outside, "lib/src")])
    expect(await pwd("library")).toEqual({ isError: true, notices: [], text: expect.stringContaining("--allow-dir") })
  })
})

test("--env, --max-sessions and --record do what they say", async () => {
  const recordings = join(temporaryDirectory(), "casts")
  const flags = ["--env", "inherit", "--max-sessions", "6", "--record", recordings]
  const { call, client } = await connect(flags, { env: { INHERITED: "from-the-host" } })
  await call("pty_spawn", sh("echo $INHERITED; seq 300000", { name: "flood", until: "exit" }))
  expect((await call("pty_spawn", { command: "no-such-cmd" })).isError).toBe(true)
  for (const name of "abcdef") expect((await call("pty_spawn", { command: "cat", name })).isError).toBe(false)
  expect((await call("pty_spawn", { command: "cat" })).text).toContain("limit reached for this Session (6)")
  await client.close()

  const files = readdirSync(recordings).sort()
  expect(files.map((file) => /^\d{8}T[\d.]+Z-(\w+)\.cast$/.exec(file)?.[1])).toEqual(["flood", ..."abcdef"])
  const [header, ...events] = readFileSync(join(recordings, files[0]!), "utf8")
    .trim()
    .split("\n")
    .map((l) => JSON.parse(l))
  expect(header).toMatchObject({ version: 2, width: 120, height: 40 })
  const lines = events
    .map((event) => event[2])
    .join("")
    .split("\r\n")
  expect([lines[0], lines.at(-2), lines.length]).toEqual(["from-the-host", "300000", 300_002])
})

test("with --web, a person types a password that the model never sees", async () => {
  const { call, client, stderr } = await connect(["--web"], { env: { XDG_STATE_HOME: temporaryDirectory() } })
  const link = await eventually(() => /http:\S+/.exec(stderr())?.[0] ?? expect.fail("No link yet"))
  const [url, token] = link.split("/#token=") as [string, string]
  expect(await (await fetch(url)).text()).toContain("<html")

  const login = sh("stty -echo; printf 'Password: '; read a; echo \"$a\" | wc -c", { name: "login", until: "input" })
  const { text: prompt } = await call("pty_spawn", login)
  expect(prompt).toMatch(/hidden_input="true".*<system_reminder>The user can type this password/s)
  expect(prompt).not.toContain(token)
  const person = attachPty({ url, token }, { ptyId: "login", onData: () => {} })
  person.send("hunter2\r")
  expect(bodyOf((await call("pty_wait", { id: "login" })).text)).toEqual(["Password: 8"])
  expect(await person.ended).toEqual({ reason: "exited", exitCode: 0 })
  await client.close()
  await expect(fetch(url)).rejects.toThrow()
})

test("a call of 20 MB gets a short error, and the sessions go on", async () => {
  const { call } = await connect()
  await call("pty_spawn", { command: "cat", name: "s" })
  const refused = await call("pty_write", { id: "s", text: "x".repeat(20_000_000) })
  expect(refused).toMatchObject({ isError: true, text: expect.stringMatching(/^One write is at most 65536.{0,99}$/) })
  expect(bodyOf((await call("pty_write", { id: "s", text: "ok\n", until: "input" })).text)).toEqual(["ok", "ok"])
})

test("stdout carries only the protocol, and the end of stdin ends a wait, the programs and the server", async () => {
  const server = spawn(...ptyard(["mcp"]))
  onTestFinished(() => void server.kill())
  const messages: Array<any> = []
  createInterface(server.stdout).on("line", (line) => messages.push(JSON.parse(line)))
  const send = (id: number, method: string, params: object) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`)
  server.stdin.write("not json\n")
  send(1, "initialize", { protocolVersion: revisions[0], capabilities: {}, clientInfo: { name: "test", version: "1" } })
  const job = sh("setsid sleep 600 & echo pids $$ $!; wait", { name: "job", untilPattern: "pids \\d+ \\d+" })
  send(2, "tools/call", { name: "pty_spawn", arguments: job })
  await eventually(() => expect(messages).toHaveLength(2))
  const pids = /pids (\d+) (\d+)/.exec(messages[1].result.content[0].text)!.slice(1).map(Number)
  send(3, "tools/call", { name: "pty_wait", arguments: { id: "job", waitMs: 600_000 } })
  server.stdin.end()
  expect(await once(server, "close")).toEqual([0, null])
  expect(pids.map(isAlive)).toEqual([false, false])
  expect(messages.map((message) => message.id)).toEqual([1, 2])
})

test.each([
  [["--cwd", "/no/such/project"], "/no/such/project"],
  [["--record", "/dev/null/casts"], "Cannot record in /dev/null/casts"],
  [["--durable", "x"], "--driver supervisor"],
  [["--port", "8080"], "--port needs --web"],
])("ptyard mcp %j fails at once, with one line", (flags, message) => {
  const { status, stdout, stderr } = spawnSync(...ptyard(["mcp", ...flags]), { encoding: "utf8" })
  expect([status, stdout]).toEqual([1, ""])
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(message)])
})

test("durable sessions outlive the server, and the next one of that name finds them", async () => {
  const socket = join(temporaryDirectory(), "supervisor.sock")
  const daemon = spawn(...ptyard(["supervisor", "--socket", socket]))
  const ended = once(daemon, "close")
  onTestFinished(async () => void (daemon.kill() && (await ended)))
  await once(daemon.stdout, "data")
  const flags = ["--driver", "supervisor", "--supervisor-socket", socket, "--durable", "shop"]

  const first = await connect(flags)
  await first.call("pty_spawn", { command: "bash", args: ["--norc"], name: "sh", until: "input" })
  await first.call("pty_write", { id: "sh", text: "kept=42\n", until: "input" })
  const [{ pid }] = JSON.parse((await first.call("pty_list")).text)
  await first.client.close()

  const { call } = await connect(flags)
  expect(JSON.parse((await call("pty_list")).text)).toMatchObject([{ id: "sh", pid, status: "running" }])
  expect((await call("pty_read", { id: "sh" })).text).toContain("kept=42")
  const { text } = await call("pty_write", { id: "sh", text: "echo $kept; false\n", until: "input" })
  expect(bodyOf(text)).toContain("42")
  expect(attributesOf(text).command_exit).toBe("1")
  await call("pty_kill", { id: "sh", cleanup: true })
  expect(isAlive(pid)).toBe(false)
})

describe.each(revisions)("a host's habits, on revision %s", (revision) => {
  test("Gemini CLI's extra key is ignored, and a new wait replaces an older one", async () => {
    const { call } = await connect([], { revision, name: "gemini-cli-mcp-client" })
    const script = "read a; echo one; read b; echo two"
    await call("pty_spawn", sh(script, { name: "s", until: "input", wait_for_previous: true }))

    // These go at once, and the first still types.
    const older = call("pty_write", { id: "s", text: "1\n", untilPattern: "two" })
    const newer = call("pty_wait", { id: "s", untilPattern: "two" })
    expect(await older).toMatchObject({ isError: true, text: expect.stringContaining("A newer call") })
    // The terminal echoes at once, so a line that is typed too early comes before the answer to the last.
    const screen = async () => (await call("pty_read", { id: "s", view: "screen" })).text
    await eventually(async () => expect(await screen()).toContain('cursor="3:1"'))
    await call("pty_write", { id: "s", text: "2\n" })
    expect(bodyOf((await newer).text)).toEqual(["1", "one", "2", "two"])
  })

  test("a server that was started in / takes its project from the client's roots, and has none without", async () => {
    const [first, second, other] = [temporaryDirectory(), temporaryDirectory(), temporaryDirectory()]
    let roots = ["/"]
    const asked: Array<string> = []
    const elicit = (message: string) => (asked.push(message) > 0 ? "accept" : "decline")
    const { call } = await connect([], { revision, startIn: "/", roots: () => roots, elicit })
    const pwd = async (workdir?: string) => (await call("pty_spawn", { command: "pwd", workdir, until: "exit" })).text
    expect(await pwd()).toMatch(/no project.*--cwd/)
    expect(bodyOf(await pwd(first))).toEqual([first])
    expect(asked.splice(0)).toEqual([expect.stringContaining(first)])

    roots = [join(first, "missing"), first, second]
    expect(bodyOf(await pwd())).toEqual([first])
    expect(bodyOf(await pwd(second))).toEqual([second])
    expect(bodyOf(await pwd(`../${basename(other)}`))).toEqual([other])
    expect(asked).toEqual([expect.stringContaining(other)])
  })
})

test("--max-wait cuts a wait short, and says to call again", async () => {
  const { call } = await connect(["--max-wait", "1"], { name: "claude-ai" })
  const { text } = await call("pty_spawn", { command: "cat", name: "s", until: "exit", waitMs: 600_000 })
  expect(text).toMatch(/reason="timeout".*call pty_wait again.*at most 1 s in this host/s)
  expect((await call("pty_wait", { id: "s", waitMs: 10 })).text).not.toContain("call pty_wait again")
})

test("an argument that is nested 100,000 deep is refused by name", async () => {
  const server = spawn(...ptyard(["mcp", "--cwd", temporaryDirectory()]), { stdio: ["pipe", "pipe", "inherit"] })
  onTestFinished(() => void server.stdin.end())
  const params = { protocolVersion: revisions[0], capabilities: {}, clientInfo: { name: "test", version: "1" } }
  const call = `{"name":"pty_spawn","arguments":{"command":"true","env":{"A":${"[".repeat(100_000) + "]".repeat(100_000)}}}}`
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`)
  server.stdin.write(`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":${call}}\n`)
  let reply: any
  for await (const line of createInterface(server.stdout)) {
    reply = JSON.parse(line)
    if (reply.id === 2) break
  }
  expect(reply.result).toEqual({
    isError: true,
    content: [{ type: "text", text: "env must be an object of strings." }],
  })
})
