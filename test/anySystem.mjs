// What must hold on every system, checked on the built package with nothing but Node: `node --test test/anySystem.mjs`.
// The other tests need Linux's tools.
import assert from "node:assert/strict"
import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { createServer } from "node:net"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { test } from "node:test"
import { promisify } from "node:util"
import { open } from "ptyard"

const windows = process.platform === "win32"
const node = (code, ...args) => ({ command: process.execPath, args: ["-e", code, "--", ...args] })

const check = (name, body) =>
  test(name, { timeout: 120_000 }, async (context) => {
    const yard = await open({ size: { cols: 200, rows: 24 } })
    context.after(() => yard.close())
    await body(yard, context)
  })

const outputOf = async (yard, options) => (await (await yard.spawn(options)).wait()).text.trim()

/** A program whose child has left the terminal, and lives for as long as its connection to this test. */
const family = async (context) => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const connected = once(server, "connection").then(([socket]) => {
    context.after(() => socket.destroy())
    return { gone: new Promise((resolve) => socket.on("error", resolve).on("close", resolve).resume()) }
  })
  context.after(() => server.close())
  const child = JSON.stringify(`net.connect(${server.address().port}, "127.0.0.1").resume()`)
  const program = node(`child_process.spawn(process.execPath, ["-e", ${child}], { detached: true, stdio: "ignore" })`)
  return { program, connected }
}

check("finds a program by name, with the minimal environment, and gives its exit code", async (yard) => {
  const session = await yard.spawn({ command: "node", args: ["-e", "process.exit(7)"], environment: "minimal" })
  assert.equal((await session.exit()).exitCode, 7)
})

check("holds a dialogue in a terminal of the right size", async (yard) => {
  const ask = `readline.createInterface(process.stdin, process.stdout).question(process.stdout.columns + " name? ", (name) => {
    console.log("hello " + name); process.exit() })`
  const session = await yard.spawn(node(ask))
  assert.equal((await session.wait({ pattern: "200 name\\?" })).reason, "pattern")
  assert.match((await session.send({ text: "Zoë\n" }, { until: "exit" })).text, /hello Zoë/)
})

check("keeps arguments text, also through a script on the PATH", async (yard, context) => {
  const folder = mkdtempSync(join(tmpdir(), "ptyard test&"))
  context.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 9 }))
  const show = "console.log(JSON.stringify(process.argv.slice(1)))"
  writeFileSync(join(folder, "tool"), `#!/bin/sh\nexec node -e '${show}' -- "$@"\n`, { mode: 0o755 })
  writeFileSync(join(folder, "tool.cmd"), `@node -e "${show}" -- %*\r\n`)
  const args = ["", "a b", '"q"', '"a b"', "x\\", "a b\\", "a&b|c", "%PATH%", "^!x!", "$HOME", "é"]
  const env = { [windows ? "Path" : "PATH"]: folder + delimiter + process.env.PATH }
  for (const options of [node(show, ...args), { command: "tool", args, env }])
    assert.deepEqual(JSON.parse(await outputOf(yard, options)), args)
})

check("delivers the last line before the exit", async (yard) => {
  assert.match(await outputOf(yard, node("for (let n = 1; n <= 2000; n++) console.log(n)")), /1999\s+2000$/)
})

check("ends a detached child with a kill", async (yard, context) => {
  const { program, connected } = await family(context)
  const session = await yard.spawn(program)
  const { gone } = await connected
  await session.kill()
  await gone
})

const startHost = (code, context) => {
  const host = spawn(process.execPath, ["--input-type=module", "-e", code], { stdio: ["ignore", "ignore", "inherit"] })
  context.after(() => host.kill("SIGKILL"))
  return host
}
const spawnCall = ({ command, args }) =>
  `(await import("ptyard/node-pty")).spawn(${JSON.stringify(command)}, ${JSON.stringify(args)})`

check("ends a detached child when the host is killed", async (_, context) => {
  const { program, connected } = await family(context)
  const host = startHost(spawnCall(program), context)
  const { gone } = await connected
  host.kill("SIGKILL")
  await gone
})

check("lets the host end once its program has", async (_, context) => {
  const host = startHost(
    `${spawnCall(node("process.exit(3)"))}.onExit((end) => process.exitCode = end.exitCode)`,
    context,
  )
  assert.deepEqual(await once(host, "exit"), [3, null])
})

test("keeps a named terminal from one command to the next", { timeout: 120_000 }, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "ptyard-"))
  const bin = join(createRequire(import.meta.url).resolve("ptyard/package.json"), "../dist/bin/ptyard.js")
  const env = { ...process.env, PTYARD_HOME: folder }
  const ptyard = async (...args) => (await promisify(execFile)(process.execPath, [bin, ...args], { env })).stdout
  context.after(async () => {
    await ptyard("daemon", "stop", "--force")
    rmSync(folder, { recursive: true, force: true, maxRetries: 9 })
  })
  await ptyard("start", "repl", "--pattern", "^>", "--", process.execPath)
  assert.match(await ptyard("send", "repl", "--pattern", "^42", "6 * 7"), /^42$/m)
  assert.match(await ptyard("screen", "repl"), /^42$/m)
})
