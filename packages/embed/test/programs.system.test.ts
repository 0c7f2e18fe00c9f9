// Real programs, driven with no sleep and no prompt pattern.
import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { presets } from "ptyard"
import { describe, expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { linesAtExit, openYard, scratch } from "./rig.js"

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("")

describe.each(["node-pty", "script"])("on %s", (driver) => {
  const start = async (program, args = [], project = scratch()) => {
    const yard = await openYard({ ...presets.agent, driver })
    return yard.spawn({ command: peer(program), args, project, env: { HOME: project } })
  }
  const ready = async (...how) => {
    const session = await start(...how)
    expect((await session.wait({ until: "input" })).reason).toBe("input")
    return session
  }

  const changedRepository = () => {
    const folder = scratch()
    const git = (...args) => execFileSync(peer("git"), args, { cwd: folder, encoding: "utf8" })
    git("init", "-q")
    writeFileSync(join(folder, "file"), numbered(200))
    git("add", "file")
    return { folder, git, change: (edit) => writeFileSync(join(folder, "file"), edit(numbered(200))) }
  }

  it("defines and calls a function in Python", async () => {
    const python = await ready("python3")
    expect((await python.send({ text: "def f():\n  return 6 * 7\n" })).text).toMatch(/\.\.\. $/)
    expect((await python.send({ text: "\nf()\n" })).text).toMatch(/\n42\n>>> $/)
  })

  it("pastes into Python 3.13 with no second indent", async () => {
    const python = await ready("python3.13")
    await python.send({ text: "def f():\n    a = 1\n\n    return a + 1\n" })
    expect((await python.send({ text: "f()\n" })).text).toMatch(/\n2\n>>> $/)
  })

  it("stops at a pdb breakpoint", async () => {
    const pdb = await ready("python3", ["-c", "x = 41\nbreakpoint()\nprint('then', x)"])
    expect((await pdb.send({ text: "p x + 1\n" })).text).toBe("(Pdb) p x + 1\n42\n(Pdb) ")
    expect(await pdb.send({ text: "c\n" })).toMatchObject({ reason: "exit", text: "(Pdb) c\nthen 41" })
  })

  it("holds a password that is typed early until getpass hides it", async () => {
    const python = await start("python3", ["-c", "import time,getpass;time.sleep(1);print(len(getpass.getpass()))"])
    await python.type({ secret: "hunter2" })
    expect(await linesAtExit(python)).toEqual(["Password:", "7"])
  })

  it("stages one hunk of two with git add -p", async () => {
    const { folder, git, change } = changedRepository()
    change((text) => text.replace("line 1\n", "first\n").replace("line 200\n", "last\n"))
    const session = await ready("git", ["add", "-p"], folder)
    expect((await session.send({ text: "n\n" })).text).toContain("+last")
    expect((await session.send({ text: "y\n" })).reason).toBe("exit")
    expect(git("diff").match(/^\+\w+/gm)).toEqual(["+first"])
  })

  it("gets the whole of a long diff, with no pager in the way", async () => {
    const { folder, change } = changedRepository()
    change(() => "")
    expect(
      (await linesAtExit(await start("git", ["diff"], folder))).filter((line) => line.startsWith("-line")),
    ).toHaveLength(200)
  })

  it("edits and saves in vim", async () => {
    const folder = scratch()
    const vim = await ready("vim", ["notes"], folder)
    await vim.send({ keys: ["i"] })
    expect((await vim.send({ text: "one\ntwo", keys: ["Escape", "k", "A", "!", "Escape"] })).screen.text).toMatch(
      /^one!\ntwo\n~/,
    )
    expect((await vim.send({ text: ":wq\n" })).reason).toBe("exit")
    expect(readFileSync(join(folder, "notes"), "utf8")).toBe("one!\ntwo\n")
  })

  it("pages and searches in less", async () => {
    const folder = scratch()
    writeFileSync(join(folder, "file"), numbered(500))
    const less = await ready("less", ["file"], folder)
    expect((await less.send({ keys: ["PageDown"] })).screen.text).toMatch(/^line 40\n/)
    expect((await less.send({ text: "/line 300\n" })).screen.text).toMatch(/^line 300\n/)
    expect((await less.send({ keys: ["q"] })).reason).toBe("exit")
  })
})
