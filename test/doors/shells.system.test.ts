// Who gets a line, whose result comes back, and what 0 means: through the commands and through the tools.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { attributesOf, bodyOf, openChat } from "../../apps/agent/test/chat.js"
import { eventually, userOfFile } from "../../apps/cli/test/named/rig.js"
import { peer } from "../../scripts/peers.js"

const user = userOfFile()
const rc = String.raw`PS1='\[\e[32m\]\W\[\e[m\] \$ '; HISTFILE=`
writeFileSync(join(user.root, ".bashrc"), rc)

/** A relay with a terminal of its own, as ssh and `docker exec` are. */
const relay = "script -qec 'bash -i' /dev/null"

/** Each call gives the status as the commands count it, the output, and our notes. */
const commands = async (...program: Array<string>) => {
  const { run, directory } = user.project()
  await run("start", "it", "--until", "input", "--env", "PAGER=less", "--", ...program)
  const call = async (...args: Array<string>) => {
    const { status, stdout, stderr } = await run(...args)
    return { status, output: stdout, notes: stderr }
  }
  return {
    directory,
    run,
    send: (...lines: Array<string>) => call("send", "it", "--", ...lines),
    sendUntil: (stopOn: string, ...lines: Array<string>) => call("send", "it", "--stop-on", stopOn, "--", ...lines),
    exec: (command: string) => call("exec", "it", command),
    type: (text: string) => call("send", "it", "--text", text),
  }
}

const tools = async (command: string, ...args: Array<string>) => {
  const { ok, directory } = await openChat()
  await ok("pty_spawn", { name: "it", command, args, env: { HOME: user.root, PAGER: "less" }, until: "input" })
  const call = async (input: object) => {
    const reply = await ok("pty_write", { id: "it", ...input })
    const { command_exit: exit = "0" } = attributesOf(reply)
    const status = { refused: 2, unknown: 123, running: 123 }[exit] ?? Number(exit)
    return { status, output: `${bodyOf(reply).join("\n")}\n`, notes: reply.split("</pty_output>")[1] }
  }
  return {
    directory,
    send: (...lines: Array<string>) => call({ lines }),
    sendUntil: (stopOn: string, ...lines: Array<string>) => call({ lines, stopOn }),
    exec: (run: string) => call({ run }),
    type: (text: string) => call({ text, until: "input" }),
  }
}

const saying = (status: number, words: RegExp) => ({ status, notes: expect.stringMatching(words) })

describe.each([
  ["the commands", commands, /ptyard exec it/],
  ["the tools", tools, /pty_write with run/],
])("through %s", (_, start, pointsToRun) => {
  it("a refused line, an open quote and a question are no success", async () => {
    const { send, exec, directory } = await start("bash")
    expect(await send('git commit -m "fix!bug"')).toMatchObject(saying(2, pointsToRun))
    expect(await exec('echo "fix!bug"')).toMatchObject({ status: 0, output: "fix!bug\n" })
    expect(await exec("if then fi")).toMatchObject(saying(2, /Mend its syntax\W*(<\/system_reminder>)?$/))
    expect(await send("echo it's")).toMatchObject(saying(2, /cancelled/))
    expect(await send("for i in 1 2; do", "touch f$i", "done")).toMatchObject({ status: 0 })
    expect(await exec("rm -i f1")).toMatchObject(saying(123, /remove regular empty file.*ANSWER/))
    expect((await send("rm f2")).notes).toMatch(/not entered.*yes or no/)
    expect(await send("y")).toMatchObject({ status: 0 })
    expect(readdirSync(directory).filter((name) => name.startsWith("f"))).toEqual(["f2"])
  })

  it("a line goes alone, and the reply gives the text that was taken away", async () => {
    const { send, type, directory } = await start("bash")
    writeFileSync(join(directory, "notes.txt"), "kept\n")
    await type("rm -f old.log ")
    expect(await send("cat notes.txt")).toMatchObject(saying(0, /taken away first: "rm -f old.log "/))
    expect(readFileSync(join(directory, "notes.txt"), "utf8")).toBe("kept\n")
  })

  it("an inner shell has statuses at once, and one behind a relay once it is known to be a shell", async () => {
    const { send, exec, directory } = await start("bash")
    expect(await send("bash")).toMatchObject({ status: 0 })
    expect(await send("cd /nowhere", "touch wrong")).toMatchObject(saying(1, /1 line was not entered/))
    expect(await send(relay)).toMatchObject(saying(123, pointsToRun))
    expect(await send("cd /nowhere", "touch wrong")).toMatchObject(saying(123, pointsToRun))
    expect(await exec("echo out; (exit 3)")).toMatchObject({ status: 3, output: "out\n" })
    expect(await send("false")).toMatchObject({ status: 1 })
    expect(existsSync(join(directory, "wrong"))).toBe(false)
  })

  it("a line is held back from a REPL's pager, and a batch stops on a pattern", async () => {
    const { send, sendUntil, directory } = await start(peer("python3"))
    peer("less")
    expect((await send("help(str)", "sum([1,2])")).notes).toMatch(/not entered: a pager.*q/)
    await send("q")
    const stopped = await sendUntil("Error", "1/0", "open('wrong', 'w')")
    expect(stopped.notes).toMatch(/Stopped on "ZeroDivisionError/)
    expect(await send("6 * 7")).toMatchObject({ status: 0, output: expect.stringContaining("\n42\n") })
    expect(readdirSync(directory).filter((name) => name !== ".git")).toEqual([])
  })

  it("two callers at once each get their own status and output", async () => {
    const { exec } = await start("bash")
    const codes = [3, 0, 5, 0]
    expect(await Promise.all(codes.map((code, index) => exec(`echo ${index}; (exit ${code})`)))).toMatchObject(
      codes.map((status, index) => ({ status, output: `${index}\n` })),
    )
  })
})

it("exec prints exactly the output, which history and read give again", async () => {
  const { run } = await commands("bash")
  expect(await run("exec", "it", String.raw`printf 'a\tb  \n\nno newline'`)).toEqual({
    stdout: "a\tb  \n\nno newline",
    stderr: "",
    status: 0,
  })
  const all = Array.from({ length: 60_000 }, (_, index) => `${index + 1}\n`).join("")
  expect((await run("exec", "it", "seq 60000; false")).stdout === all).toBe(true)
  expect(await run("exec", "it", "--cut", "seq 60000")).toMatchObject({
    stdout: expect.stringMatching(/^1\n(\d+\n){30,50}60000\n$/),
    stderr: expect.stringContaining("omitted: use ptyard read it --command 3]"),
  })
  expect((await run("history", "it")).stdout).toMatch(/^1 +0 .* printf .*\n2 +1 .* seq 60000; false\n3 +0 .*\n$/)
  expect(JSON.parse((await run("history", "it", "--json")).stdout)[1]).toMatchObject({ outcome: "exited", exitCode: 1 })
  expect((await run("read", "it", "--command", "1")).stdout).toBe("a\tb  \n\nno newline")
  expect((await run("read", "it", "--command", "1", "--tail", "1")).stdout).toBe("no newline\n")
  expect((await run("read", "it", "--command", "1", "--pattern", "project")).stdout).toBe("")
  expect((await run("read", "it", "--command", "1", "--pattern", "line$")).stdout).toBe("no newline\n")
  expect((await run("read", "it", "--command", "2", "--pattern", "^5999", "--tail", "1")).stdout).toBe("59999\n")
  expect((await run("read", "it", "--command", "9")).stderr).toContain("from 1 to 3")
  expect((await run("list")).stdout).toContain("[0: seq 60000]")
  expect(await run("exec", "it", "echo late", "--timeout", "0")).toEqual({
    stdout: "",
    stderr: "ptyard: it: The time was up before a line could be entered. Send it again with a longer timeout\n",
    status: 124,
  })
  expect((await run("exec", "it", String.raw`printf 'a\n\377\nb\n'`)).stderr).toMatch(/^\[some bytes .*base64\]\n$/)
})

it("names in the next reply a command that failed unseen, and counts a named condition as success", async () => {
  const { run } = await commands("bash")
  expect(await run("send", "it", "--no-wait", "(exit 4)")).toEqual({ stdout: "", stderr: "", status: 0 })
  expect(await run("send", "it", "true")).toMatchObject({
    stderr: expect.stringContaining('"(exit 4)" ended with status 4'),
    status: 0,
  })
  expect(await run("send", "it", "cat")).toMatchObject({ status: 123 })
  expect(await run("send", "it", "--key", "Ctrl+C")).toMatchObject({ status: 130 })
  expect(await run("send", "it", "--until", "input", "cat")).toMatchObject({ stderr: "", status: 0 })
  expect(await run("send", "it", "--stop-on", "b", "a", "b", "c")).toMatchObject({ status: 1 })
})

it("after a timeout, says that the command asks, or has ended", async () => {
  const { run } = await commands("bash")
  const timedOut = (words: RegExp) => ({ status: 124, stderr: expect.stringMatching(words) })
  await run("exec", "it", "read -p 'Go on? '")
  expect(await run("wait", "it", "--timeout", "0.1")).toMatchObject(timedOut(/for a line: ptyard send it LINE/))
  await run("send", "it", "y", "--no-wait")
  await eventually(async () => expect((await run("list")).stdout).toContain("[0: read"))
  expect(await run("wait", "it", "--pattern", "never", "--timeout", "0.1")).toMatchObject(
    timedOut(/command has ended, with status 0/),
  )
})

it("says that a terminal was killed during an exec, and gives no success", async () => {
  const { run } = await commands("bash")
  const running = run("exec", "it", "sleep 600")
  await eventually(async () => expect((await run("list")).stdout).toContain("[running: sleep 600]"))
  await run("kill", "it")
  const { status, stderr } = await running
  expect(status).not.toBe(0)
  expect(stderr).not.toContain("No terminal is named")
})

it("says where to see a full-screen program that exec has opened", async () => {
  const { exec } = await commands("bash")
  expect(await exec(`seq 100 | ${peer("less")}`)).toMatchObject(saying(123, /use ptyard screen it/))
})
