import { execFile } from "node:child_process"
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { ptyardFile } from "../../../test/bundled.js"

const inProject = (content: unknown) => {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'ptyard it\'s "$(touch ran)" ')))
  onTestFinished(() => rmSync(project, { recursive: true }))
  mkdirSync(join(project, ".pi"))
  writeFileSync(join(project, ".pi/commands.json"), typeof content === "string" ? content : JSON.stringify(content))
  const commands = (...args: Array<string>) =>
    new Promise<{ stdout: string; stderr: string; status: number | null }>((resolve) => {
      const line = [ptyardFile(), "commands", ...args, "--cwd", project]
      const env = { ...process.env, SHELL: "/bin/sh" }
      const child = execFile(process.execPath, line, { env }, (_, stdout, stderr) =>
        resolve({ stdout, stderr, status: child.exitCode }),
      )
    })
  return { project, commands }
}

it("lists the entries as written, with warnings on stderr", async () => {
  const good = [{ name: "dev", command: "ls ${pwd}\n\x1b[2J", cwd: "~", icon: { colours: ["red", null] } }]
  const { commands } = inProject([...good, { name: "todo" }])
  const { stdout, stderr, status } = await commands("list", "--json")
  expect([JSON.parse(stdout), status]).toEqual([good, 0])
  expect(stderr).toContain('"todo"')
  expect((await commands("list")).stdout).toBe("  dev  ls ${pwd}⏎ [2J  (in ~)\n")
})

it("exits 1 for a broken file, and says where", async () => {
  const stderr = expect.stringContaining("line 2, column 1")
  expect(await inProject("[\noops]").commands("list", "--json")).toMatchObject({ stdout: "[]\n", stderr, status: 1 })
})

it("runs a command in a terminal, in its directory, and exits with its status", async () => {
  const { commands, project } = inProject([
    { name: "a", command: "test -t 1 && echo ${pwd} && pwd; exit 7", cwd: ".pi" },
  ])
  expect(await commands("run", "a")).toMatchObject({ stdout: `${project}\r\n${project}/.pi\r\n`, status: 7 })
  expect(readdirSync(join(project, ".pi"))).toEqual(["commands.json"])
})

it.each([
  ["up", /outside/],
  ["nope", /No command is named "nope".*has: "up"/],
])("exits 125 when it cannot start %s", async (name, cause) => {
  const { commands } = inProject([{ name: "up", command: "echo ran", cwd: ".." }])
  expect(await commands("run", name)).toMatchObject({ stdout: "", stderr: expect.stringMatching(cause), status: 125 })
})
