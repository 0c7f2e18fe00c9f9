import { expect, test } from "vitest"
import { attributesOf, bodyOf, openChat, sh } from "./chat.js"
import { eventually } from "./system.js"

const openShell = async () => {
  const chat = await openChat()
  await chat.ok("pty_spawn", { command: "bash", args: ["--norc"], env: { HISTFILE: "" }, name: "sh", until: "input" })
  return { ...chat, write: async (args) => attributesOf(await chat.ok("pty_write", { id: "sh", ...args })) }
}

test("lines wait by themselves, give each code, and stop at a failure", async () => {
  const { write } = await openShell()
  expect(await write({ lines: ["true", "false", "true"] })).toMatchObject({
    reason: "input",
    command_exit: "1",
    command_exits: "0,1",
    lines_sent: "2",
  })
})

test("a refused line is called that among the codes too", async () => {
  const { write } = await openShell()
  expect(await write({ lines: ["true", "if then fi"] })).toMatchObject({
    command_exit: "refused",
    command_exits: "0,refused",
  })
})

test("lines that stop at another program's prompt say so, and give no earlier command's code as the last", async () => {
  const { ok } = await openShell()
  const reply = await ok("pty_write", { id: "sh", lines: ["true", "read -p 'Name: ' name", "ann"] })
  expect(reply).toMatch(
    /^<pty_output [^>]*command_exit="running" command_exits="0" lines_sent="2">.*1 line was not entered/s,
  )
})

test("a command with no code says so", async () => {
  const { write } = await openShell()
  await write({ lines: ["script -qc 'bash --norc' /dev/null"] })
  expect(await write({ text: "false\n", until: "input" })).toMatchObject({ command_exit: "unknown" })
})

test("a wait that cannot succeed ends at the shell's prompt", async () => {
  const { write, ok } = await openShell()
  const failed = { reason: "input", command_exit: "127" }
  expect(await write({ text: "no-such-server\n", untilPattern: "ready" })).toMatchObject(failed)
  expect(await write({ text: "sleep 0.1\n", until: "exit" })).toMatchObject({ reason: "input", command_exit: "0" })
  await ok("pty_write", { id: "sh", text: "no-such-server\n" })
  expect(attributesOf(await ok("pty_wait", { id: "sh", untilPattern: "ready" }))).toMatchObject(failed)
})

test("untilScreen gives a watcher's result of now, and not the one that it wiped", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", sh("echo PASS; clear; echo FAIL a.test; exec cat", { name: "w" }))
  // PASS is the result of now for as long as `clear` takes to start.
  await eventually(async () => expect(await ok("pty_read", { id: "w", view: "screen" })).toContain("FAIL"))
  const reply = await ok("pty_wait", { id: "w", untilScreen: "PASS|FAIL" })
  expect([attributesOf(reply), bodyOf(reply)]).toMatchObject([{ reason: "screen", view: "screen" }, ["FAIL a.test"]])
})

test("ids replies for the first session to meet the condition", async () => {
  const { ok, error } = await openChat()
  await ok("pty_spawn", sh("echo starting; exec cat", { name: "api" }))
  await ok("pty_spawn", sh("echo ready; exec cat", { name: "web" }))
  expect(attributesOf(await ok("pty_wait", { ids: ["api", "web"], untilPattern: "ready" }))).toMatchObject({
    id: "web",
    reason: "pattern",
  })
  expect(bodyOf(await ok("pty_wait", { id: "api", until: "input" }))).toEqual(["starting"])
  expect(await error("pty_wait", { ids: ["api", "nope"] })).toContain("nope")
  expect(await error("pty_wait", { ids: [] })).toContain("id is required")
})
