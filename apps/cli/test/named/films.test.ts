import { existsSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Film } from "@ptyard/pictures"
import { connect } from "ptyard"
import { expectTerminal, withTerminals } from "ptyard/testing/matchers"
import { expect, it } from "vitest"
import { ptyardLine } from "../cli.js"
import { userOfFile } from "./rig.js"

const user = userOfFile()

const counting = ["sh", "-c", 'echo >> runs; echo "run $(wc -l < runs)"; stty -echo; read word; echo "got ${#word}"']

it("records a named terminal from its first byte, through an exit and a restart, and renders that", async () => {
  const { run, runWith, directory } = user.project()
  const start = (name: string, file: string) =>
    run("start", name, "--record", file, "--until", "input", "--", ...counting)
  expect(await start("job", "job.cast")).toMatchObject({ status: 0 })
  expect((await start("job", "job.cast")).stderr).toContain("already running")
  expect((await start("job", "other.cast")).stderr).toContain("job is running without being recorded to")
  expect((await start("twin", "job.cast")).stderr).toContain("Another terminal is being recorded to")
  expect((await start("lost", "no/such.cast")).stderr).toMatch(/Cannot record to .*Nothing was started/)
  expect((await start("lost", ".")).stderr).toContain("not a plain file")
  await runWith({ input: "hunter2" }, "send", "job", "--secret", "--until", "exit")
  await run("restart", "job", "--until", "input")
  await run("resize", "job", "40", "6")
  await run("kill", "job")

  const path = join(directory, "job.cast")
  const { events } = Film.read(readFileSync(path, "utf8"))
  expect(events.map((event) => event.output ?? JSON.stringify(event.size)).join("")).toBe(
    'run 1\r\ngot 7\r\nrun 2\r\n{"cols":40,"rows":6}',
  )
  expect(statSync(path).mode & 0o777).toBe(0o600)

  truncateSync(path, statSync(path).size - 5)
  expect(await run("render", "job.cast", "--output", "job.gif")).toEqual({
    stdout: "",
    stderr: `ptyard: job.cast is cut off in line ${events.length + 1}, so the film ends there.\n`,
    status: 0,
  })
  expect(readFileSync(join(directory, "job.gif"), "latin1").slice(0, 6)).toBe("GIF89a")
})

it("renders a file that PowerShell saved, shows progress on a terminal, and refuses what it cannot render", async () => {
  const { run, directory } = user.project()
  const cast = '\ufeff{"version":3,"term":{"cols":20,"rows":2}}\r\n[0.1,"o","Zoë"]\r\n'
  writeFileSync(join(directory, "wide.cast"), cast, "utf16le")
  await withTerminals("progress", async (yard) => {
    const [command, ...args] = [...ptyardLine, "render", "wide.cast", "--output", "wide.html"]
    const cli = await yard.spawn({ command, args, cwd: directory })
    await expectTerminal(cli).toExitWith(0)
    expect([(await cli.read()).text, (await cli.screen()).text]).toEqual([expect.stringContaining("Rendering 0%"), ""])
  })
  expect(readFileSync(join(directory, "wide.html"), "utf8")).toContain("Zoë")

  writeFileSync(join(directory, "huge.cast"), "")
  truncateSync(join(directory, "huge.cast"), 2 ** 32)
  for (const [file, output, words] of [
    ["huge.cast", "out.gif", "Cannot render huge.cast. It is over 64 MiB"],
    ["wide.html", "out.gif", "Cannot render wide.html. It is not a recording"],
    ["wide.cast", "out.mp4", "ends in .gif, .html or .png"],
  ])
    expect(await run("render", file, "--output", output)).toMatchObject({
      stderr: expect.stringContaining(words),
      status: 1,
    })
  expect(existsSync(join(directory, "out.gif"))).toBe(false)
})

it("has matchers that work on a daemon's session, whose screens a trace then shows", async () => {
  const { directory } = user.project()
  const project = await connect({ home: user.home, project: directory, command: ptyardLine })
  const frame = String.raw`\033[?2026h\r\033[Khalf`
  const script = String.raw`stty -echo; printf 'Name? '; read _; printf '${frame}'; printf '\r\033[K\033[31mwhole\033[?2026l'; read _`
  const cli = await project.spawn({ command: "sh", args: ["-c", script] })
  const body = async () => {
    await expectTerminal(cli).toHaveCursor({ column: 6 })
    const waits = [expectTerminal(cli).toShow("whole", { foreground: "red" }), expectTerminal(cli).not.toShow("Name?")]
    await Promise.all([...waits, cli.type({ keys: ["Enter"] })])
    await expectTerminal(cli).toShow("half", { timeoutMs: 0 })
  }
  const { message } = await withTerminals("daemon", body, { failuresDirectory: directory }).catch((error) => error)
  expect(message).toMatch(/^Expected the screen to show "half", but time ran out\..* The screen:\n {2}│ whole\n/)
  expect(readFileSync(/^Trace: (.*)/m.exec(message)![1], "utf8")).toContain('["Name?",')
  await project.close()
})
