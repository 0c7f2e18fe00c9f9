import { expect, it } from "vitest"
import { Passage } from "../../src/named/attach/Passage.js"
import { ptyardLine } from "../cli.js"
import { personIn, plainModes } from "./person.js"
import { eventually, userOfFile } from "./rig.js"

const user = userOfFile()

const noisy = String.raw`\033[?1049h\033[?1000h\033[?1006h\033[?2004h\033[?1h\033[?25l\033[>1u\033[3;9r\033[31m`
const fullScreen = ["--", "sh", "-c", `stty raw -echo; printf '${noisy}drawn'; exec cat -v`]

it.each([
  ["the detach key", (person) => person.terminal.type({ keys: ["Ctrl+\\"] }), 0],
  ["SIGTERM", (person) => person.signalClient("SIGTERM"), 143],
  ["the terminal being killed", (_, { run }) => run("kill", "app"), 143],
])("puts the person's terminal back as it was after %s", async (_, leave, status) => {
  const project = user.project()
  await project.run("start", "app", "--until", "input", ...fullScreen)
  const person = await personIn(user, project, "attach", "app")
  await person.sees("drawn")
  expect((await person.terminal.screen()).modes.alternateScreen).toBe(true)
  await leave(person, project)
  expect(await person.after()).toEqual({ status, sameStty: true, modes: plainModes, firstRow: "before" })
})

it("passes typing on, follows the window, and lets a second person only watch", async () => {
  const project = user.project()
  await project.run(
    "start",
    "sh",
    "--until",
    "input",
    "--",
    "sh",
    "-c",
    "echo earlier; while read a; do stty size; done",
  )
  const typist = await personIn(user, project, "attach", "sh", "--detach-key", "Ctrl+]")
  const watcher = await personIn(user, project, "attach", "sh", "--read-only")
  await Promise.all([typist.sees("earlier"), watcher.sees("earlier")])
  await watcher.terminal.write("ignored\r")
  await typist.terminal.write("one\r")
  await watcher.sees("one\n24 80")
  await typist.terminal.resize({ cols: 60, rows: 20 })
  await eventually(async () => expect((await project.run("send", "sh", "two")).stdout).toContain("20 60"))
  await typist.terminal.write("last\r\x1d")
  expect((await typist.after()).status).toBe(0)
  await watcher.sees("last")
  expect((await project.run("read", "sh")).stdout).not.toContain("ignored")
})

it("refuses to show a terminal in itself by way of another, whatever the variables say", async () => {
  const project = user.project()
  const attach = (name: string) => `env -u PTYARD_TERMINAL '${ptyardLine.join("' '")}' attach ${name}`
  await project.run("start", "a", "--no-wait", "--", "sh", "-c", `echo in a; read go; ${attach("b")}; echo got $?; cat`)
  await project.run("start", "b", "--pattern", "in a", "--timeout", "60", "--", "sh", "-c", attach("a"))
  const { stdout } = await project.run("send", "a", "go", "--pattern", "^got", "--timeout", "60")
  expect(stdout).toMatch(/would show its own output for ever.*\ngot 125/)
})

it("gives a query one answer, however many are attached", async () => {
  const project = user.project()
  const script = String.raw`stty raw -echo; printf 'ready'; head -c1; printf '\033[c\033]11;?\007\033[6n asked'; exec cat -v`
  await project.run("start", "app", "--until", "input", "--", "sh", "-c", script)
  const person = await personIn(user, project, "attach", "app")
  await person.sees("ready")
  await person.terminal.write(".")
  await person.sees("asked")
  await person.terminal.write("end")
  await person.sees("end")
  const shown = (await project.run("read", "app")).stdout
  expect([/\^\[\[\?[\d;]+c/g, /rgb:/g, /\dR/g].map((answer) => shown.match(answer)?.length)).toEqual([1, 1, 1])
})

it("is held up by neither a stalled viewer nor a killed one, and redraws for the one that wakes", async () => {
  const project = user.project()
  await project.run(
    "start",
    "flood",
    "--until",
    "input",
    "--",
    "sh",
    "-c",
    "echo ready; read a; seq 600000; echo done; read b",
  )
  const [stalled, killed] = [
    await personIn(user, project, "attach", "flood"),
    await personIn(user, project, "attach", "flood"),
  ]
  await Promise.all([stalled.sees("ready"), killed.sees("ready")])
  await stalled.signalClient("SIGSTOP")
  await killed.signalClient("SIGKILL")
  expect(await project.run("send", "flood", "go", "--pattern", "^done", "--timeout", "200")).toMatchObject({
    status: 0,
  })
  await stalled.signalClient("SIGCONT")
  await stalled.sees("599999\n600000\ndone")
})

it("starts attached, below what the person had, and exits with the program's status", async () => {
  const project = user.project()
  const args = ["start", "job", "--attach", "--", "sh", "-c", "stty size; exit 3"]
  const person = await personIn(user, project, ...args)
  expect((await person.after()).status).toBe(3)
  await person.sees("before\n24 80\nstatus 3")
  expect(await project.run(...args)).toEqual({ stdout: "40 120\n", stderr: "", status: 3 })
})

it("reads a secret from the person's terminal without showing it", async () => {
  const project = user.project()
  await project.run("start", "pw", "--until", "input", "--", "sh", "-c", 'stty -echo; read p; echo "$p" | wc -c')
  const person = await personIn(user, project, "send", "pw", "--secret", "--until", "exit")
  await person.sees("Password:")
  await person.terminal.write("hunter22\x7f\r")
  expect(await person.after()).toMatchObject({ status: 0, sameStty: true })
  await person.sees("Password:\n8\n")
})

it("takes out the same queries wherever the output is split", () => {
  const output = "a\x1b[6nb\x1b]11;?\x1b\\c\x1b[31m\x1bP$qm\x1b\\d\x1b[?2026$p\x1b]0;title?\x07\x1b[>0q\x1b[?u"
  for (let at = 0; at <= output.length; at++) {
    const passage = new Passage()
    expect(passage.pass(output.slice(0, at)) + passage.pass(output.slice(at))).toBe("abc\x1b[31md\x1b]0;title?\x07")
  }
})
