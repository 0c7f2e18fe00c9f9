import { existsSync, mkdirSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test, vi } from "vitest"
import { attributesOf, bodyOf, openChat, sh } from "./chat.js"
import { isAlive, temporaryDirectory } from "./system.js"

test("a spawn that does not wait describes the session", async () => {
  const { ok, directory } = await openChat()
  const reply = await ok(
    "pty_spawn",
    sh("cat -", { description: "A copier", title: "two\nlines", timeoutSeconds: 600 }),
  )
  const [{ id, pid }] = JSON.parse(await ok("pty_list"))
  expect(id).toMatch(/^pty_[0-9a-f]{8}$/)
  expect(reply.split("\n")).toEqual([
    "<pty_spawned>",
    `ID: ${id}`,
    "Title: two lines",
    "Command: sh -c 'cat -'",
    `Workdir: ${directory}`,
    `PID: ${pid}`,
    "Status: running",
    "NotifyOnExit: false",
    "TimeoutSeconds: 600",
    "</pty_spawned>",
  ])
})

test("a relative workdir starts at the chat's directory, which may be below the project", async () => {
  const { ok, directory: project } = await openChat()
  const directory = join(project, "app")
  mkdirSync(join(directory, "src"), { recursive: true })
  const asked: Array<string> = []
  const permission = ({ kind }: any) => asked.push(kind) > 0
  const pwd = async (workdir?: string) =>
    bodyOf(await ok("pty_spawn", { command: "pwd", workdir, until: "exit" }, { directory, project, permission }))
  expect(await pwd()).toEqual([directory])
  expect(await pwd("src")).toEqual([join(directory, "src")])
  expect(await pwd("..")).toEqual([project])
  expect(asked).toEqual(["shell", "shell", "shell"])
})

test("the program gets the size and variables asked for, no pager, and none of the host's secrets", async () => {
  vi.stubEnv("API_KEY", "secret")
  onTestFinished(() => void vi.unstubAllEnvs())
  const { ok } = await openChat()
  const script = 'stty size; echo "$MODE $GIT_PAGER [$API_KEY]"'
  const reply = await ok("pty_spawn", sh(script, { cols: 50, env: { MODE: "dev" }, until: "exit" }))
  expect(bodyOf(reply)).toEqual(["40 50", "dev cat []"])
})

test("permission is asked for the outside directory, then for the command line with its variables", async () => {
  const { ok } = await openChat()
  const outside = temporaryDirectory()
  const asked: Array<unknown> = []
  const args = { command: "echo", args: ["a b"], env: { MODE: "dev" }, workdir: outside }
  await ok("pty_spawn", args, { permission: (request) => asked.push(request) > 0 })
  expect(asked).toMatchObject([
    { kind: "external_directory", directory: outside },
    { kind: "shell", commandLine: expect.stringMatching(/MODE.*dev.* 'echo' 'a b'$/) },
  ])
})

test("a refusal starts nothing, and what the host's permission throws comes back to the host", async () => {
  const { ok, error, call, directory } = await openChat()
  await error("pty_spawn", sh("touch ran"), { permission: () => false })
  const rejection = new Error("the user said no")
  await expect(call("pty_spawn", sh("touch ran"), { permission: () => Promise.reject(rejection) })).rejects.toBe(
    rejection,
  )
  expect(await ok("pty_list")).toBe("No PTY sessions.")
  expect(existsSync(join(directory, "ran"))).toBe(false)
})

test("a write is not asked about", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", { command: "cat", name: "cat" })
  expect(await ok("pty_write", { id: "cat", text: "€\n" }, { permission: () => false })).toBe("Sent 4 bytes to cat.")
})

test("a name is free again once its program has ended", async () => {
  const { ok, error } = await openChat()
  await ok("pty_spawn", { command: "cat", name: "dev" })
  expect(await error("pty_spawn", { command: "cat", name: "dev" })).toContain("pty_kill")
  expect(await ok("pty_kill", { id: "dev" })).toBe("Killed dev.")
  expect(bodyOf(await ok("pty_spawn", sh("echo again", { name: "dev", until: "exit" })))).toEqual(["again"])
})

test("an owner has 5 sessions and all owners 25, and a kill makes room", async () => {
  const { ok, error } = await openChat()
  const cat = (name: string) => ({ command: "cat", name })
  const fill = (owner: string) => Promise.all([..."abcde"].map((name) => ok("pty_spawn", cat(name), { owner })))
  await fill("chat")
  expect(await error("pty_spawn", cat("f"))).toMatch(/^PTY session limit reached for this Session \(5\)/)
  for (const owner of ["1", "2", "3", "4"]) await fill(owner)
  expect(await error("pty_spawn", cat("f"), { owner: "5" })).toMatch(/^PTY Location session limit reached \(25\)/)
  await ok("pty_kill", { id: "a" })
  await ok("pty_spawn", cat("f"), { owner: "5" })
})

test("a kill ends the program's children and keeps its output, until a cleanup", async () => {
  const { ok, error } = await openChat()
  const script = "setsid sleep 600 & echo child $!; wait"
  const started = await ok("pty_spawn", sh(script, { name: "job", untilPattern: "child \\d+" }))
  const child = Number(/child (\d+)/.exec(started)![1])
  expect(isAlive(child)).toBe(true)
  await ok("pty_kill", { id: "job" })
  expect(isAlive(child)).toBe(false)
  const read = await ok("pty_read", { id: "job" })
  expect(attributesOf(read).status).toBe("killed")
  expect(bodyOf(read)[0]).toBe(`1| child ${child}`)
  expect(await ok("pty_kill", { id: "job" })).toBe("job had already ended.")
  expect(await ok("pty_kill", { id: "job", cleanup: true })).toBe("Removed job.")
  await error("pty_read", { id: "job" })
})

test("a program is killed at its time limit, and the reply says so", async () => {
  const { ok } = await openChat()
  const reply = await ok("pty_spawn", { command: "cat", timeoutSeconds: 1, until: "exit" })
  expect(attributesOf(reply)).toMatchObject({ status: "killed", reason: "exit", timed_out: "true" })
})

test("the list is indented JSON", async () => {
  const { ok, directory } = await openChat()
  await ok("pty_spawn", sh("exit 3", { name: "job", title: "Job", until: "exit" }))
  const reply = await ok("pty_list", {})
  expect(reply).toMatch(/^\[\n {2}\{\n {4}"id": "job",/)
  expect(JSON.parse(reply)).toMatchObject([{ title: "Job", status: "exited", exitCode: 3, workdir: directory }])
})
