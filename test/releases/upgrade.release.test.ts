// Both promises, against the real releases: they write the files and run the daemons, and today's build takes over.
import { execFileSync, spawn } from "node:child_process"
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { outcome } from "../../apps/cli/test/cli.js"
import { eventually, isRunning, user } from "../../apps/cli/test/named/rig.js"
import { callerOf, launch } from "../../apps/server/test/rig/onLoopback.js"
import { scratch } from "../../apps/server/test/rig/scratch.js"
import { root } from "../../scripts/workspace.js"
import { built, releases } from "./built.js"

const binOf = (folder: string) => join(folder, "dist/bin/ptyard.js")

/** One user, who has a release's command and today's. */
const upgrader = (version: keyof typeof releases) => {
  const { env, directory } = user()
  const commandIn =
    (folder: string) =>
    (...args: Array<string>) =>
      outcome(spawn("node", [binOf(folder), ...args], { cwd: directory, env, stdio: ["ignore", "pipe", "pipe"] }))
  return { old: commandIn(built(version)), today: commandIn(root), directory, env }
}

/** Runs a program that imports `ptyard`, with a release or the checkout installed under that name. */
const withInstalled = (folder: string, args: Array<string>, files: Record<string, string>, project = scratch()) => {
  const modules = join(project, "node_modules")
  execFileSync("rm", ["-rf", modules])
  mkdirSync(modules)
  symlinkSync(folder, join(modules, "ptyard"))
  symlinkSync(join(folder, "node_modules/vitest"), join(modules, "vitest"))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text)
  const env = { PATH: process.env.PATH, ...(folder === root && { CI: "true" }) }
  return outcome(spawn("node", args, { cwd: project, env, stdio: ["ignore", "pipe", "pipe"] }))
}

describe.each(Object.keys(releases))("after %s", (version) => {
  it("its tokens and its list of commands open whole", async () => {
    const { old, today, directory } = upgrader(version)
    const data = ["--dir", join(directory, "data")]
    const create = async (...args) => (await old("token", "create", ...args, ...data)).stdout.trim()
    const tokens = [await create("laptop"), await create("tv", "--read-only"), await create("lost")]
    await old("token", "revoke", "lost", ...data)
    writeFileSync(join(directory, "data/remote.json"), JSON.stringify({ server: { pty: true } }))
    const serve = async (folder: string) => {
      const server = launch(binOf(folder), ["serve", ...data, "--cwd", directory])
      return { ...server, caller: callerOf(await server.prints(/listening on (http\S+)\n/)) }
    }
    const commands = [{ name: "café ☕", command: `echo "it's $((6 * 7))"; exit 3` }]
    const before = await serve(built(version))
    await before.caller.as(tokens[0]).ok("PUT", "/commands", { commands })
    await before.stop()

    const { caller } = await serve(root)
    expect(await Promise.all(tokens.map((token) => caller.as(token).status("GET", "/pty")))).toEqual([200, 403, 401])
    expect(await caller.as(tokens[0]).ok("GET", "/commands")).toMatchObject({ commands })
    expect(await today("token", "list", ...data)).toEqual(await old("token", "list", ...data))
    expect(await today("commands", "run", "café ☕")).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/it's 42/),
    })
  })

  it("its recording renders", async () => {
    const { old, today, directory } = upgrader(version)
    await old("run", "--record", "old.cast", "--", "printf", "\\033[32m日本 done\\033[m\\n")
    expect(await today("render", "old.cast", "--output", "old.html")).toMatchObject({ status: 0 })
    expect(readFileSync(join(directory, "old.html"), "utf8")).toContain("done")
  })

  it("its supervisor serves today's host, and today's serves its host", async () => {
    const { old, today, directory } = upgrader(version)
    for (const [name, folder, host] of [
      ["old", built(version), today],
      ["new", root, old],
    ]) {
      const socket = join(directory, name)
      launch(binOf(folder), ["supervisor", "--socket", socket])
      await eventually(() => expect(existsSync(socket)).toBe(true))
      const through = ["--driver", "supervisor", "--supervisor-socket", socket, "--format", "text"]
      const dialogue = [
        "--expect",
        "Name",
        "--send",
        "Ann\\r",
        "--",
        "sh",
        "-c",
        "echo Name; read n; echo Hi $n; exit 4",
      ]
      expect(await host("run", ...through, ...dialogue)).toMatchObject({ status: 4, stdout: "Name\nAnn\nHi Ann\n" })
    }
  })
})

it("a screen that 0.2.0 stored matches, and a changed one does not", async () => {
  const project = scratch()
  const files = (word: string) => ({
    "screen.test.mjs": `import { expect, test } from "ptyard/testing/vitest"
      test("stored", async ({ yard }) => {
        const printf = await yard.spawn({ command: "printf", args: ["\\\\033[1;31m${word}\\\\033[m in 31 ms 日本"] })
        await expect(printf).toMatchScreen("report", { styles: true, mask: [/\\d+ ms/], timeoutMs: 2000 })
      })`,
  })
  const vitest = ["node_modules/vitest/vitest.mjs", "run"]
  expect(await withInstalled(built("0.2.0"), vitest, files("failed"), project)).toMatchObject({ status: 0 })
  expect(await withInstalled(root, vitest, files("failed"), project)).toMatchObject({ status: 0 })
  expect(await withInstalled(root, vitest, files("passed"), project)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/passed/),
  })
})

describe("with 0.2.0's daemon running", () => {
  const pidOf = async (ptyard) => JSON.parse((await ptyard("daemon", "status", "--json")).stdout).pid

  it("and no terminal, the first command takes its place", async () => {
    const { old, today } = upgrader("0.2.0")
    await old("start", "sh", "--", "sh")
    await old("kill", "sh")
    const pid = await pidOf(old)
    expect(await today("start", "sh", "--", "sh")).toMatchObject({ status: 0 })
    expect(await today("exec", "sh", "echo new")).toMatchObject({ status: 0, stdout: "new\n" })
    await eventually(() => expect(isRunning(pid)).toBe(false))
  })

  it("and a terminal, nothing ends until the user says so", async () => {
    const { old, today } = upgrader("0.2.0")
    onTestFinished(async () => void (await old("daemon", "stop", "--force")))
    await old("start", "dev", "--", "sh")
    expect(await today("start", "sh", "--", "sh")).toMatchObject({
      status: 125,
      stderr: expect.stringMatching(/daemon stop --force/),
    })
    expect((await today("daemon", "stop")).status).not.toBe(0)
    expect(await old("send", "dev", "echo $((6 * 7))")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^42$/m),
    })

    expect(await today("daemon", "stop", "--force")).toMatchObject({ status: 0 })
    expect(await today("start", "sh", "--", "sh")).toMatchObject({ status: 0 })
  })
})

it("the shell samples of 0.2.0's named terminals do what they did", async () => {
  const { today, directory } = upgrader("0.2.0")
  const dev = `node -e 'console.log("error: no cache"); console.log("ready on 3000"); setInterval(() => {}, 1e6)'`
  writeFileSync(join(directory, "package.json"), JSON.stringify({ scripts: { dev: "sh dev.sh" } }))
  writeFileSync(join(directory, "dev.sh"), dev)
  mkdirSync(join(directory, "build"))
  writeFileSync(join(directory, "build/Makefile"), "all:\n\t@echo made\n")
  for (const [line, prints] of [
    [["start", "dev", "--pattern", "ready on", "--", "npm", "run", "dev"], "ready on 3000"],
    [["start", "py", "--", "/usr/bin/python3"], ">>>"],
    [["send", "py", "6 * 7"], "42"],
    [["read", "dev", "--pattern", "error"], "error: no cache"],
    [["start", "sh"], ""],
    [["send", "sh", "--timeout", "600", "cd build", "make"], "made"],
    [["start", "ed", "--", "vim", "notes.txt"], "notes.txt"],
    [["send", "ed", "--text", "ihello", "--key", "Escape"], "hello"],
    [["screen", "ed", "--output", "ed.png"], ""],
    [["run", "--screenshot", "status.png", "--", "ls"], "ed.png"],
  ])
    expect(await today(...line), line.join(" ")).toMatchObject({ status: 0, stdout: expect.stringContaining(prints) })
})
