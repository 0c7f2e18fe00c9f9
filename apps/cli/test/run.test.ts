import { once } from "node:events"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { buffer } from "node:stream/consumers"
import { shellQuote } from "@ptyard/core"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { isRunning, openYard, scratch } from "../../../packages/embed/test/rig.js"
import { eventually } from "../../../test/eventually.js"
import { outcome, ptyard, ptyardLine, start } from "./cli.js"

const sh = (script: string) => ["--", "sh", "-c", script]

it("holds a dialogue with Node's REPL", async () => {
  const dialogue = ["--expect", "^> $", "--send", "6*7\\r", "--expect", "^42$", "--send", ".exit\\r"]
  expect(await ptyard("run", "--format", "text", ...dialogue, "--", "env", "NODE_REPL_HISTORY=", "node")).toEqual({
    stdout: expect.stringMatching(/\n> 6\*7\n42\n> \.exit\n$/),
    stderr: "",
    status: 0,
  })
})

it("prints the last screen, at the size and in the directory asked for", async () => {
  const options = ["--format", "screen", "--cols", "30", "--rows", "3", "--cwd", "/usr"]
  expect((await ptyard("run", ...options, ...sh("seq 9; stty size; pwd"))).stdout).toBe("3 30\n/usr\n")
})

it.each([
  [7, sh("exit 7"), /^$/],
  [143, sh("kill $$"), /^$/],
  [124, ["--timeout", "1", ...sh("trap 'exit 0' TERM; cat")], /time limit of 1 s/],
  [125, ["--expect", "ready", ...sh("echo oops")], /--expect 'ready' matched.*\n {2}oops\n$/],
  [125, ["--expect", "(?=a)", "--", "true"], /^ptyard: .*ook-ar.*\n$/],
  [125, ["--cols", "0", "--", "true"], /^ptyard: .*--cols.*\n$/],
  [125, ["--colour", "--", "true"], /^ptyard: .*--colour.*\n$/],
  [125, ["--cwd", "/no/such/place", "--", "true"], /^ptyard: .*\/no\/such\/place.*\n$/],
  [126, ["--", "/etc/passwd"], /^ptyard: .*\/etc\/passwd.*\n$/],
  [127, ["--", "no-such-cmd"], /^ptyard: .*no-such-cmd.*\n$/],
])("exits %i for %j", async (status, args, stderr) =>
  expect(await ptyard("run", ...args)).toMatchObject({ status, stderr: expect.stringMatching(stderr) }),
)

it("passes piped stdin on, and then end of file", async () => {
  const child = start("run", "--format", "text", ...sh("wc -c; cat; echo done"))
  child.stdin.end("one\ntwo")
  expect(await outcome(child)).toMatchObject({ stdout: "one\ntwo7\ndone\n", status: 0 })
})

it("loses no byte to a slow reader, valid UTF-8 or not", async () => {
  const child = start("run", ...sh(String.raw`head -c 8000000 /dev/zero | tr '\0' '\377'; printf END`))
  const chunks = []
  for await (const chunk of child.stdout) chunks.push(await new Promise((next) => setImmediate(next, chunk)))
  expect(Buffer.concat(chunks).equals(Buffer.concat([Buffer.alloc(8_000_000, 255), Buffer.from("END")]))).toBe(true)
})

it("ends the program quietly when its reader has had enough", async () => {
  const child = start("run", "--", "yes")
  await once(child.stdout, "data")
  child.stdout.destroy()
  expect(await Promise.all([once(child, "exit"), buffer(child.stderr)])).toEqual([[141, null], Buffer.alloc(0)])
})

describe("a nohup child", () => {
  const withChild = async (then: string) => {
    const child = start("run", ...sh(`trap '' HUP; sleep 600 >/dev/null 2>&1 & echo $!; ${then}`))
    const exited = once(child, "exit")
    const pid = Number.parseInt(String(await once(child.stdout, "data")), 10)
    onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")))
    return { child, exited, pid }
  }

  it("outlives a natural exit", async () => {
    const { exited, pid } = await withChild("exit")
    expect([await exited, isRunning(pid)]).toEqual([[0, null], true])
  })

  it.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("is gone before ptyard is, on %s", async (signal, status) => {
    const { child, exited, pid } = await withChild("cat")
    child.kill(signal)
    expect([await exited, isRunning(pid)]).toEqual([[status, null], false])
  })
})

it("goes on a signal even though nobody takes its output", async () => {
  const child = start("run", "--", "yes")
  const exited = once(child, "exit")
  await vi.waitFor(() => expect(child.stdout.readableLength).toBeGreaterThanOrEqual(16_384), { timeout: 30_000 })
  child.kill("SIGTERM")
  expect(await exited).toEqual([143, null])
})

it("relays a user's terminal: its size, keys and one answer to a query, and then restores it", async () => {
  const program = String.raw`stty -echo; stty size; printf '\033[5n'; read a; stty size; printf '%s\n' "$a" | cat -v; cat`
  const line = [...ptyardLine, "run", ...sh(program)].map(shellQuote).join(" ")
  const script = `before=$(stty -g); ${line}; echo status $?; [ "$before" = "$(stty -g)" ] && echo restored`
  const user = await (await openYard()).sh(script, { size: { cols: 50, rows: 10 } })
  expect((await user.wait({ pattern: "^10 50$" })).reason).toBe("pattern")
  await user.wait({ until: "input" })
  await user.resize({ cols: 60, rows: 12 })
  await user.wait({ until: "input" })
  expect((await user.send({ text: "typed\n" }, { pattern: "0n" })).text).toBe("12 60\n^[[0ntyped")
  await user.wait({ until: "input" })
  expect((await user.send({ keys: ["Ctrl+C"] }, { until: "exit" })).text).toBe("status 130\nrestored")
})

it("gives the program's own status if it ended in time while ptyard was stopped past the limit", async () => {
  // The program must stop its host within the limit, so that is longer than a busy machine holds either of them up.
  const seconds = 8
  const file = join(scratch(), "pid")
  const child = start("run", "--timeout", `${seconds}`, ...sh(`read host; echo $$ > ${file}; kill -STOP $host`))
  onTestFinished(() => void child.kill("SIGCONT"))
  const ended = outcome(child)
  child.stdin.write(`${child.pid}\n`)
  const [program] = await eventually(() => /^\d+\n/.exec(readFileSync(file, "utf8")) ?? expect.fail("No pid yet"))
  const late = Date.now() + (seconds + 1) * 1_000
  await eventually(() => expect([isRunning(Number(program)), Date.now() > late]).toEqual([false, true]))
  child.kill("SIGCONT")
  expect((await ended).status).toBe(0)
})
