// 0.1.0's examples and samples, on today's package. install.ts has compiled them against it.
import { once } from "node:events"
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { WebSocket } from "ws"
import { installed, scratch, startNode } from "./Release.js"

const { first, today } = installed()

/** Starts a sample with the test's own address or path in the place of each that the manual gives. */
const startChanged = (home: string, name: string, changes: Record<string, string>, variables = {}) => {
  let code = readFileSync(join(today.project, `${name}.js`), "utf8")
  for (const [from, to] of Object.entries(changes)) {
    expect(code).toContain(from)
    code = code.replace(from, to)
  }
  writeFileSync(join(today.project, `${name}.changed.js`), code)
  return today.startProgram(home, `${name}.changed`, variables)
}

const addCommand = (home: string, name: string, script: string) => {
  mkdirSync(join(home, "bin"), { recursive: true })
  writeFileSync(join(home, "bin", name), `#!/bin/sh\n${script}\n`)
  chmodSync(join(home, "bin", name), 0o755)
}

const printing = (pattern: RegExp) => ({ stdout: expect.stringMatching(pattern), stderr: "", status: 0 })

/** A program that needs only a `make`, and what it prints. */
const plain = {
  "README-1": /^> 6 \* 7\n42\n> \n$/,
  "embed-promises": /^> 6 \* 7\n42\n> \n$/,
  "embed-effect": /^> 6 \* 7\n42\n> \n$/,
  "agent-host": /^Tools: pty_spawn, .*\nError: .*\n42\n.*<pty_exited>\nID: repl\n.*Exit Code: 0\n/s,
  "agents-1": /^$/,
  "agents-2": /^$/,
  "agents-3": /name: 'pty_kill'.*\bbin\b/s,
  "drivers-1": /^24 80\n/,
  "library-1": /^$/,
  "library-2": /^one warning\n.*exitCode: 0.*text: 'one warning'/s,
  "library-4": /^$/,
  "testing-1": /Hello, Ada\.\n$/,
  "testing-2": /^\[ 'run', 'dev' \] \[ 'SIGINT' \] 0\n$/,
  "testing-3": /^$/,
  "workspace-1": /\bbin\b/,
}

const passesTheSuite = (name: string) => async (home: string) => {
  const { stdout } = await today.run(home, "conformance", "--driver", join(today.project, `${name}.js`))
  expect(stdout.split("\n").filter((line) => !line.startsWith("pass"))).toEqual([
    expect.stringMatching(/ 0 failed$/),
    "",
  ])
}

const loggedUrl = /http:\/\/[\d.]+:\d+(?=\D)/

const createsATerminal = async (url: string, token: string) => {
  const response = await fetch(`${url}/pty`, { method: "POST", headers: { authorization: `Bearer ${token}` } })
  expect(await response.json()).toMatchObject({ status: "running" })
}

const newToken = async (home: string) => (await today.run(home, "token", "create", "me", "--dir", "data")).stdout.trim()

const staged: Record<string, (home: string) => Promise<void>> = {
  "small-driver": passesTheSuite("small-driver"),
  "writing-a-driver-1": passesTheSuite("writing-a-driver-1"),
  "writing-a-driver-2": async (home) => {
    const config = join(today.project, "vitest.config.js")
    writeFileSync(config, 'export default { test: { include: ["writing-a-driver-2.js"] } }')
    const vitest = [join(today.project, "node_modules/vitest/vitest.mjs"), "run", "--root", today.project]
    expect(await startNode(home, [...vitest, "-t", "line editing"], { NO_COLOR: "1" }).ended).toMatchObject(
      printing(/Tests +[1-9]\d* passed/),
    )
  },
  "library-3": async (home) => {
    addCommand(home, "make", "echo built")
    expect(await today.startProgram(home, "library-3").ended).toEqual(printing(/^$/))
    expect(readFileSync(join(home, "build.cast"), "utf8")).toMatch(/^{"version":2,.*\n\[.*"o","built/)
  },
  daemon: async (home) => {
    const [url] = await today.startProgram(home, "daemon", { TOKEN: "secret" }).prints(loggedUrl)
    expect(await (await fetch(`${url}/health`)).json()).toBe("ok")
    await createsATerminal(url, "secret")
  },
  "server-1": async (home) => {
    const token = await newToken(home)
    const server = startChanged(home, "server-1", {
      "/var/lib/daemon": "data",
      "/srv/app": ".",
      "port: 4096": "port: 0",
      "HttpApiBuilder.serve().pipe(": `import { withLogAddress } from "@effect/platform/HttpServer"
        HttpApiBuilder.serve().pipe(withLogAddress,`,
    })
    await createsATerminal((await server.prints(loggedUrl))[0], token)
  },
  "web-1": async (home) => {
    const PTYARD_TOKEN = await newToken(home)
    const changes = { "http://127.0.0.1:4096": await today.serve(home, "--pty") }
    expect(await startChanged(home, "web-1", changes, { PTYARD_TOKEN }).ended).toEqual(
      printing(/Linux.*reason: 'exited', exitCode: 3/s),
    )
  },
  "workspace-bridge": async (home) => {
    const socket = new WebSocket((await today.startProgram(home, "workspace-bridge").prints(/(ws:\S+)\n/))[1])
    const events = []
    socket.on("message", (message) => events.push(JSON.parse(String(message))))
    await once(socket, "open")
    const command = { name: "sum", command: "echo $((6 * 7)); exit 3" }
    socket.send(JSON.stringify({ type: "run_command", terminalId: "sum", command }))
    while (!events.some(({ type }) => type === "terminal_exit")) await once(socket, "message")
    socket.close()
    expect(events.map(({ data }) => data).join("")).toContain("42\r\n")
    expect(events).toContainEqual({ type: "terminal_exit", terminalId: "sum", exitCode: 3 })
  },
  "supervisor-1": async (home) => {
    await today.supervise(home)
    expect(await today.startProgram(home, "supervisor-1").ended).toEqual(printing(/^\S+\n$/))
  },
  "supervisor-2": async (home) => {
    addCommand(home, "npm", "echo ready; echo > started; exec cat")
    await today.supervise(home)
    await today.startProgram(home, "supervisor-2").ended
    await expect.poll(() => readdirSync(home), { timeout: 60_000 }).toContain("started")
    expect(await today.startProgram(home, "supervisor-2").ended).toEqual(printing(/^ready\r\n/))
  },
  "supervisor-3": async (home) => {
    addCommand(home, "uptime", "echo up")
    addCommand(home, "ptyard", `exec node ${today.bin()} "$@"`)
    const changes = { '"ssh", "build-box", ': "" }
    expect(await startChanged(home, "supervisor-3", changes).ended).toEqual(printing(/^up\n$/))
  },
  "supervisor-4": async (home) => {
    addCommand(home, "uptime", "echo up")
    const options = { socket: await today.supervise(home), helper: today.bin("ptyard-helper"), checkHelper: false }
    const changes = { "HelperDriver.layer()": `HelperDriver.layer(${JSON.stringify(options)})` }
    expect(await startChanged(home, "supervisor-4", changes).ended).toEqual(printing(/^up\n$/))
  },
}

it.each(Object.entries(plain))("runs %s", async (name, output) => {
  const home = scratch()
  addCommand(home, "make", "echo one warning")
  expect(await today.startProgram(home, name).ended).toEqual(printing(output))
})

it.each(Object.entries(staged))("runs %s", (_, check) => check(scratch()))

it("leaves no example or sample out", () => {
  const own = readdirSync(new URL("0.1.0/programs", import.meta.url))
  const programs = readdirSync(first.project).filter((name) => name.endsWith(".ts") && !own.includes(name))
  expect(programs.map((name) => name.slice(0, -3)).sort()).toEqual(Object.keys({ ...plain, ...staged }).sort())
})

it("gives a driver and services of one's own the same result as 0.1.0 did", async () => {
  const then = await first.startProgram(scratch(), "replaced").ended
  expect(then).toEqual(printing(/"exitCode":3/))
  expect(await today.startProgram(scratch(), "replaced").ended).toEqual(then)
})
