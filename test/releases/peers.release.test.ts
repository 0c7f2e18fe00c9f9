// 0.1.0 and today's build, each at one end of a connection.
import { execFileSync } from "node:child_process"
import { writeFile } from "node:fs/promises"
import { join } from "node:path"
import { expect, it } from "vitest"
import { installed, scratch, startNode } from "./Release.js"

const { first, today } = installed()
const mixed = [
  { client: first, server: today },
  { client: today, server: first },
]

it.each(mixed)(
  "passes $client.name's suite on its driver and $server.name's supervisor",
  async ({ client, server }) => {
    const home = scratch()
    await server.supervise(home)
    const results = JSON.parse((await client.run(home, "conformance", "--driver", "supervisor", "--json")).stdout)
    expect(results.cases.filter(({ passed }) => !passed)).toEqual([])
    expect(results.cases.length).toBeGreaterThan(50)
  },
)

it.each(mixed)("runs a program from $client.name on $server.name's --stdio", async ({ client, server }) => {
  const driver = ["--driver", "supervisor", "--supervisor-command", `node ${server.bin()} supervisor --stdio`]
  const result = await client.run(
    scratch(),
    "run",
    ...driver,
    "--format",
    "text",
    "--",
    "sh",
    "-c",
    "stty size; exit 3",
  )
  expect(result).toEqual({ stdout: "24 80\n", stderr: "", status: 3 })
})

it.each(mixed)(
  "runs a program through $client.name's helper on $server.name's supervisor",
  async ({ client, server }) => {
    const home = scratch()
    const options = { socket: await server.supervise(home), helper: client.bin("ptyard-helper"), checkHelper: false }
    const program = `const { open } = await import("${client.packageFolder}/dist/lib/embed/index.js")
    const { HelperDriver } = await import("${client.packageFolder}/dist/lib/driver-supervisor/index.js")
    const yard = await open({ driver: HelperDriver.layer(${JSON.stringify(options)}) })
    const session = await yard.spawn({ command: "sh", args: ["-c", "read name; echo hi $name; exit 3"] })
    const { text, info } = await session.send({ text: "Zoë\\n" }, { until: "exit" })
    console.log(text, info.exitCode)
    await yard.close()`
    expect(await startNode(home, ["--input-type=module", "-e", program]).ended).toEqual({
      stdout: "Zoë\nhi Zoë 3\n",
      stderr: "",
      status: 0,
    })
  },
)

const handovers = [first, today].flatMap((starter) =>
  [first, today].flatMap((daemon) => [first, today].map((heir) => ({ starter, daemon, heir }))),
)

it.each(handovers)(
  "hands a durable shell from $starter.name to $heir.name, on $daemon.name's supervisor",
  async ({ starter, daemon, heir }) => {
    const home = scratch()
    execFileSync("mkfifo", [join(home, "go")])
    await writeFile(join(home, ".bashrc"), "PS1='> '")
    await daemon.supervise(home)
    expect(await starter.startProgram(home, "durable").ended).toEqual({ stdout: "", stderr: "", status: 0 })
    await writeFile(join(home, "go"), "\n")
    const { stdout, stderr } = await heir.startProgram(home, "durable").ended
    expect(stderr).toBe("")
    expect(JSON.parse(stdout)).toEqual({
      lines: ["before", "meanwhile", "kept 20 90"],
      commandExit: 5,
      restarted: "pattern",
      sessions: [
        { id: "dev", title: "Café", description: "the shop", status: "killed" },
        { id: "done", status: "exited", exitCode: 4 },
      ],
    })
  },
)

it.each(mixed)("serves $client.name's HTTP client from $server.name, as 0.1.0 served its own", async (pair) => {
  const outcome = async ({ client, server }) => {
    const home = scratch()
    const TOKEN = (await server.run(home, "token", "create", "me", "--dir", "data")).stdout.trim()
    return client.startProgram(home, "client", { TOKEN, URL: await server.serve(home, "--pty") }).ended
  }
  const then = await outcome({ client: first, server: first })
  expect(then).toMatchObject({ stdout: expect.stringContaining("size 20 90"), status: 0 })
  expect(await outcome(pair)).toEqual(then)
})
