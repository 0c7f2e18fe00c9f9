// The same calls give the same answers through every door.
import { tools } from "@ptyard/agent"
import { sessionCalls, spelledOptions } from "@ptyard/core/internal"
import { describe, expect, it } from "vitest"
import { namedCommands } from "../../apps/cli/src/named/index.js"
import { userOfFile } from "../../apps/cli/test/named/rig.js"
import { screenCondition } from "../../packages/core/src/dialogue/WaitOptions.js"
import { unspelled } from "../../packages/core/src/reply/spellings.js"
import { connectTo, doors, wholeDoors } from "./doors.js"

const user = userOfFile()
const sh = (script: string) => ["sh", "-c", script]
const bash = ["bash", "--norc"]

describe.each(Object.entries(doors))("through %s", (_, make) => {
  it("a wait ends for each of its conditions, and tells why", async () => {
    const door = await make(user)
    await door.spawn(
      "it",
      sh(String.raw`echo READY; read a; printf spin; read b; printf '\033[H\033[2J'; read c; exit 3`),
    )
    expect(await door.wait("it", { pattern: "ready", ignoreCase: true })).toMatchObject({ reason: "pattern" })
    expect(await door.wait("it", { pattern: "READY", timeoutMs: 10 })).toMatchObject({ reason: "timeout" })
    expect(await door.wait("it", { until: "idle", idleMs: 20 })).toMatchObject({ reason: "idle" })
    expect(await door.send("it", { text: "a\n" })).toMatchObject({ reason: "input", text: "a\nspin" })
    const gone = { screen: { pattern: "spin", absent: true } }
    expect(await door.wait("it", { ...gone, timeoutMs: 10 })).toMatchObject({ reason: "timeout" })
    expect(await door.send("it", { text: "b\n" }, gone)).toMatchObject({ reason: "screen", text: "" })
    expect(await door.send("it", { text: "c\n" }, { until: "exit" })).toMatchObject({ reason: "exit", exitCode: 3 })
  })

  it("a wait for a port ends when the program listens", async () => {
    const door = await make(user)
    const listen =
      "use Socket; <>; socket(S, PF_INET, SOCK_STREAM, 0); bind(S, sockaddr_in(0, INADDR_LOOPBACK)); listen(S, 1); <>"
    await door.spawn("it", ["perl", "-e", listen])
    expect(await door.wait("it", { port: "any", timeoutMs: 10 })).toMatchObject({ reason: "timeout" })
    const { reason, port } = await door.send("it", { text: "\n" }, { port: "any" })
    expect([reason, port]).toEqual(["port", expect.any(Number)])
    expect(await door.wait("it", { port })).toMatchObject({ reason: "port", port })
    await expect(door.wait("it", { port: 65_536 })).rejects.toThrow(/from 1 to 65535/)
  })

  it("a filter sees all of a long output", async () => {
    const door = await make(user)
    await door.spawn("it", ["seq", "99999"])
    expect((await door.wait("it", { filter: "^(1|54321|99999)$", maxLength: 100 })).text).toBe("1\n54321\n99999")
  })

  it("a shell's line gives its status, and a resize reaches the program", async () => {
    const door = await make(user)
    await door.spawn("it", bash)
    // Before a prompt, readline reads the size and writes it back, which undoes a resize that falls in between.
    await door.wait("it", { until: "input" })
    await door.resize("it", 50, 7)
    expect(await door.send("it", { lines: ["stty size; (exit 4)"] })).toMatchObject({
      text: expect.stringContaining("\n7 50\n"),
      commandExit: 4,
    })
  })

  it("a mistake is refused by its cause", async () => {
    const door = await make(user)
    await door.spawn("it", ["cat"])
    await expect(door.wait("it", { pattern: "(" })).rejects.toThrow(/pattern|\(/i)
    await expect(door.wait("it", { filter: "(" })).rejects.toThrow(/filter: /)
    await expect(door.wait("other")).rejects.toThrow(/other/)
    await expect(door.resize("it", 0, 5)).rejects.toThrow(/from 1 to 1000/)
  })
})

describe.each(Object.entries(doors).filter(([name]) => name !== "the tools"))("through %s", (_, make) => {
  it("no wait after a restart matches the old program's last words", async () => {
    const door = await make(user)
    await door.spawn("dev", sh("trap 'echo closing port 3000; exit' HUP TERM; echo up; read a"))
    await door.wait("dev", { until: "input" })
    await door.restart("dev")
    expect(await door.wait("dev", { pattern: "port 3000", until: "input" })).toMatchObject({
      reason: "input",
      text: "up",
    })
  })
})

describe.each(Object.entries(wholeDoors))("through %s", (_, make) => {
  it("a wait after a run does not match what that command printed", async () => {
    const door = await make(user)
    await door.spawn("sh", bash)
    expect(await (await door.get("sh")).run("echo READY; false")).toMatchObject({ text: "READY", exitCode: 1 })
    expect(await door.wait("sh", { pattern: "READY", timeoutMs: 10 })).toMatchObject({ reason: "timeout" })
  })

  it("an old handle never uses up the output of a new session of its name", async () => {
    const door = await make(user)
    await door.spawn("dev", ["cat"])
    const old = await door.get("dev")
    await old.remove()
    await door.spawn("dev", ["echo", "new"])
    const outcome = await door.first([old]).catch((error) => ({ reason: "refused", text: "", error }))
    expect(outcome).toMatchObject({ reason: expect.stringMatching(/exit|refused/), text: "" })
    expect((await door.wait("dev")).text).toBe("new")
  })

  it("a provisional wait uses up nothing until it is confirmed, and never moves a reader back", async () => {
    const door = await make(user)
    await door.spawn("it", sh("echo one; read a; echo two"))
    const session = await door.get("it")
    const first = await session.wait({ until: "input", provisional: true })
    expect((await session.wait({ until: "input", provisional: true })).text).toBe("one")
    await session.send({ text: "\n" }, { until: "exit" })
    await session.confirm(first.receipt)
    expect((await session.wait()).text).toBe("")
  })
})

// Two HTTP requests at once have no order.
describe.each(Object.entries(wholeDoors).filter(([name]) => name !== "HTTP"))("through %s", (_, make) => {
  it("input reaches the program in the order of the calls", async () => {
    const door = await make(user)
    await door.spawn("it", sh("head -n1"))
    const session = await door.get("it")
    const calls = [..."abcdef"].map((key, index) =>
      index % 2 === 0 ? session.send({ text: key }, { until: "exit" }) : session.write(key),
    )
    await session.type({ text: "\n" })
    expect((await Promise.all(calls))[0].text).toBe("abcdef\nabcdef")
  })
})

it("frees the read position of each client that closes, so that none pushes another's out", async () => {
  const { run, directory } = user.project()
  await run("start", "dev", "--pattern", "ready", "--", ...sh("echo ready; exec cat"))
  const look = async (owner) => (await (await owner.get("dev")).wait({ pattern: "ready", timeoutMs: 0 })).reason
  const staying = await connectTo(user.home, directory)
  expect(await look(staying)).toBe("pattern")
  for (let count = 0; count < 70; count++) {
    const passing = await connectTo(user.home, directory)
    expect(await look(passing)).toBe("pattern")
    await passing.close()
  }
  expect(await look(staying)).toBe("timeout")
  expect((await run("wait", "dev", "--pattern", "ready", "--timeout", "0")).status).toBe(124)
})

it("says that a name is empty", async () => {
  expect((await user.run("resize", "", "80", "24")).stderr).toContain("The name is empty")
})

it("gives the commands and the tools every option of a wait, or says why not", () => {
  const { screen: _, ...options } = sessionCalls.wait.options
  const declared = [...Object.keys(options), ...Object.keys(screenCondition).map((name) => `screen.${name}`)]
  expect([...spelledOptions.map(([option]) => option), ...Object.keys(unspelled)].sort()).toEqual(declared.sort())
  for (const [, { flag, argument }] of spelledOptions) {
    for (const command of ["start", "restart", "send", "wait"])
      expect(namedCommands[command].options).toHaveProperty([flag.name])
    for (const tool of tools.filter(({ name }) => /spawn|write|wait/.test(name)))
      expect(tool.inputSchema.properties).toHaveProperty([argument.name])
  }
})
