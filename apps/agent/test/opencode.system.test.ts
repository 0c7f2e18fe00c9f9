import { execFileSync } from "node:child_process"
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { writeFile } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { tools } from "@ptyard/agent"
import { beforeAll, describe, expect, test } from "vitest"
import { attributesOf, bodyOf, sh } from "./chat.js"
import { startOpencode } from "./opencodeHost.js"
import { eventually, isAlive, temporaryDirectory } from "./system.js"

const bash = { "*": "allow", "'touch' *": "deny", "mkdir *": "deny", "basename *": "ask" }
const settings = {
  permission: { bash, external_directory: "ask" },
  agent: {
    reader: { mode: "primary", permission: { bash: "deny" } },
    listed: { mode: "primary", permission: { bash: { "*": "deny", "seq *": "allow", "'expr' *": "allow" } } },
  },
}

const family = sh("setsid sleep 600 & echo pids $$ $!; wait", { name: "job", untilPattern: "pids \\d+ \\d+" })
const pidsIn = (reply: string) => /pids (\d+) (\d+)/.exec(reply)!.slice(1).map(Number)

describe.each([1, 2] as const)("in opencode %i.x", (version) => {
  let opencode: Awaited<ReturnType<typeof startOpencode>>
  beforeAll(async () => {
    const directory = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-opencode-")))
    opencode = await startOpencode(version, directory, settings)
    return async () => {
      await opencode.stop()
      rmSync(directory, { recursive: true, force: true, maxRetries: 5 })
    }
  })

  test("the model is offered the six tools, and holds a dialogue in the chat's directory", async () => {
    const chat = await opencode.openChat()
    const started = await chat.call("pty_spawn", sh("pwd; read a; echo got $a", { name: "s", until: "input" }))
    expect(bodyOf(started), started).toEqual([opencode.project])
    expect(bodyOf(await chat.call("pty_write", { id: "s", text: "42\n", until: "exit" }))).toEqual(["42", "got 42"])
    expect(await chat.call("pty_read", { id: "s", pattern: "(" })).toMatch(/pattern/i)
    expect(await (await opencode.openChat()).call("pty_read", { id: "s" })).toContain("PTY session not found: s")

    const offered = opencode.model.requests.at(-1)!.tools
    for (const { name, inputSchema } of tools)
      expect(offered.find((tool) => tool.name === name)?.parameters.required ?? "missing").toEqual(inputSchema.required)
  })

  test.each([
    ["many lines", "%g", {}],
    ["many lines of context", "%g", { pattern: "0$", context: 9 }],
    ["wide characters", `%g ${"語".repeat(30)}`, {}],
  ])("a page of %s ends where next_offset says, uncut by opencode", async (_, format, search) => {
    const chat = await opencode.openChat()
    await chat.call("pty_spawn", { command: "seq", args: ["-f", format, "3000"], name: "s", until: "exit" })
    const page = await chat.call("pty_read", { id: "s", limit: 2_000, ...search })
    const next = Number(attributesOf(page).next_offset)
    expect(page.split("\n").at(-1)).toBe("</pty_output>")
    expect(Number.parseInt(bodyOf(page).at(-1)!, 10)).toBe("pattern" in search ? next * 10 + 9 : next)
  })

  test("a command that opencode's rules deny starts nothing, however the rule or the command is written", async () => {
    const chat = await opencode.openChat()
    for (const spawn of [
      { command: "mkdir", args: ["ran"] },
      { command: "touch", args: ["ran"] },
      { command: "/bin/mkdir", args: ["ran"], env: { A: "1" } },
      sh("true && mkdir ran"),
    ])
      expect(await chat.call("pty_spawn", { ...spawn, until: "exit" })).toMatch(/rule|denied/i)
    expect(await chat.call("pty_list", {})).toBe("No PTY sessions.")
    expect(existsSync(join(opencode.project, "ran"))).toBe(false)
  })

  test("where all else is denied, a rule in either form allows its command", async () => {
    const chat = await opencode.openChat()
    const run = (command: string) => chat.call("pty_spawn", { command, args: ["1"], until: "exit" }, "listed")
    expect(bodyOf(await run("seq"))).toEqual(["1"])
    expect(bodyOf(await run("expr"))).toEqual(["1"])
    expect(await run("sleep")).toMatch(/rule|denied/i)
  })

  test("a chat's own rule in the quoted form denies", async () => {
    const pattern = "'seq' *"
    const chat = await opencode.openChat(
      version === 1
        ? { permission: [{ permission: "bash", pattern, action: "deny" }] }
        : { permissions: [{ action: "shell", resource: pattern, effect: "deny" }] },
    )
    expect(await chat.call("pty_spawn", { command: "seq", args: ["1"], until: "exit" })).toMatch(/rule|denied/i)
  })

  test("the person is asked about the directory, then the command, and always is remembered", async () => {
    const chat = await opencode.openChat()
    const workdir = temporaryDirectory()
    const spawn = { command: "basename", args: ["a b"], workdir, until: "exit" }
    const reply = chat.call("pty_spawn", spawn)
    expect(await chat.answer("always")).toEqual([`${workdir}/*`])
    expect(await chat.answer("always")).toEqual(["basename 'a b'"])
    expect(bodyOf(await reply)).toEqual(["a b"])
    expect(bodyOf(await chat.call("pty_spawn", spawn))).toEqual(["a b"])
  })

  test("always allowing a command with a wildcard in it allows no other command", async () => {
    const chat = await opencode.openChat()
    for (const [word, answer] of [
      ["x *", "always"],
      ["x yz", "once"],
    ] as const) {
      const reply = chat.call("pty_spawn", { command: "basename", args: [word], until: "exit" })
      expect(await chat.answer(answer)).toEqual([`basename '${word}'`])
      expect(bodyOf(await reply)).toEqual([word])
    }
  })

  test("an agent that is denied the shell cannot type into a terminal that another started", async () => {
    const chat = await opencode.openChat()
    await chat.call("pty_spawn", { command: "cat", name: "s" })
    expect(await chat.call("pty_write", { id: "s", text: "denied\n" }, "reader")).not.toContain("Sent")
    expect(bodyOf(await chat.call("pty_write", { id: "s", text: "ok\n", until: "input" }))).toEqual(["ok", "ok"])
  })

  test("an exit notice wakes a chat that is idle", async () => {
    const chat = await opencode.openChat()
    const fifo = join(opencode.project, "fifo")
    execFileSync("mkfifo", [fifo])
    const job = sh("cat fifo; exit 3", { description: "A build", notifyOnExit: true })
    expect(await chat.call("pty_spawn", job)).toContain("Never poll with sleep and pty_read.</system_reminder>")
    const [notice] = await Promise.all([opencode.nextMessage("user", "<pty_exited>"), writeFile(fifo, "boom\n")])
    expect(notice).toMatch(/Description: A build\nExit Code: 3\n.*Last Line: boom\n/s)
  })

  test("deleting a chat ends its processes, and unloading the plugin ends the rest", async () => {
    const [deleted, kept] = [await opencode.openChat(), await opencode.openChat()]
    const ending = pidsIn(await deleted.call("pty_spawn", family))
    const staying = pidsIn(await kept.call("pty_spawn", family))
    expect(ending.map(isAlive)).toEqual([true, true])
    await deleted.delete()
    await eventually(() => expect(ending.map(isAlive)).toEqual([false, false]))
    expect(staying.map(isAlive)).toEqual([true, true])
    await opencode.unloadPlugins()
    await eventually(() => expect(staying.map(isAlive)).toEqual([false, false]))
  })
})
