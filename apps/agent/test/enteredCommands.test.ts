import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { openChat } from "./chat.js"

const openShell = async () => {
  const asked = []
  const permission = ({ session, commandLine }) => {
    if (session !== undefined) asked.push(commandLine)
    return !commandLine.includes("touch")
  }
  const chat = await openChat({}, { permission })
  await chat.ok("pty_spawn", { command: "bash", args: ["--norc"], env: { HISTFILE: "" }, name: "sh", until: "input" })
  return { ...chat, asked, write: (args) => chat.ok("pty_write", { id: "sh", until: "input", ...args }) }
}

test("what would be entered at a shell's prompt is put to the host, however it is typed", async () => {
  const { error, write, directory } = await openShell()
  const refused = (args) => error("pty_write", { id: "sh", ...args })
  expect(await refused({ lines: ["true", "touch made"] })).toContain("only the line before it")
  await refused({ text: "touch made\n" })
  await refused({ data: "true\\rtouch made\\r", until: "input" })
  await refused({ lines: ["if true; then", "touch made", "fi"] })
  await refused({ lines: ["tou\\", "ch made"] })
  await write({ text: "tou" })
  await refused({ text: "ch made", keys: ["Enter"] })
  await write({ lines: ["sleep 600"], waitMs: 200 })
  await refused({ text: "touch made\n" })
  await refused({ data: "\\x03touch made\\r" })
  expect(existsSync(join(directory, "made"))).toBe(false)
})

test("answers and a REPL's lines are not", async () => {
  const { write, asked } = await openShell()
  await write({ lines: ["read -p 'Name: ' name; cat"] })
  await write({ lines: ["touch"] })
  await write({ text: "touch\ntouch\n" })
  expect(asked).toEqual(["read -p 'Name: ' name; cat"])
})
