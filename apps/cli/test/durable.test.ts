import { spawn } from "node:child_process"
import { once } from "node:events"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { expect, onTestFinished, test } from "vitest"
import { ptyardFile } from "../../../test/bundled.js"
import { eventually, isAlive, temporaryDirectory } from "../../agent/test/system.js"

const startDaemon = async () => {
  const project = temporaryDirectory()
  const socket = join(project, "s")
  const daemon = spawn(process.execPath, [ptyardFile(), "supervisor", "--socket", socket])
  const closed = once(daemon, "close")
  onTestFinished(async () => void (daemon.kill() && (await closed)))
  await once(daemon.stdout, "data")
  return { project, socket }
}

/** The official client, on a new `ptyard mcp --durable NAME`. */
const startAgent = async (name: string, project: string, address: Array<string>) => {
  const args = [ptyardFile(), "mcp", "--cwd", project, "--driver", "supervisor", ...address, "--durable", name]
  const transport = new StdioClientTransport({ command: process.execPath, args })
  const client = new Client({ name: "test", version: "1" })
  onTestFinished(() => client.close())
  await client.connect(transport)
  const call = async (tool: string, given: object = {}) => {
    const { content } = await client.callTool({ name: tool, arguments: { ...given } })
    return content.map((part) => (part.type === "text" ? part.text : "")).join("\n")
  }
  return { call, pid: transport.pid!, close: () => client.close() }
}

test("an agent that was killed finds its REPL, and the output and status of a job that ended meanwhile", async () => {
  const { project, socket } = await startDaemon()
  const address = ["--supervisor-socket", socket]
  const first = await startAgent("shop", project, address)
  await first.call("pty_spawn", { name: "repl", command: process.execPath, untilPattern: "^> $" })
  await first.call("pty_write", { id: "repl", text: "let kept = 6 * 7\n", untilPattern: "undefined" })
  const script = "echo before; until [ -e go ]; do sleep 0.05; done; echo meanwhile; exit 3"
  await first.call("pty_spawn", { name: "job", command: "sh", args: ["-c", script], untilPattern: "before" })
  const [repl, job] = JSON.parse(await first.call("pty_list"))
  process.kill(first.pid, "SIGKILL")
  await eventually(() => expect(isAlive(first.pid)).toBe(false))
  writeFileSync(join(project, "go"), "")
  await eventually(() => expect(isAlive(job.pid)).toBe(false))

  expect(await (await startAgent("other", project, address)).call("pty_list")).toBe("No PTY sessions.")
  const { call } = await startAgent("shop", project, address)
  expect(await call("pty_wait", { id: "job" })).toContain('exit_code="3"')
  expect(await call("pty_read", { id: "job" })).toMatch(/>\n *1\| before\n *2\| meanwhile\n</)
  expect(JSON.parse(await call("pty_list"))).toMatchObject([repl, { id: "job", exitCode: 3 }])
  expect(await call("pty_write", { id: "repl", text: "kept + 1\n", untilPattern: "^43$" })).toContain(
    'reason="pattern"',
  )
  await call("pty_kill", { id: "repl", cleanup: true })
  expect(isAlive(repl.pid)).toBe(false)
})

test("a session that an agent left through a relay is there for the next, until that one cleans it up", async () => {
  const { project, socket } = await startDaemon()
  const relay = `'${process.execPath}' '${ptyardFile()}' supervisor --stdio --socket '${socket}'`
  const next = () => startAgent("shop", project, ["--supervisor-command", relay])
  const first = await next()
  await first.call("pty_spawn", { name: "cat", command: "cat" })
  const listed = await first.call("pty_list")
  await first.close()

  const second = await next()
  expect([await second.call("pty_list"), isAlive(JSON.parse(listed)[0].pid)]).toEqual([listed, true])
  await second.call("pty_kill", { id: "cat", cleanup: true })
  await second.close()
  expect(await (await next()).call("pty_list")).toBe("No PTY sessions.")
})
