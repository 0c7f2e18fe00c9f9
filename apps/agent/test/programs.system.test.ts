import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { jobs } from "../../../bench/agent/jobs.js"
import { withTools } from "../../../bench/agent/withTools.js"
import { peer } from "../../../scripts/peers.js"
import { attributesOf, bodyOf, openChat } from "./chat.js"

test.each(jobs)("the job $name is done right, with no second look", async (job) => {
  const { toolbox, directory } = await openChat()
  const { right, replies } = await withTools(toolbox, job, directory)
  expect(right, replies.join("\n")).toBe(true)
})

test("in zsh, the user's prompt and aliases work, and a reply has the command's exit code", async () => {
  const { ok, directory } = await openChat()
  writeFileSync(join(directory, ".zshrc"), "PROMPT='mine> '\nalias hi='echo hello'\n")
  await ok("pty_spawn", { command: peer("zsh"), name: "z", env: { HOME: directory }, until: "input" })
  const reply = await ok("pty_write", { id: "z", text: "hi; (exit 7)\n", until: "input" })
  expect([attributesOf(reply).command_exit, ...bodyOf(reply)]).toEqual(["7", "mine> hi; (exit 7)", "hello", "mine>"])
  expect(attributesOf(await ok("pty_write", { id: "z", text: "\n", until: "input" }))).not.toHaveProperty(
    "command_exit",
  )
})

test("a long git diff comes back whole, and no pager takes over", async () => {
  const { ok, directory } = await openChat()
  const git = peer("git")
  peer("less")
  execFileSync("sh", ["-c", '"$0" init -q && touch file && "$0" add file && seq 200 >file', git], { cwd: directory })
  const reply = await ok("pty_spawn", { command: git, args: ["diff"], until: "input" })
  expect(attributesOf(reply)).toMatchObject({ reason: "exit", exit_code: "0" })
  expect(bodyOf(reply).slice(-200)).toEqual(Array.from({ length: 200 }, (_, index) => `+${index + 1}`))
})

test("code pasted into Python 3.13 is not indented twice", async () => {
  const { ok, directory } = await openChat()
  await ok("pty_spawn", { command: peer("python3.13"), name: "py", env: { HOME: directory }, until: "input" })
  const text = "def f():\n    a = 1\n\n    return a + 1\n"
  const pasted = await ok("pty_write", { id: "py", text, until: "input" })
  expect(bodyOf(pasted)).toEqual([">>> def f():", "...     a = 1", "...", "...     return a + 1", "...", ">>>"])
  expect(bodyOf(await ok("pty_write", { id: "py", text: "f()\n", until: "input" }))).toContain("2")
})

test("a password sent before its prompt is held until the terminal hides it", async () => {
  const { ok } = await openChat()
  const program = "import time,getpass;time.sleep(2);print(len(getpass.getpass()))"
  await ok("pty_spawn", { command: peer("python3"), args: ["-c", program], name: "py" })
  expect(bodyOf(await ok("pty_write", { id: "py", secret: "hunter2", until: "exit" }))).toEqual(["Password:", "7"])
  expect(await ok("pty_read", { id: "py", view: "raw" })).not.toContain("hunter2")
})
