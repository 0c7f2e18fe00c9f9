// The second promise, through the command and the matcher. stored/N has files of format N, as a release wrote them.
import { cpSync, mkdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { connect } from "ptyard"
import { expect, test } from "ptyard/testing/vitest"
import { ptyardLine } from "../../apps/cli/test/cli.js"
import { user } from "../../apps/cli/test/named/rig.js"
import { callerOf, ptyard } from "../../apps/server/test/rig/onLoopback.js"
import { scratch } from "../../apps/server/test/rig/scratch.js"

test("the tokens, settings and commands of format 1 open whole, and writing to them loses nothing", async () => {
  const project = scratch()
  cpSync(new URL("stored/1", import.meta.url), project, { recursive: true })
  const read = (path: string) => readFileSync(join(project, path), "utf8")
  const [tokens, records, list] = ["printed/tokens.json", "data/remote-tokens.json", ".pi/commands.json"].map(read)
  const [{ full, readOnly, revoked }, { commands }] = [JSON.parse(tokens), JSON.parse(list)]
  const data = ["--dir", join(project, "data")]

  const url = await ptyard(["serve", ...data, "--cwd", project]).prints(/listening on (http\S+)\n/)
  const page = callerOf(url).with({ origin: "https://app.example.com" })
  const statuses = [full, readOnly, revoked].map((token) => page.as(token).status("GET", "/pty"))
  expect(await Promise.all(statuses)).toEqual([200, 403, 401])
  expect((await ptyard(["token", "list", ...data]).done).stdout).toBe(read("printed/token-list.txt"))
  expect(await page.as(full).ok("GET", "/commands")).toMatchObject({ commands, warnings: [] })
  expect(await ptyard(["commands", "run", "café ☕", "--cwd", project]).done).toMatchObject({
    stdout: expect.stringContaining("it's \\ 42"),
    status: 3,
  })

  await ptyard(["token", "create", "new", ...data]).done
  const added = expect.objectContaining({ name: "new" })
  expect(JSON.parse(read("data/remote-tokens.json"))).toEqual([...JSON.parse(records), added])
  await page.as(full).ok("PUT", "/commands", { commands })
  expect(read(".pi/commands.json")).toBe(list)
})

test("the terminals' records of format 1 open whole, and a restart adds to one", async () => {
  const { home } = user()
  mkdirSync(home, { mode: 0o700 })
  cpSync(new URL("stored/records/1", import.meta.url), join(home, "terminals"), { recursive: true })
  const project = await connect({ home, project: "/", command: ptyardLine })
  expect(await project.list()).toMatchObject([
    { id: "sh", status: "lost", command: "bash", args: ["--norc"], cwd: "/", size: { cols: 120, rows: 6 } },
    { id: "job", status: "exited", exitCode: 2, args: ["-c", "echo built; exit 2"] },
  ])
  const sh = await project.get("sh")
  const lines = [
    "$ seq 8",
    ..."12345678",
    "$ printf 'café 日本\\t😀\\n'",
    "café 日本\t😀",
    "$ (exit 3)",
    "$ echo serving; cat",
    "serving",
  ]
  expect((await sh.lines()).lines.map(({ text }) => text)).toEqual(lines)
  await expect(sh.wait({ pattern: "serving" })).rejects.toThrow("sh was lost")
  await expect(sh.restart()).rejects.toMatchObject({ names: ["PS1", "HISTFILE"] })

  await sh.restart({ env: { PS1: "$ ", HISTFILE: "" }, process: {} })
  await sh.run("true")
  expect((await sh.commands()).map(({ number, outcome, exitCode }) => [number, exitCode ?? outcome])).toEqual([
    [1, 0],
    [2, 0],
    [3, 3],
    [4, "unknown"],
    [5, 0],
  ])
  expect(await sh.commandOutput(2)).toMatchObject({ text: "café 日本\t😀\n" })
})

test("a stored screen of format 1 still matches", async ({ yard }) => {
  const styled = "\\033[1;31m2 failed\\033[m in 31 ms\\n\\n\\033[4;38;5;208;48;2;1;2;3m日本\\033[0;2;7m ‹é›\\033[m"
  await expect(await yard.spawn({ command: "printf", args: [styled] })).toMatchScreen("1", {
    styles: true,
    mask: [/\d+ ms/],
  })
})
