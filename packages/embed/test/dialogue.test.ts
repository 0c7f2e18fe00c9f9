import { existsSync } from "node:fs"
import { join } from "node:path"
import { ExpectError, waitForFirst } from "ptyard"
import { describe, expect, it } from "vitest"
import { isRunning, openYard, scratch } from "./rig.js"

const bash = async (more = {}) => {
  const cwd = scratch()
  const env = { HOME: cwd, PS1: "$ ", HISTFILE: "" }
  const options = { command: "bash", args: ["--norc"], shellIntegration: true, cwd, env, ...more }
  return Object.assign(await (await openYard()).spawn(options), { cwd })
}

describe("lines", () => {
  it("give each command's code, and stop at the first that fails", async () => {
    const shell = await bash()
    expect(await shell.send({ lines: ["true", "false", "touch went-on"] })).toMatchObject({
      reason: "input",
      linesSent: 2,
      commandExits: [0, 1],
      commandExit: 1,
    })
    expect(existsSync(join(shell.cwd, "went-on"))).toBe(false)
  })

  it("never type a command into a question, and can answer it in the next call", async () => {
    const shell = await bash()
    const asked = await shell.send({ lines: ["touch a b", "cp -i a b", "yes | head -1"] })
    expect(asked).toMatchObject({ reason: "input", linesSent: 2, text: expect.stringMatching(/overwrite 'b'\? $/) })
    expect(asked).toMatchObject({ commandExits: [0], commandExit: undefined })
    expect(await shell.send({ lines: ["y", "echo after"] })).toMatchObject({ linesSent: 2, commandExits: [0, 0] })
  })

  it.each([
    ["[sudo] password for ann: ", "ls", 1],
    ["cp: overwrite a? ", "yarn", 1],
    ["Go on? [y/N] ", "yes | head", 1],
    ["Go on? [y/N] ", "yes", 2],
  ])("behind a relay, judge by the words of %j whether %j may go", async (prompt, line, linesSent) => {
    const ask = `bash -c "read -p 'Name: ' name; read -p '${prompt}' word; read -p 'More: ' more"`
    const session = await (await openYard()).spawn({ command: "script", args: ["-qc", ask, "/dev/null"] })
    expect(await session.send({ lines: ["ann", line] })).toMatchObject({ reason: "input", linesSent })
  })

  it("go on through a block, keep tabs, and look for a pattern only after the last", async () => {
    const lines = ["echo seen", "for word in 'a\tb'; do", `printf %s "$word" | od -An -c`, "done", "echo seen again"]
    const result = await (await bash()).send({ lines }, { pattern: /seen/ })
    expect(result).toMatchObject({ linesSent: 5, match: "seen again", text: expect.stringMatching(/a +\\t +b/) })
  })

  it("answer one prompt after another, and stop at a password prompt", async () => {
    const ask = "read -p 'Name: ' name; read -p 'Town: ' town; read -sp 'Password: ' word; echo $name $town ${#word}"
    const session = await (await openYard()).spawn({ command: "bash", args: ["-c", ask] })
    expect(await session.send({ lines: ["ann", "rome", "oops"] })).toMatchObject({ linesSent: 2, hiddenInput: true })
    expect((await session.send({ secret: "12345" }, { until: "exit" })).text).toMatch(/ann rome 5/)
  })

  it("stop at an exit, which `type` reports as an error that counts them", async () => {
    const session = await (await openYard()).sh("read one")
    await expect(session.type({ lines: ["a", "b"] })).rejects.toMatchObject({
      reason: "Exited",
      message: expect.stringMatching(/^Only 1 of 2/),
    })
  })

  it("send nothing if one of them is two lines", async () => {
    const shell = await bash()
    await expect(shell.send({ text: "touch sent\n", lines: ["a\nb"] })).rejects.toMatchObject({
      field: expect.stringMatching(/^lines/),
    })
    expect((await shell.run("ls")).text).toBe("")
  })
})

describe("run", () => {
  it("gives calls made at once each its own output and code, even after a timed read", async () => {
    const shell = await bash()
    const commands = [
      "read -t 0.3 x",
      "echo one; printf two; (exit 3)",
      "printf %s 'a\tb' | od -An -c",
      "echo a\necho b",
      "",
      "fi",
    ]
    expect(await Promise.all(commands.map((command) => shell.run(command)))).toMatchObject([
      { reason: "done", text: "", exitCode: 142 },
      { text: "one\ntwo", exitCode: 3, omitted: 0 },
      { text: expect.stringMatching(/a +\\t +b/), exitCode: 0 },
      { text: "a\nb", exitCode: 0 },
      { text: "", exitCode: undefined },
      { text: expect.stringMatching(/^bash: syntax error.*$/), exitCode: undefined },
    ])
  })

  it("ends at a question only if asked, and otherwise says that time ran out", async () => {
    const shell = await bash()
    const question = "read -p 'Sure? ' answer"
    expect(await shell.run(question, { untilInput: true })).toMatchObject({
      reason: "input",
      text: "Sure?",
      exitCode: undefined,
      omitted: 0,
    })
    await expect(shell.run("touch never", { timeoutMs: 50 })).rejects.toThrow(/was not entered/)
    await shell.send({ text: "y\n" })
    // The limit also covers the wait for the prompt, and a command that was not entered by then is an error.
    expect(await shell.run(question, { timeoutMs: 5_000 })).toMatchObject({ reason: "timeout", exitCode: undefined })
  })

  it.each(["exec sleep 600", 'trap "" INT; exec sleep 600'])(
    "ends an aborted job, and keeps the shell: %s",
    async (job) => {
      const shell = await bash()
      const controller = new AbortController()
      const running = shell.run(`sh -c '${job.replace("exec", () => "echo pid $$; exec")}'`, {
        signal: controller.signal,
      })
      const { match } = await shell.expect({ pattern: /^pid \d+/, as: "watcher" })
      controller.abort("enough")
      await expect(running).rejects.toBe("enough")
      expect(isRunning(Number(match.slice(4)))).toBe(false)
      expect(await shell.run("echo alive")).toMatchObject({ text: "alive", exitCode: 0 })
    },
  )

  it("clears a half-typed line, cancels an incomplete command, and reports the shell's own exit", async () => {
    const shell = await bash()
    await shell.send({ text: "" })
    await shell.send({ text: "half" })
    await expect(shell.run("echo 'open")).rejects.toMatchObject({ field: "command" })
    expect(await shell.run("exit 7")).toMatchObject({ reason: "exit", exitCode: 7 })
  })

  it("adopts a shell that was started without integration, and needs only a live screen", async () => {
    expect(await (await bash({ shellIntegration: false })).run("(exit 3)")).toMatchObject({ exitCode: 3 })
    await expect((await bash({ screen: "off" })).run("true")).rejects.toMatchObject({ _tag: "ScreenOffError" })
  })
})

describe("a wait at a shell", () => {
  it("can end when the command has failed, or has ended", async () => {
    const shell = await bash()
    await shell.wait({ until: "input" })
    expect(await shell.send({ text: "no-such-server\n" }, { pattern: "ready", command: "fails" })).toMatchObject({
      reason: "input",
      commandExit: 127,
    })
    expect(
      await shell.send({ text: "(sleep 0.2; echo re''ady) &\n" }, { pattern: "ready", command: "fails" }),
    ).toMatchObject({ reason: "pattern" })
    expect(await shell.send({ text: "read -t 0.2 -p 'x? '; (exit 5)\n" }, { command: "ends" })).toMatchObject({
      reason: "input",
      commandExit: 5,
    })
  })

  it("says that a nested shell's command has no known code", async () => {
    const shell = await bash()
    await shell.send({ lines: ["PS1='inner$ ' bash --norc"] })
    expect(await shell.send({ text: "false\n" })).toMatchObject({ commandExit: undefined, commandExits: [null] })
    expect(await shell.send({ text: "exit 3\n" })).toMatchObject({ commandExits: [3] })
  })
})

it("skips a REPL's echo of a line that was typed before its first prompt, and of one from its history", async () => {
  const env = { NODE_REPL_HISTORY: "", NO_COLOR: "1" }
  const repl = await (await openYard()).spawn({ command: process.execPath, env })
  expect((await repl.send({ text: "console.log('FIN')\n" }, { pattern: "FIN" })).match).toBe("FIN")
  await repl.wait({ until: "input" })
  expect((await repl.send({ keys: ["Up", "Enter"] }, { pattern: "FIN" })).match).toBe("FIN")
})

describe("expect", () => {
  it("shows the screen and the exit status when the pattern never comes", async () => {
    const session = await (await openYard()).sh("echo Raedy; exit 3")
    const error = await session.expect(/ready/i).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(ExpectError)
    expect(error.message).toBe(
      "Expected output that matches /ready/i, but the program ended with status 3. The screen:\n  │ Raedy",
    )
  })

  it.each([
    [{ text: "[1/2] a+b (c)" }, "[1/2] a+b (c)"],
    [/\[1\/2\] a[-+]b/, "[1/2] a+b (c)"],
    [/<[^\]\\]+?>/, "<tag>"],
    [/^A.*?Z$/i, "a to z"],
  ])("finds %s", async (sought, line) => {
    const session = await (await openYard()).sh("echo '<>'; echo '[1/2] a+b (c)'; echo '<tag>'; echo 'a to z'")
    expect((await session.expect(sought)).match).toBe(line)
  })
})

it("gives the first of several sessions to meet a condition, and leaves the others their output", async () => {
  const yard = await openYard()
  const [slow, ...quick] = [
    await yard.sh("echo early; exec cat"),
    await yard.sh("echo ready"),
    await yard.sh("echo ready"),
  ]
  await Promise.all(quick.map((session) => session.exit()))
  const first = await waitForFirst([slow, ...quick], { pattern: "ready" })
  const second = await waitForFirst([slow, ...quick.filter((session) => session !== first.session)], {
    pattern: "ready",
  })
  expect([first.reason, second.reason, new Set([first.session, second.session])]).toEqual([
    "pattern",
    "pattern",
    new Set(quick),
  ])
  expect((await slow.expect("early")).text).toMatch(/^early/)
})

it("submits to a chat program that takes an Enter inside a burst as a newline", async () => {
  const chat = `
    let last = 0
    process.stdin.setRawMode(true).on("data", (bytes) => {
      // It is slow to come to the text, as on a busy machine.
      if (last === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400)
      for (const key of String(bytes)) {
        if (key === "\\r") process.stdout.write(Date.now() - last < 20 ? "NEWLINE" : "SUBMITTED")
        else process.stdout.write(key)
        last = Date.now()
      }
    })
    process.stdout.write("\\x1b[?2004h› ")`
  const session = await (await openYard()).spawn({ command: process.execPath, args: ["-e", chat] })
  await session.expect("›")
  expect((await session.send({ text: "hello\n" }, { pattern: /NEWLINE|SUBMITTED/ })).match).toBe("› helloSUBMITTED")
})

it("refuses a RegExp or a number in place of a wait's options, where it would be ignored", async () => {
  const session = await (await openYard()).spawn({ command: "cat" })
  const refusal = { _tag: "InvalidArgumentError", field: "options" }
  await expect(session.wait(/ready/)).rejects.toMatchObject(refusal)
  await expect(session.wait(5000)).rejects.toMatchObject(refusal)
  await expect(session.send({ text: "ready\n" }, /ready/)).rejects.toMatchObject(refusal)
})
