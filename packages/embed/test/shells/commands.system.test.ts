// Who gets a line, and whose result comes back.
import { writeFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { eventually } from "../../../../test/eventually.js"
import { openYard } from "../rig.js"
import { exited, exitWith, shells, start } from "./rig.js"

describe.each(Object.entries(shells))("%s", (name, shell) => {
  const isFish = name.startsWith("fish")
  const block = isFish ? ["for i in 1 2", "echo n$i", "end"] : ["for i in 1 2; do", "echo n$i", "done"]

  it("gives 0 only for known success, and is left at a clean prompt", async () => {
    const sh = await start(shell(), { f: "" })
    expect(await sh.enter("true", exitWith(7), "touch never")).toMatchObject({
      ...exited(7),
      heldBack: { why: "failed", lines: 1 },
    })
    expect(await sh.enter("echo it's")).toMatchObject({ command: { outcome: "refused", cause: "unfinished" } })
    expect(await sh.enter(...block)).toMatchObject({ ...exited(0), text: expect.stringContaining("n1\nn2\n") })
    const refused = await sh.enter("echo )", "touch never")
    expect(refused.command).toMatchObject(
      /dash|busybox/.test(name) ? { exitCode: 2 } : { outcome: "refused", cause: "syntax" },
    )
    expect(await sh.enter("rm -i f", "touch never")).toMatchObject({ command: { outcome: "running", isEntered: true } })
    expect(await sh.enter("touch never")).toMatchObject({ linesSent: 0, heldBack: { why: "confirm" } })
    expect(await sh.enter("y")).toMatchObject({ command: { text: "rm -i f", exitCode: 0, isEntered: false } })
    expect([sh.has("never"), sh.has("f")]).toEqual([false, false])
    expect((await sh.commands()).map(({ text }) => text)).toEqual([
      "true",
      exitWith(7),
      "echo it's",
      block.join("\n"),
      "echo )",
      "rm -i f",
    ])
  })

  it("takes away what was left at its prompt, or typed ahead", async () => {
    const sh = await start(shell(), { notes: "kept" })
    for (const key of "rm -f old ") await sh.write(key)
    expect(await sh.enter("cat notes")).toMatchObject({ ...exited(0), cleared: "rm -f old " })
    expect((await sh.commands()).at(-1).text).toBe("cat notes")
    await sh.send({ text: "rm -f ", keys: ["Left", "Left"] })
    expect(await sh.enter("cat notes")).toMatchObject({ ...exited(0), command: { text: "cat notes" } })
    await sh.type({ lines: ["until test -e go; do sleep 0.02; done"].map((line) => `sh -c '${line}'`) })
    await sh.write("rm -f ")
    const entering = sh.enter("cat notes")
    writeFileSync(`${sh.home}/go`, "")
    expect(await entering).toMatchObject({ ...exited(0), cleared: "rm -f " })
    expect(await sh.send({ text: "cat ", lines: ["notes"] })).toMatchObject(exited(0))
    expect(sh.file("notes")).toBe("kept\n")
  })

  it("gives callers who come at once each their own status and output", async () => {
    const sh = await start(shell())
    const codes = [3, 0, 5, 0, 0, 9]
    const call = (code, at) =>
      sh.send({
        [at % 2 ? "run" : "lines"]: ((line) => (at % 2 ? line : [line]))(`sh -c 'echo out$0; exit $0' ${code}`),
      })
    const results = await Promise.all(codes.map(call))
    expect(results.map(({ commandExit, text }) => [commandExit, text.match(/out\d/g)])).toEqual(
      codes.map((code) => [code, [`out${code}`]]),
    )
  })

  it("runs a text as -c would, and gives exactly what it printed", async () => {
    // The job ends while `finish` runs, so the shell's notice of that falls in no other command.
    const sh = await start(shell(), {
      job: "echo $$ >pid; until test -e go; do sleep 0.02; done",
      finish: "touch go; until test -s pid && ! kill -0 $(cat pid) 2>/dev/null; do sleep 0.02; done",
    })
    const printed = async (run) => {
      const { command } = await sh.send({ run })
      expect(command).toMatchObject({ text: run, exitCode: 0 })
      return (await sh.commandOutput(command.number)).text
    }
    expect(await printed(`echo "fix!bug" # why`)).toBe("fix!bug\n")
    expect(await printed("printf 'a\tb  \\n\\n'\ncat </dev/null\nprintf 'end '")).toBe("a\tb  \n\nend ")
    expect(await printed("printf 'one\\rtwo\\r'")).toBe("two")
    expect(await printed(`echo ${"é".repeat(700)} | wc -c`)).toBe("1401\n")
    expect(await printed("seq -s ' ' 30000")).toBe(`${Array.from({ length: 30_000 }, (_, n) => n + 1).join(" ")}\n`)
    expect(await printed("true")).toBe("")
    expect(await printed("sh job &")).toBe("")
    expect(await printed("sh finish; echo {}")).toBe("{}\n")
    // The screen is left with the cursor above old lines, and then on the alternate one.
    expect(await printed("printf '\\033[Hhome'")).toBe("home")
    expect(await printed("printf '\\033[?1049h'")).toBe("")
    expect(await printed("echo after")).toBe("after\n")
    expect(await sh.send({ run: "echo again" })).toMatchObject({ text: "again", screen: undefined })
  })
})

describe("a line", () => {
  it("that history expansion refuses has no code, and what histverify leaves is not joined to the next", async () => {
    const sh = await start(["bash"], { ".bashrc": "shopt -s histverify" })
    expect(await sh.enter('echo "fix!bug"')).toMatchObject({ command: { outcome: "refused" }, commandExit: undefined })
    await sh.enter("echo first")
    expect((await sh.enter("!!")).command.outcome).toBe("refused")
    expect(await sh.enter(exitWith(4))).toMatchObject({ ...exited(4), cleared: "echo first" })
  })

  it("is not typed into a pager, while q is", async () => {
    const env = { PAGER: peer("less"), LESS: "" }
    const py = await start([peer("python3"), "-q"], {}, { env })
    expect(await py.enter("help(str)", "sum([1,2])")).toMatchObject({ linesSent: 1, heldBack: { why: "pager" } })
    expect(await py.enter("/upper", "sum([1,2])")).toMatchObject({ linesSent: 1, heldBack: { why: "pager" } })
    expect((await py.enter("q", "6 * 7")).text).toMatch(/>>> 6 \* 7\n42\n/)
    expect(py.has("um([1,2])")).toBe(false)
  })

  it("is not typed into a read of one key, whose answer takes no Enter along", async () => {
    const sh = await start(["bash"])
    await sh.enter("read -n1 -p 'Pick: ' a; read -p 'Name: ' b; echo \"<$a $b>\"")
    expect(await sh.enter("ls -l")).toMatchObject({ heldBack: { why: "key" } })
    expect(await sh.enter("x", "ann")).toMatchObject({ ...exited(0), text: expect.stringContaining("<x ann>") })
  })

  it("that is longer than busybox's editor holds is not cut", async () => {
    const sh = await start(shells.busybox())
    expect(await sh.enter(`echo ${"x".repeat(2_000)} >long`)).toMatchObject(exited(0))
    expect(sh.file("long")).toHaveLength(2_001)
  })

  it.each(["Go on (yes/no/[fingerprint])? ", "Please type 'yes', 'no' or the fingerprint: ", "Fortfahren? [J/n] "])(
    "is not typed at %j unless it answers that",
    async (question) => {
      const sh = await start(["bash", "-c", 'read -p "$0" answer; echo "<$answer>"', question])
      expect(await sh.enter("uname")).toMatchObject({ heldBack: { why: "confirm" } })
      expect((await sh.send({ lines: ["ja"] }, { until: "exit" })).text).toContain("<ja>")
    },
  )

  it("is not typed at an editor's question of one key", async () => {
    const nano = await start([peer("nano"), "notes"])
    await nano.send({ text: "unsaved", keys: ["Ctrl+X"] })
    expect(await nano.enter("git log")).toMatchObject({ heldBack: { why: "key" } })
    expect(await nano.send({ lines: ["n"] }, { until: "exit" })).toMatchObject({ reason: "exit", linesSent: 1 })
  })

  it("finds nothing to clear after keys that a command has read", async () => {
    const sh = await start(["bash"])
    for (const [command, key] of [
      ["cat", "Ctrl+D"],
      ["read -sn3", "Up"],
    ]) {
      await sh.enter(command)
      await sh.send({ keys: [key] })
      expect((await sh.enter("true")).cleared).toBeUndefined()
    }
  })

  it("loses no letter to a Ctrl-C that bash has put off", async () => {
    const sh = await start(["bash"])
    await sh.run("echo first")
    await sh.send({ keys: ["Ctrl+C", "Up"] })
    expect(await sh.run("echo a\\")).toMatchObject({ text: "a\\", exitCode: 0 })
  })

  it("goes alone in a REPL too", async () => {
    const py = await start([peer("python3"), "-q"])
    await py.send({ text: "1 + " })
    expect(await py.enter("6 * 7")).toMatchObject({ cleared: "1 + ", text: expect.stringContaining("\n42\n") })
  })

  it("is held back at a quote that somebody else has left open, which run cancels", async () => {
    const sh = await start(["bash"])
    await sh.send({ text: "cat <<END\n" })
    expect(await sh.enter("touch never")).toMatchObject({ heldBack: { why: "unfinished" } })
    expect(await sh.run(exitWith(3))).toMatchObject({ exitCode: 3 })
  })

  it("is never the answer to a question that another caller's command went on to ask", async () => {
    const sh = await start(["bash"])
    const [asked, late] = await Promise.all([sh.enter("read -p 'Delete? ' answer"), sh.enter("y")])
    expect([asked.command.outcome, late.heldBack.why]).toEqual(["running", "newReader"])
    expect(await sh.enter("n", "echo $answer")).toMatchObject({ text: expect.stringContaining("\nn\n") })
  })

  it("can answer a question that another call is waiting through", async () => {
    const sh = await start(["bash"])
    const running = sh.run("read -p 'Name: ' name; echo hello $name")
    await sh.expect({ pattern: "^Name:", as: "watcher" })
    await sh.enter("ann")
    expect(await running).toMatchObject({ exitCode: 0, text: "Name: ann\nhello ann" })
  })

  it("stops the rest once its output matches stopOn", async () => {
    const db = await start([peer("sqlite3")])
    const lines = ["select 'no' where 0; -- error", "select * from nowhere;", "select 1;"]
    expect(await db.send({ lines, stopOn: "error" })).toMatchObject({
      linesSent: 2,
      heldBack: { why: "stopOn" },
      stoppedOn: expect.stringContaining("no such table"),
    })
  })

  it("that fails unseen is named in the next result, once", async () => {
    const sh = await start(["bash"])
    await sh.type({ lines: [exitWith(6)] })
    await sh.type({ lines: ["echo 'open"] })
    expect(await sh.enter("true")).toMatchObject({
      ...exited(0),
      failedUnseen: [{ exitCode: 6 }, { outcome: "refused" }],
    })
    expect((await sh.enter("true")).failedUnseen).toBeUndefined()
  })
})

it("records a command that a person recalls or types key by key, and one that ends the shell", async () => {
  const sh = await start(["bash"])
  for (const key of "echo hix\x7f\r") await sh.write(key)
  await sh.wait({ command: "ends" })
  await sh.send({ keys: ["Up", "Enter"] })
  await sh.enter("exit 3")
  const commands = await sh.commands()
  expect(commands.map(({ text, exitCode }) => [text, exitCode])).toEqual([
    ["echo hi", 0],
    ["echo hi", 0],
    ["exit 3", 3],
  ])
  expect((await sh.lines({ offset: commands[1].lines.offset, limit: commands[1].lines.count })).lines).toMatchObject([
    { text: "hi" },
  ])
  await expect(sh.commandOutput(4)).rejects.toThrow("must be from 1 to 3")
})

it("gives exactly an output that is longer than the raw output that is kept", async () => {
  const text = "a\tb  \n".repeat(200_000)
  const sh = await start(["bash"], { big: text.slice(0, -1) })
  expect((await sh.run("cat big", { maxLength: 2_000_000 })).text === text.slice(0, -1)).toBe(true)
})

it("keeps its long hook out of the sight of bash-preexec's installer, which is slow over it in an old bash", async () => {
  const rc = '__bp_install() { : "${seen:=${#PROMPT_COMMAND}}"; }; PROMPT_COMMAND=__bp_install'
  const sh = await start([peer("bash4.4")], { ".bashrc": rc })
  const { text, exitCode } = await sh.run("echo $seen; false")
  expect([Number(text) < 40, exitCode]).toEqual([true, 1])
})

it.each([
  ["a hook that prints", ["bash"], { ".bashrc": "PROMPT_COMMAND='echo \"took $?\"'" }],
  ["a prompt that begins by clearing its row", ["bash"], { ".bashrc": String.raw`PS1='\[\r\e[K\]top\n$ '` }],
  ["no mark for a missing newline", [peer("zsh")], { ".zshrc": "unsetopt prompt_sp; RPROMPT=right" }],
  ["a precmd that prints", [peer("zsh")], { ".zshrc": "precmd() { print took }; preexec() { print begins }" }],
])("gives a command's own output under %s", async (_, shell, files) => {
  const sh = await start(shell, files)
  for (const text of ["unended", "ended\n"]) {
    await sh.run(`printf '${text}'`)
    expect((await sh.commandOutput("last")).text).toBe(text)
  }
})

it("pages through one command's lines, from either end, with no prompt after the last", async () => {
  const sh = await start(["bash", "--norc"])
  await sh.enter("echo before", String.raw`printf 'a\nb\nc'`, "echo after")
  const page = async (options) => (await sh.lines({ command: 2, ...options })).lines.map(({ text }) => text)
  expect([await page({}), await page({ offset: -2 }), await page({ offset: -9, limit: 1 })]).toEqual([
    ["a", "b", "c"],
    ["b", "c"],
    ["a"],
  ])
})

it("says when a command's text is not exactly what it printed", async () => {
  const yard = await openYard({ maxOutput: 2_000, history: "disk" })
  const sh = await yard.spawn({ command: "bash", args: ["--norc"], env: { HISTFILE: "" }, shellIntegration: true })
  const padded = await sh.run("echo 'a  '")
  expect([padded.text, padded.trimmed, padded.notUtf8]).toEqual(["a  ", undefined, undefined])
  expect(await sh.run(String.raw`printf 'a\n\377\n'; seq 1000`)).toMatchObject({ notUtf8: true })
  expect(await sh.commandOutput(1)).toMatchObject({ text: "a\n", trimmed: true })
})

it("joins only the pieces of a line that was split, in output that had to be drawn", async () => {
  const sh = await start(["dash"])
  const { text } = await sh.run("printf 'a\\rb\\n%65500s\\n%70000s\\nend' x y")
  expect(text.split("\n").map((line) => line.length)).toEqual([1, 65_500, 70_000, 3])
})

it.each(["dash", "fish 3"])("%s records a line that was typed ahead, and not the answers before it", async (name) => {
  const sh = await start(shells[name](), {
    ask: `printf 'Name? '; read x; stty -echo; echo Password:; read x; printf 'Wachtwoord: '; read x; stty echo
      echo; echo busy; until test -e go; do sleep 0.02; done`,
  })
  await sh.enter("sh ask")
  for (const [keys, next] of [
    ["ann\r", "Password"],
    ["hunter2\r", "Wachtwoord"],
    ["geheim\r", "busy"],
  ]) {
    await sh.write(keys)
    await sh.expect(next)
  }
  await sh.write("expr 40 + 2\r")
  writeFileSync(`${sh.home}/go`, "")
  await sh.expect("42$")
  await sh.wait({ until: "input" })
  expect((await sh.commands()).map(({ text }) => text)).toEqual(["sh ask", "expr 40 + 2"])
})

it.each(["dash", "fish 3"])("%s never records a hidden line that no prompt asked for", async (name) => {
  const sh = await start(shells[name](), {
    ask: "stty -echo; echo ready; read x; stty echo; echo busy; until test -e go; do sleep 0.02; done",
  })
  // As for a person who is attached, no wait finds out that the echo is off.
  const shows = (text) => eventually(async () => expect((await sh.screen()).text).toContain(text))
  await sh.write("sh ask\r")
  await shows("ready")
  await sh.write("hunter2\r")
  await shows("busy")
  await sh.write("expr 40 + 2\r")
  writeFileSync(`${sh.home}/go`, "")
  await sh.expect("42$")
  await sh.wait({ until: "input" })
  const texts = (await sh.commands()).map(({ text }) => text)
  expect([texts.length, texts.join()]).toEqual([2, expect.not.stringContaining("hunter2")])
})
