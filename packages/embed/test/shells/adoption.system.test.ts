// Statuses in a shell that was started inside another, on this machine or behind a relay.
import { fileURLToPath } from "node:url"
import * as Effect from "effect/Effect"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { sshd } from "../../../driver-supervisor/test/rig/sshd.js"
import { openYard } from "../rig.js"
import { exited, exitWith, shells, start } from "./rig.js"

const relayTo = (shell: Array<string>) => `script -qec '${shell.join(" ")}' /dev/null`

const histories = {
  ".bashrc": "PROMPT_COMMAND='history -a'",
  ".zshrc": "HISTFILE=~/.zsh_history SAVEHIST=99; setopt inc_append_history",
}

describe.each(Object.entries(shells))("an inner %s", (name, shell) => {
  const status = name.startsWith("fish") ? "$status" : "$?"

  it("is adopted for the first line, unseen, and keeps its last status", async () => {
    const sh = await start(["bash", "--norc"], histories)
    expect(await sh.enter(shell().join(" "))).toMatchObject({ command: { outcome: "running", cause: "innerShell" } })
    expect(await sh.send({ text: `${exitWith(5)}\n` })).toMatchObject({ command: { outcome: "unknown" } })
    await sh.send({ text: "touch " })
    expect(await sh.enter(`echo was ${status}`)).toMatchObject({ ...exited(0), cleared: "touch " })
    expect((await sh.commandOutput("last")).text).toBe("was 5\n")
    expect(await sh.enter("cd /nowhere", "touch never")).toMatchObject({ linesSent: 1, heldBack: { why: "failed" } })
    if (!/dash|busybox/.test(name)) await sh.enter("history")
    const { command, failedUnseen } = await sh.enter("exit 3")
    expect([command.exitCode, failedUnseen]).toEqual([3, undefined])
    expect(await sh.run("cat .*history .local/share/fish/*history; (exit 4)")).toMatchObject({ exitCode: 4 })
    expect(await sh.allText()).not.toMatch(/ptyard\W*=|__ptyard|stty/)
  })

  it("behind a relay gets one line at a time, until run says that it is a shell", async () => {
    const sh = await start(["bash", "--norc"], histories)
    expect(await sh.enter(relayTo(shell()))).toMatchObject({ command: { outcome: "running", cause: "notAdopted" } })
    expect(await sh.enter("cd /nowhere", "touch never")).toMatchObject({
      command: { outcome: "unknown", cause: "notAdopted" },
      heldBack: { why: "unknownStatus" },
    })
    expect((await sh.read()).text).not.toContain("__ptyard")
    expect(await sh.run(`echo far; ${exitWith(6)}`)).toMatchObject({ text: "far", exitCode: 6 })
    expect(await sh.enter("true", exitWith(7), "touch never")).toMatchObject({ ...exited(7), linesSent: 2 })
    expect(await sh.enter("exit 3")).toMatchObject(exited(3))
    expect(await sh.run("cat .*history; (exit 4)")).toMatchObject({ exitCode: 4 })
    expect([sh.has("never"), /__ptyard/.test(await sh.allText())]).toEqual([false, false])
  })
})

it("follows shells to any depth, through exec, and back", async () => {
  const sh = await start(["dash"])
  expect(await sh.enter("bash", `exec ${peer("zsh")}`, "dash", exitWith(2))).toMatchObject(exited(2))
  await sh.enter(relayTo(["bash"]))
  await sh.run(relayTo(["dash"]))
  expect((await sh.run(exitWith(3))).exitCode).toBe(3)
  for (const code of [4, 5, 6, 7]) expect(await sh.enter(`exit ${code}`)).toMatchObject(exited(code))
  expect(await sh.enter("echo $0")).toMatchObject({ ...exited(0), text: expect.stringContaining("\ndash\n") })
  expect((await sh.commands()).filter(({ outcome }) => outcome !== "exited")).toEqual([])
})

it("adopts again a shell that has lost its marks, and does not take that for success", async () => {
  const sh = await start(["dash"])
  expect(await sh.enter("PS1='new$ '; false", "touch never")).toMatchObject({
    command: { outcome: "unknown" },
    linesSent: 1,
  })
  expect(await sh.enter(exitWith(3))).toMatchObject(exited(3))
})

it("types nothing of its own to a script, whatever its prompt looks like", async () => {
  const sh = await start(["bash"], { ask: "read -ep 'me@here:~$ ' word; echo \"<$word>\"" })
  expect((await sh.enter("bash ask")).command.cause).toBeUndefined()
  await expect(sh.run("true")).rejects.toMatchObject({ heldBack: { why: "running" } })
  expect(await sh.enter("hello")).toMatchObject({ ...exited(0), text: expect.stringContaining("<hello>") })
})

it.each([
  ["bash", "ask() { read -ep 'pick> ' word; echo \"<$word>\"; }"],
  ["fish 3", 'function ask; read word; echo "<$word>"; end'],
])("types nothing of its own to a function of %s that asks", async (name, definition) => {
  const sh = await start(shells[name]())
  expect((await sh.enter(definition, "ask")).command).toMatchObject({ outcome: "running" })
  await expect(sh.run("true")).rejects.toMatchObject({ heldBack: { why: "running" } })
  expect(await sh.enter("hello")).toMatchObject({ ...exited(0), text: expect.stringContaining("<hello>") })
})

it("knows an inner shell under any prompt, and loses nothing that a background job prints meanwhile", async () => {
  const sh = await start(["bash"], { rc: "PS1='any text '" })
  expect(await sh.enter("ENV=rc dash")).toMatchObject({ command: { cause: "innerShell" } })
  await sh.send({ text: 'stty() { [ "$1" = -g ] || [ "$1" = -echo ] || echo news >/dev/tty; command stty "$@"; }\n' })
  expect(await sh.enter("false")).toMatchObject(exited(1))
  expect(await sh.allText()).toMatch(/news\n(any text )?false/)
})

it("takes an inner shell's first prompt for its main one, though it looks like that for a second line", async () => {
  const sh = await start(["bash"], { ".bashrc": String.raw`PS1='\w\n> '` })
  expect(await sh.enter("bash", "false", "touch never")).toMatchObject({ ...exited(1), linesSent: 2 })
})

it("never gives 0 for a line that an open quote swallows behind a relay", async () => {
  const sh = await start(["sh", "-c", relayTo(["bash"])])
  for (const line of ["echo it's", "false", "'"])
    expect((await sh.enter(line)).command).toMatchObject({ outcome: "unknown", isEntered: true })
  await sh.enter("echo it's")
  expect(await sh.send({ run: "true" })).toMatchObject({ heldBack: { why: "unfinished" } })
})

it("says why integration could not be set up, and run still works", async () => {
  vi.stubEnv("TMPDIR", "/nowhere")
  onTestFinished(() => void vi.unstubAllEnvs())
  const sh = await (await openYard()).spawn({
    command: "bash",
    args: ["--norc"],
    env: { HISTFILE: "" },
    shellIntegration: true,
  })
  expect((await sh.send({ lines: ["false", "true"] })).command).toMatchObject({
    text: "false",
    outcome: "unknown",
    cause: "integration",
    detail: expect.stringContaining("/nowhere"),
  })
  expect((await sh.run("false")).exitCode).toBe(1)
})

it("says so where a relay leads to no shell, and has run nothing", async () => {
  const router = 'import sys\nwhile True: print("unknown:", input("router> ")[:9])'
  const sh = await start(["bash"], { "router.py": router })
  await sh.enter(relayTo([peer("python3"), "router.py"]))
  expect(await sh.send({ run: "reboot" })).toMatchObject({ heldBack: { why: "notAdopted" }, linesSent: 0 })
  expect((await sh.enter("show")).text).toContain("unknown: show")
  expect((await sh.read()).text).not.toContain("reboot")
})

it("works over a link with 300 ms of delay", async () => {
  const sh = await start([peer("python3"), fileURLToPath(new URL("slowLink.py", import.meta.url)), "bash"])
  expect(await sh.run(`echo slow; ${exitWith(6)}`)).toMatchObject({ text: "slow", exitCode: 6 })
  expect(await sh.enter("true", "echo it's")).toMatchObject({ command: { cause: "unfinished" } })
  expect(await sh.enter("false", "touch never")).toMatchObject({ ...exited(1), linesSent: 1 })
})

it("works through ssh, also as the terminal's own program, and after the connection drops", () =>
  Effect.gen(function* () {
    const [client, ...args] = (yield* sshd).ssh()
    yield* Effect.promise(async () => {
      const own = await start([client, ...args])
      expect(await own.run(`echo far; ${exitWith(6)}`)).toMatchObject({ text: "far", exitCode: 6 })
      expect(await own.run("exit 3")).toMatchObject({ reason: "exit", exitCode: 3 })

      const sh = await start(["bash"])
      await sh.enter(`${[client, ...args].join(" ")}; true`)
      expect((await sh.run("true")).exitCode).toBe(0)
      await sh.send({ lines: ["echo begun; cat"] }, { pattern: "^begun" })
      // ssh's own keys for hanging up.
      expect(await sh.send({ data: "\\r~." }, { command: "ends" })).toMatchObject({
        command: { outcome: "unknown", cause: "shellEnded" },
        commandExit: undefined,
      })
      expect(await sh.enter(exitWith(4))).toMatchObject(exited(4))
    })
  }).pipe(Effect.scoped, Effect.runPromise))
