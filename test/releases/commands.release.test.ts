// The command of 0.1.0 beside today's: what each prints, takes and stores.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { expect, inject, it, onTestFinished } from "vitest"
import { installed, type Release, scratch } from "./Release.js"
import { argumentsOf, losses, optionsOf } from "./schemas.js"
import { expectToOpen, store } from "./stored.js"

const { first, today } = installed()
const sh = (script: string) => ["--", "sh", "-c", script]

/** Each begins with its exit status. */
const commandLines = [
  [
    0,
    "run",
    "--format",
    "text",
    "--expect",
    "^> $",
    "--send",
    "6*7\\r",
    "--expect",
    "^42$",
    "--send",
    ".exit\\r",
    "node",
  ],
  [3, "run", ...sh("printf 'a\\033[1mb\\n'; exit 3")],
  [0, "run", "--format", "screen", "--cols", "30", "--rows", "3", ...sh("seq 9; stty size; printf 'a\\rb'")],
  [0, "run", "--format", "text", "--cwd", "/usr", "--driver", "script", ...sh("pwd; echo $TERM")],
  [0, "run", "--driver", "node-pty", "--", "cat"],
  [137, "run", ...sh("kill -9 $$")],
  [124, "run", "--timeout", "1", "--", "sleep", "600"],
  [125, "run", "--expect", "never", "--", "true"],
  [125, "run", "--nonsense", "--", "true"],
  [126, "run", "--", "/etc/passwd"],
  [127, "run", "--", "no-such-program"],
  [0, "commands", "list"],
  [0, "commands", "list", "--json", "--cwd", "."],
  [4, "commands", "run", "sum", "--driver", "script"],
  [125, "commands", "run", "missing"],
  [0, "conformance", "--driver", "fake", "--only", "line editing", "--timeout", "60"],
  [0, "token", "list"],
  [1, "token", "revoke", "missing"],
  [1, "serve", "--port", "many"],
  [1, "mcp", "--env", "odd"],
  [1, "supervisor", "--keep-bytes", "-1"],
]

it.each(commandLines.map(([status, ...args]) => [args, status]))(
  "prints for %j what 0.1.0 printed, and exits %i",
  async (args, status) => {
    const home = scratch()
    mkdirSync(join(home, ".pi"))
    writeFileSync(
      join(home, ".pi/commands.json"),
      '[{ "name": "sum", "command": "echo $((6 * 7)); exit 4", "own": 1 }]',
    )
    const then = await first.run(home, ...args)
    expect(then.status).toBe(status)
    expect(await today.run(home, ...args)).toMatchObject({ stdout: then.stdout, status })
  },
)

it("has in doctor --json all that 0.1.0 had", async () => {
  const home = scratch()
  const [then, now] = await Promise.all([first, today].map((release) => release.run(home, "doctor", "--json")))
  const withoutWords = (key, value) => (/^(version|message)$/.test(key) ? typeof value : value)
  expect(losses(JSON.parse(then.stdout, withoutWords), JSON.parse(now.stdout, withoutWords))).toEqual([])
})

it("has in its OpenAPI document all that 0.1.0 had", async () => {
  const documentOf = async (release: Release) => {
    const home = scratch()
    const token = (await release.run(home, "token", "create", "me", "--dir", "data")).stdout.trim()
    const url = `${await release.serve(home, "--pty")}/openapi.json`
    const { paths, components } = await (await fetch(url, { headers: { authorization: `Bearer ${token}` } })).json()
    return { paths, components }
  }
  expect(losses(await documentOf(first), await documentOf(today))).toEqual([])
})

const connectMcp = async (release: Release, home: string) => {
  const client = new Client({ name: "test", version: "1" })
  const options = ["--cwd", home, "--allow-dir", "/usr", "--env", "fixed", "--max-sessions", "3", "--record", "casts"]
  const args = [release.bin(), "mcp", ...options]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: home, env: { HOME: home } }))
  onTestFinished(() => client.close())
  return client
}

const password = "stty -echo; printf 'Password: '; read p; stty echo; echo; echo ${#p} $WORD $PWD $(stty size); exit 2"

/** Between them, these use every argument. Each reply must match, from either release. */
const calls: Array<[string, object, RegExp]> = [
  ["pty_spawn", { command: "bash", args: ["--norc"], name: "sh", until: "input", waitMs: 60_000 }, /reason="input"/],
  ["pty_write", { id: "sh", text: "seq 20; false\n", until: "input" }, /command_exit="1".*\n19\n20\n/s],
  ["pty_write", { id: "sh", data: "echo a\\x62c", keys: ["Enter"], untilPattern: "^abc", waitMs: 60_000 }, /"pattern"/],
  ["pty_read", { id: "sh", offset: 2, limit: 2, view: "lines" }, /next_offset="4".*\| 2\n.*\| 3\n/s],
  ["pty_read", { id: "sh", pattern: "^ABC", ignoreCase: true, context: 1 }, /echo abc\n.*\| abc\n/],
  ["pty_read", { id: "sh", view: "screen" }, /view="screen".*\nabc\n/s],
  ["pty_read", { id: "sh", view: "raw" }, /2004h/],
  ["pty_wait", { id: "sh", until: "idle", untilPattern: "never", waitMs: 60_000 }, /reason="idle"/],
  [
    "pty_spawn",
    {
      command: "sh",
      args: ["-c", password],
      name: "ask",
      title: "Asking",
      description: "a password",
      workdir: "/usr",
      env: { WORD: "é" },
      cols: 90,
      rows: 20,
      timeoutSeconds: 600,
      notifyOnExit: true,
      untilPattern: "Password: $",
    },
    /hidden_input="true"/,
  ],
  [
    "pty_write",
    { id: "ask", secret: "hunter2", secretPrompt: "Password", until: "exit" },
    /exit_code="2".*\n7 é \/usr 20 90\n/s,
  ],
  ["pty_list", {}, /"id": "ask",\s*"title": "Asking"/],
  ["pty_kill", { id: "sh", cleanup: true }, /^Killed and removed sh/],
  ["pty_read", { id: "sh" }, /^error: /],
]

it.each([first, today])("answers 0.1.0's tool calls over MCP, in $name", async (release) => {
  const home = scratch()
  const client = await connectMcp(release, home)
  for (const [name, args, reply] of calls) {
    const { content, isError } = await client.callTool({ name, arguments: args })
    expect(`${isError ? "error: " : ""}${content.map(({ text }) => text).join("\n")}`).toMatch(reply)
  }
  expect(readdirSync(join(home, "casts"))).toHaveLength(2)
})

it("opens the files that 0.1.0 writes, and 0.1.0 opens today's", async () => {
  for (const [writer, reader] of [
    [first, today],
    [today, first],
  ]) {
    const home = scratch()
    await store(writer, home)
    await expectToOpen(reader, home)
  }
})

it("records as 0.1.0 did", async () => {
  const recordingOf = async (release: Release) => {
    const home = scratch()
    await release.run(home, "run", "--record", "a.cast", ...sh("printf 'é\\033[1m\\n'; seq 3000"))
    const lines = readFileSync(join(home, "a.cast"), "utf8").trimEnd().split("\n")
    const [{ timestamp, ...header }, ...events] = lines.map((line) => JSON.parse(line))
    return { header, timestamp: typeof timestamp, output: events.map(([, , text]) => text).join("") }
  }
  expect(await recordingOf(today)).toEqual(await recordingOf(first))
})

it("keeps for CI what 0.1.0 really has", async () => {
  const home = scratch()
  const kept = (name: string) => new URL(`0.1.0/${name}`, import.meta.url)
  const expectKept = (text: string, name: string) => expect(text).toMatchFileSnapshot(`0.1.0/${name}`)
  for (const name of readdirSync(kept("api")))
    await expectKept(readFileSync(join(inject("releases").source, "api", name), "utf8"), `api/${name}`)

  const { tools } = await (await connectMcp(first, home)).listTools()
  await expectKept(`${JSON.stringify(argumentsOf(tools), null, 1)}\n`, "tools.txt")
  const unused = tools.flatMap(({ name, inputSchema }) =>
    Object.keys(inputSchema.properties).filter((key) => !calls.some(([tool, args]) => tool === name && key in args)),
  )
  expect(unused).toEqual([])

  let options = ""
  for (const name of ["run", "mcp", "web", "serve", "token", "commands", "supervisor", "doctor", "conformance"])
    options += `${name} ${optionsOf((await first.run(home, name, "--help")).stdout).join(" ")}\n`
  await expectKept(options, "options.txt")
  await expectKept((await first.startProgram(home, "replaced").ended).stdout, "replaced.txt")
})
