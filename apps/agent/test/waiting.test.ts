import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { attributesOf, bodyOf, openChat, sh } from "./chat.js"
import { eventually } from "./system.js"

const numbers = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => `${from + i}`)

test("a step in a REPL is one call", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", { command: process.execPath, name: "node", untilPattern: "^> $" })
  expect(await ok("pty_write", { id: "node", text: "6 * 7\n", until: "input" })).toBe(
    '<pty_output id="node" status="running" reason="input">\n> 6 * 7\n42\n>\n</pty_output>',
  )
})

test("a wait shows what came before the write, and never what an earlier wait showed", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", sh("echo early; read a; echo got $a; read b; echo bye", { name: "s" }))
  await eventually(async () => expect(await ok("pty_read", { id: "s", view: "screen" })).toContain('cursor="2:1"'))
  expect(bodyOf(await ok("pty_write", { id: "s", text: "x\n", until: "input" }))).toEqual(["early", "x", "got x"])
  await ok("pty_write", { id: "s", keys: ["Enter"] })
  const last = await ok("pty_wait", { id: "s" })
  expect(attributesOf(last)).toEqual({ id: "s", status: "exited", reason: "exit", exit_code: "0" })
  expect(bodyOf(last)).toEqual(["", "bye"])
  expect(bodyOf(await ok("pty_wait", { id: "s" }))).toEqual([])
})

test("data is escaped, text is literal, and keys come last", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", sh("head -n1 | wc -c", { name: "s" }))
  const reply = await ok("pty_write", {
    id: "s",
    data: "\\x41",
    text: "C:\\new\\table",
    keys: ["Enter"],
    until: "exit",
  })
  expect(bodyOf(reply)).toEqual(["AC:\\new\\table", "14"])
})

test("a timeout is a reason, and the program goes on", async () => {
  const { ok } = await openChat()
  const reply = await ok("pty_spawn", { command: "cat", name: "s", untilPattern: "never", waitMs: 50 })
  expect(reply).toMatch(/^<pty_output id="s" status="running" reason="timeout" because="[\w-]+">\n<\/pty_output>/)
  expect(attributesOf(await ok("pty_wait", { id: "s", waitMs: 0 })).reason).toBe("timeout")
  expect(attributesOf(await ok("pty_wait", { id: "s", until: "idle" })).reason).toBe("idle")
})

test("a cancelled wait rejects, and its lines go to the next", async () => {
  const { ok, call } = await openChat()
  await ok("pty_spawn", sh("echo kept; cat", { name: "s" }))
  const cancel = new AbortController()
  const waiting = call("pty_wait", { id: "s" }, { signal: cancel.signal })
  await eventually(async () => expect(await ok("pty_read", { id: "s" })).toContain("kept"))
  cancel.abort(new Error("stopped"))
  await expect(waiting).rejects.toThrow("stopped")
  expect(bodyOf(await ok("pty_wait", { id: "s", until: "input" }))).toEqual(["kept"])
})

test("death by a signal is named", async () => {
  const { ok } = await openChat({ driver: "node-pty" })
  const reply = await ok("pty_spawn", sh("kill -KILL $$", { name: "s", until: "exit" }))
  expect(attributesOf(reply)).toEqual({ id: "s", status: "exited", reason: "exit", signal: "SIGKILL" })
})

test("in bash, a reply has the command's exit code, and a pattern skips the echo", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", { command: "bash", args: ["--norc"], name: "sh", until: "input" })
  const failed = await ok("pty_write", { id: "sh", text: "(exit 7)\n", until: "input" })
  expect(attributesOf(failed).command_exit).toBe("7")
  const slow = await ok("pty_write", { id: "sh", text: "sleep 0.3; echo FIN\n", untilPattern: "FIN" })
  expect(bodyOf(slow)).toContain("FIN")
})

test("a full-screen program is shown as its screen, and what it printed before is not lost", async () => {
  const { ok } = await openChat()
  const script = "echo before; printf '\\033[?1049h\\033[Htop\\033[3;5Hmenu'; read a; printf '\\033[?1049l'"
  expect(await ok("pty_spawn", sh(script, { name: "s", until: "input" }))).toBe(
    '<pty_output id="s" status="running" reason="input" view="screen" cursor="3:9">\ntop\n\n    menu\n</pty_output>',
  )
  expect(bodyOf(await ok("pty_read", { id: "s" }))).toEqual(["1| before", expect.stringContaining('view="screen"')])
  expect(bodyOf(await ok("pty_write", { id: "s", keys: ["Enter"], until: "exit" }))).toEqual(["before"])
})

test("a password prompt is marked, and the secret appears in no reply", async () => {
  const { ok } = await openChat({ passwordHint: "Ask the user." })
  const script = "stty -echo; printf 'Password: '; read p; stty echo; echo; echo ${#p}"
  const replies = [await ok("pty_spawn", sh(script, { name: "s", until: "input" })), await ok("pty_read", { id: "s" })]
  for (const reply of replies) {
    expect(attributesOf(reply).hidden_input).toBe("true")
    expect(reply).toMatch(/<\/pty_output>\n<system_reminder>Ask the user.<\/system_reminder>$/)
  }
  expect(await ok("pty_write", { id: "s", secret: "hunter2" })).toBe("Sent the secret to s.")
  const last = await ok("pty_wait", { id: "s" })
  expect(bodyOf(last).at(-1)).toBe("7")
  expect(last + (await ok("pty_read", { id: "s", view: "raw" }))).not.toMatch(/hunter2|hidden_input/)
})

test("when a secret is not sent, the reply says that the text before it was", async () => {
  const { ok, error } = await openChat()
  await ok("pty_spawn", sh("read a", { name: "s", until: "input" }))
  expect(await error("pty_write", { id: "s", text: "go\n", secret: "hunter2" })).toMatch(
    /^The input before the secret was sent, and then the program ended; pty_wait/,
  )
})

test("a line too long for a wait fills its reply, which says how to read the rest", async () => {
  const { ok } = await openChat()
  const body = bodyOf(await ok("pty_spawn", sh("printf '%09000d\\nshort' 0", { until: "exit" })))
  expect(body).toEqual([
    expect.stringMatching(/^0{7500,}…\[\d+ chars cut\]$/),
    "short",
    expect.stringContaining('view="raw"'),
  ])
  expect(body.join("\n").length).toBeLessThanOrEqual(8_000)
})

test.each([1_900, 41, 9, 1])("no wait or search gives more than a host's %i lines", async (maxReadLines) => {
  const { ok } = await openChat({ maxReadLines })
  const script = "yes | head -n 1500; echo n; yes | head -n 1499"
  const body = bodyOf(await ok("pty_spawn", sh(script, { name: "s", until: "exit" })))
  expect(body.length).toBe(Math.min(maxReadLines, 41))
  const [, from, to] = /\[lines (\d+)-(\d+) omitted/.exec(body.join("\n"))!
  expect(body.length - 1 + Number(to) - Number(from) + 1).toBe(3_000)
  const found = bodyOf(await ok("pty_read", { id: "s", pattern: "n", context: 100 }))
  expect(found).toContain("1501| n")
  expect(found.length).toBeLessThanOrEqual(maxReadLines)
})

test.each([3_000, 100_000])("%i lines come back as both ends, with an offset that reads the rest", async (count) => {
  const { ok } = await openChat()
  const reply = await ok("pty_spawn", { command: "seq", args: [`${count}`], name: "s", until: "exit" })
  expect(bodyOf(reply)).toEqual([
    ...numbers(1, 10),
    `[lines 11-${count - 30} omitted: use pty_read with offset=10 or a pattern]`,
    ...numbers(count - 29, count),
  ])
  expect(bodyOf(await ok("pty_read", { id: "s", offset: 10, limit: 1 }))).toEqual(["11| 11"])
})

test("output of exactly 8,000 characters comes back whole", async () => {
  const { ok, directory } = await openChat()
  const text = `${"1234567\n".repeat(999)}12345678`
  writeFileSync(join(directory, "text"), text)
  expect(bodyOf(await ok("pty_spawn", { command: "cat", args: ["text"], until: "exit" })).join("\n")).toBe(text)
})

test("a 20 MB line gets short replies, and other sessions go on", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", { command: "cat", name: "other" })
  const flood = "head -c 20000000 /dev/zero | tr '\\0' x; echo END"
  const body = bodyOf(await ok("pty_spawn", sh(flood, { name: "s", until: "exit", waitMs: 110_000 })))
  expect(body.join("\n").length).toBeLessThanOrEqual(8_000)
  expect(body.at(-2)).toMatch(/xEND$/)
  expect(attributesOf(await ok("pty_read", { id: "s" })).next_offset).toBeDefined()
  expect(bodyOf(await ok("pty_read", { id: "s", view: "raw" }))[0]).toContain("no longer kept")
  expect(bodyOf(await ok("pty_write", { id: "other", text: "hi\n", until: "input" }))).toEqual(["hi", "hi"])
})

test("a wait says if its match is older than the call, and since takes a file in the caller's directory", async () => {
  const { ok, error } = await openChat()
  const verdict = { id: "w", untilScreen: "PASS|FAIL" }
  await ok(
    "pty_spawn",
    sh("echo PASS; read a; touch saved; read b; echo FAIL; cat", { name: "w", untilScreen: "PASS" }),
  )
  await ok("pty_write", { id: "w", keys: ["Enter"], until: "input" })
  expect(await ok("pty_wait", verdict)).toMatch(/printed [\d.]+ m?s before this call.*since=FILE/)
  await ok("pty_write", { id: "w", keys: ["Enter"] })
  const reply = await ok("pty_wait", { id: "w", untilPattern: "PASS|FAIL", since: "saved" })
  expect(bodyOf(reply).filter(Boolean)).toEqual(["FAIL"])
  expect(await error("pty_wait", { ...verdict, since: "absent" })).toMatch(/^since takes the file.*there is no/)
})
