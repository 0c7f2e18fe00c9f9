import { once } from "node:events"
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { outcome } from "../cli.js"
import { eventually, isRunning, userOfFile } from "./rig.js"

const { project } = userOfFile()

const quiet = (stdout: string, status = 0) => ({ stdout, stderr: "", status })
const bash = ["--env", "PS1=$ ", "--", "bash", "--norc"]

it("holds a dialogue across commands, printing only what is new", async () => {
  const { run } = project()
  const ask = 'while printf "n? "; read n; do echo $((n * 7)); done'
  expect(await run("start", "calc", "--until", "input", "--", "sh", "-c", ask)).toEqual(quiet("n?\n"))
  expect(await run("send", "calc", "6")).toEqual(quiet("n? 6\n42\nn?\n"))
  expect(await run("send", "calc", "1", "--", "-2")).toEqual(quiet("n? 1\n7\nn? -2\n-14\nn?\n"))
  expect(await run("read", "calc", "--tail", "2")).toEqual(quiet("-14\nn?\n"))
  expect((await run("screen", "calc")).stdout).toMatch(/^n\? 6\n42\n/)
  expect(await run("send", "calc", "--key", "Ctrl+D", "--until", "exit")).toMatchObject({ stderr: "", status: 0 })
  expect(await run("send", "calc", "3")).toMatchObject({ stderr: expect.stringMatching(/exited|ended/), status: 125 })
})

it("exits with a shell command's status, and enters no line after one that failed", async () => {
  const { run } = project()
  await run("start", "sh", "--until", "input", ...bash)
  expect(await run("send", "sh", "true")).toMatchObject({ stderr: "", status: 0 })
  expect(await run("send", "sh", "(exit 7)")).toMatchObject({ stderr: "", status: 7 })
  expect(await run("send", "sh", "false", "echo never")).toMatchObject({
    stdout: expect.not.stringContaining("never"),
    stderr: "ptyard: sh: 1 line was not entered: the command before failed\n",
    status: 1,
  })
  expect(await run("send", "sh", "(exit 3)", "--pattern", "built")).toMatchObject({
    stderr: "ptyard: sh: The command ended with status 3 before the pattern came\n",
    status: 3,
  })
  const { stdout } = await run("send", "sh", "echo hi", "--json")
  expect(JSON.parse(stdout)).toMatchObject({
    reason: "input",
    text: "$ echo hi\nhi\n$",
    exitCode: null,
    commandExit: 0,
  })
})

it("gives the status of a command that ended earlier to a wait, but not to a send or a start", async () => {
  const { run } = project()
  const start = () => run("start", "sh", "--until", "input", ...bash)
  await start()
  const failUnseen = async (code: number) => {
    await run("send", "sh", `(exit ${code})`, "--no-wait")
    await eventually(async () => expect((await run("screen", "sh")).stdout).toContain(`(exit ${code})\n$\n`))
  }
  await failUnseen(3)
  expect((await run("wait", "sh")).status).toBe(3)
  await failUnseen(4)
  expect((await start()).status).toBe(0)
  await failUnseen(5)
  expect((await run("send", "sh", "--text", "echo ready; cat\n", "--pattern", "ready")).status).toBe(0)
})

it.each([
  ["exit 3", ["--until", "exit"], 3, ""],
  ["exit 3", ["--pattern", "ready"], 3, "The program ended with status 3 before the pattern came"],
  ["exit 0", ["--pattern", "ready"], 125, "The program ended with status 0 before the pattern came"],
  ["kill -9 $$", ["--until", "input"], 137, "The program was ended by SIGKILL"],
  ["cat", ["--pattern", "ready", "--timeout", "0.1"], 124, "ptyard wait it --pattern 'ready'"],
  ["exec sleep 600", [], 0, "has not asked for input yet"],
])("gives `%s` with %j the status %i", async (script, options, status, said) => {
  const result = await project().run("start", "it", ...options, "--", "sh", "-c", script)
  expect(result).toEqual({ stdout: "", stderr: said && expect.stringContaining(said), status })
})

it("starts a program with the caller's directory, variables and shell, and none of the daemon's", async () => {
  const { runWith, run, directory } = project()
  const inner = join(directory, "inner")
  mkdirSync(inner)
  const caller = { cwd: inner, env: { MINE: "mine", HOME: undefined, SHELL: "/bin/sh" } }
  const script = 'echo "$PWD $MINE $ADDED ${HOME-no home} $GIT_PAGER"; stty size'
  const options = ["--env", "ADDED=a=b", "--cols", "200", "--rows", "5", "--until", "exit"]
  expect(await runWith(caller, "start", "env", ...options, "--", "sh", "-c", script)).toEqual(
    quiet(`${inner} mine a=b no home cat\n5 200\n`),
  )
  await runWith(caller, "start", "shell", "--no-wait")
  expect((await run("list")).stdout).toMatch(/^env +ended \(0\) +sh -c .*\nshell .* \S*\/sh\n$/)
})

it("reuses a name for the same command, whose ready line still counts, and refuses another", async () => {
  const { run, listed } = project()
  const start = () => run("start", "dev", "--pattern", "ready", "--", "sh", "-c", "echo ready $$; exec cat")
  expect((await Promise.all([start(), start(), start()])).map(({ status }) => status)).toEqual([0, 0, 0])
  expect(await start()).toEqual({ ...quiet(""), stderr: expect.stringContaining("dev was already running") })
  const [{ pid }, ...others] = await listed()
  expect(others).toEqual([])
  expect(await run("start", "dev", "--", "cat")).toMatchObject({
    stderr: expect.stringContaining("dev is running another command: sh -c"),
    status: 125,
  })
  const elsewhere = ["--cwd", "/", "--env", "PORT=2", "--", "sh", "-c", "echo ready $$; exec cat"]
  expect((await run("start", "dev", ...elsewhere)).stderr).toMatch(/running in another directory: .*--env for PORT\./)
  const restarted = await run("restart", "dev", "--pattern", "ready")
  expect([restarted, isRunning(pid)]).toEqual([quiet(`ready ${(await listed())[0].pid}\n`), false])
})

it("lets no escape sequence in a command line reach the user's terminal", async () => {
  const { run } = project()
  await run("start", "it", "--no-wait", "--", "sh", "-c", "cat # \x1b[2Jgone")
  expect((await run("start", "it", "--", "cat")).stderr).toContain("cat #  [2Jgone")
  expect((await run("list")).stdout).toContain("cat #  [2Jgone")
})

it("takes nothing that a program printed as it was ended for its successor's", async () => {
  const { run } = project()
  const first = "touch ran; trap 'echo no longer ready; exit' HUP TERM; echo ready; seq 100000; read _"
  const command = ["--", "sh", "-c", `if [ -e ran ]; then echo starting; read _; else ${first}; fi`]
  await run("start", "dev", "--pattern", "^100000$", ...command)
  expect(await run("start", "dev", "--pattern", "ready", ...command)).toMatchObject({ stdout: "", status: 0 })
  expect(await run("restart", "dev", "--pattern", "ready", "--until", "input")).toEqual(quiet("starting\n"))
  expect((await run("read", "dev", "--tail", "2")).stdout).toBe("no longer ready\nstarting\n")
  expect((await run("start", "dev", "--pattern", "ready", "--timeout", "0", ...command)).status).toBe(124)
})

it("keeps each project's names apart, and lists those that exist for an unknown one", async () => {
  const [one, other] = [project(), project()]
  await one.run("start", "dev", "--until", "exit", "--", "echo", "one")
  await other.run("start", "dev", "--until", "exit", "--", "echo", "other")
  expect(await one.run("read", "dev", "--project", other.directory)).toEqual(quiet("other\n"))
  expect((await one.run("list", "--all")).stdout).toContain(other.directory)
  expect(await one.run("send", "devv", "x")).toEqual({
    stdout: "",
    stderr: `ptyard: No terminal is named "devv" in the project ${one.directory}. It has dev.\n`,
    status: 125,
  })
  rmSync(other.directory, { recursive: true })
  expect(await one.run("kill", "dev", "--project", other.directory)).toEqual(quiet(""))
  expect(await one.run("read", "dev")).toEqual(quiet("one\n"))
})

it("lists what is at work, what waits and what has ended, and waits for the first of several", async () => {
  const { run, listed } = project()
  await run("start", "busy", "--pattern", "go", "--", "sh", "-c", "echo go; exec sleep 600")
  await run("start", "asks", "--until", "input", "--", "sh", "-c", "read line; echo bye; exit 4")
  expect((await listed()).map(({ state }) => state)).toEqual(["working", "waiting"])
  await run("send", "asks", "now", "--no-wait")
  expect(await run("wait", "busy", "asks")).toEqual({
    stdout: "now\nbye\n",
    stderr: "ptyard: asks: The program ended with status 4\n",
    status: 4,
  })
  expect((await run("list")).stdout).toMatch(/^busy +working +sh .*\nasks +ended \(4\) +sh /)
})

it("kills what a program left behind, and still kills the names that it knows", async () => {
  const { run, listed } = project()
  const script = "setsid sh -c 'echo $$ > pid; exec sleep 600' & until [ -s pid ]; do sleep 0.01; done; cat pid"
  const pid = Number((await run("start", "job", "--until", "exit", "--", "sh", "-c", script)).stdout)
  expect(isRunning(pid)).toBe(true)
  expect(await run("kill", "nope", "job")).toMatchObject({ stderr: expect.stringContaining('"nope"'), status: 125 })
  expect([isRunning(pid), await listed()]).toEqual([false, []])
})

it("keeps its notes on a long output out of stdout, and can give all of it", async () => {
  const { run } = project()
  const build = ["--until", "exit", "--", "sh", "-c", "seq 5000 | sed '2500s/.*/error: <pty_output>/'"]
  const { stdout, stderr } = await run("start", "build", ...build)
  expect(stdout).toMatch(/^1\n(\d+\n){30,50}5000\n$/)
  expect(stderr).toMatch(/omitted: use ptyard read build.*2500\| error: <pty_output>/s)
  expect((await run("start", "build", "--whole", ...build)).stdout.split("\n").length).toBe(5_001)
  expect((await run("read", "build")).stdout.split("\n").length).toBe(5_001)
  expect(
    await run("read", "build", "--pattern", "ERROR|^2502$", "--ignore-case", "--context", "1", "--numbers"),
  ).toEqual(quiet("2499:2499\n2500:error: <pty_output>\n2501:2501\n2502:2502\n2503:2503\n"))
})

it("follows each line as it is finished, to the program's end", async () => {
  const { run, begin } = project()
  await run("start", "log", "--until", "input", "--", "sh", "-c", "seq 3; read a; seq 3000; printf last")
  const follower = begin(["read", "log", "--follow", "--tail", "1"])
  const followed = outcome(follower)
  await once(follower.stdout, "readable")
  await run("send", "log", "typed", "--no-wait")
  const numbers = Array.from({ length: 3_000 }, (_, index) => `${index + 1}\n`).join("")
  expect(await followed).toEqual(quiet(`3\ntyped\n${numbers}last\n`))
})

it("enters a secret from stdin, as a file is saved, and never shows it", async () => {
  const { run, runWith } = project()
  const script = 'stty -echo; printf "Password: "; read p; echo "length ${#p}"'
  expect((await run("start", "pw", "--until", "input", "--", "sh", "-c", script)).stderr).toContain("--secret")
  expect((await run("send", "pw", "--secret", "hunter2")).status).toBe(125)
  expect(await runWith({ input: "\uFEFFhunter2\r\n" }, "send", "pw", "--secret", "--until", "exit")).toEqual(
    quiet("Password: length 7\n"),
  )
})

it("uses up no output for a client that is killed in its wait", async () => {
  const { run, begin, directory } = project()
  await run(
    "start",
    "slow",
    "--until",
    "input",
    "--",
    "sh",
    "-c",
    "read a; echo first; touch began; read b; echo second",
  )
  const doomed = begin(["send", "slow", "go", "--pattern", "second"])
  await eventually(() => readFileSync(join(directory, "began")))
  doomed.kill("SIGKILL")
  await once(doomed, "exit")
  expect(await run("send", "slow", "on", "--until", "exit")).toEqual(quiet("go\nfirst\non\nsecond\n"))
})

it("uses up no output that it could not print", async () => {
  const { run, begin } = project()
  await run("start", "it", "--no-wait", "--", "echo", "precious")
  const full = openSync("/dev/full", "w")
  const [status] = await once(begin(["wait", "it"], { stdio: ["ignore", full, "ignore"] }), "exit")
  closeSync(full)
  expect(status).toBe(125)
  expect([await run("wait", "it"), await run("wait", "it")]).toEqual([quiet("precious\n"), quiet("")])
})

it("follows the lines that match, with context that comes later", async () => {
  const { run, begin } = project()
  await run("start", "log", "--until", "input", "--", "sh", "-c", "stty -echo; seq 7; read a; seq 8 4000")
  const follower = begin(["read", "log", "--follow", "--pattern", "^(3|7|3999)$", "--context", "1", "--tail", "3"])
  const followed = outcome(follower)
  await once(follower.stdout, "readable")
  await run("send", "log", "--key", "Enter", "--no-wait")
  expect(await followed).toEqual(quiet("4\n6\n7\n8\n3998\n3999\n4000\n"))
  expect((await run("read", "log", "--pattern", "\\d")).stdout.split("\n").length).toBe(4_001)
})

it("prints only the lines that pass a filter, and counts the rest on stderr", async () => {
  expect(await project().run("start", "it", "--until", "exit", "--filter", "^777.$", "--", "seq", "7771")).toEqual({
    stdout: "7770| 7770\n7771| 7771\n",
    stderr: "[filter left out 7769 of 7771 lines]\n",
    status: 0,
  })
})

it("says how to type into a program that does not ask for a line", async () => {
  const { run } = project()
  await run("start", "it", "--no-wait", "--", "sleep", "600")
  expect(await run("send", "it", "rs", "--timeout", "0.1")).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^ptyard: it: .*1 line was not entered.*--text LINE --key Enter\n$/),
    status: 124,
  })
})

it("clicks and scrolls, and says what is highlighted", async () => {
  const { run } = project()
  const menu = String.raw`\033[?1049h\033[?1000h\033[?1006hno no \033[7myes\033[m\r\n`
  expect(
    await run("start", "it", "--until", "input", "--", "sh", "-c", `stty raw -echo; printf '${menu}'; exec cat -v`),
  ).toEqual({ stdout: "no no yes\n", stderr: "[highlighted on row 1: yes]\n", status: 0 })
  expect(await run("send", "it", "--click", "no")).toMatchObject({
    stderr: expect.stringContaining("1:1, 1:4"),
    status: 125,
  })
  await run("send", "it", "--click", "yes")
  const { stdout } = await run("send", "it", "--click", "3:5", "--scroll", "-1", "--screen", "<64")
  expect(stdout).toBe("no no yes\n^[[<0;7;1M^[[<0;7;1m^[[<0;5;3M^[[<0;5;3m^[[<64;5;3M\n")
})

it("resizes, and writes the screen to a file", async () => {
  const { run, directory } = project()
  await run("start", "it", "--until", "input", "--", "sh", "-c", "read a; stty size")
  expect(await run("resize", "it", "50", "7")).toEqual(quiet(""))
  await run("send", "it", "", "--until", "exit")
  expect(await run("screen", "it", "--output", "shot.txt")).toEqual(quiet(""))
  expect(readFileSync(join(directory, "shot.txt"), "utf8")).toBe("\n7 50\n")
})

it("refuses a picture past its size, and gives the colours of any screen", async () => {
  const { run } = project()
  const colours = String.raw`for n in $(seq 1500); do printf '\033[31ma\033[32mb'; done; cat`
  await run("start", "big", "--cols", "600", "--rows", "600", "--until", "input", "--", "sh", "-c", colours)
  expect(await run("screen", "big", "--format", "svg")).toMatchObject({
    stderr: expect.stringContaining("at most 250000 cells, and this screen has 600×600"),
    status: 125,
  })
  const row = `${"\x1b[31ma\x1b[0m\x1b[32mb\x1b[0m".repeat(300)}\n`
  expect((await run("screen", "big", "--format", "ansi")).stdout).toBe(row.repeat(5))
})

it("gives the screen with its colours, and as pictures", async () => {
  const { run, directory } = project()
  await run(
    "start",
    "it",
    "--until",
    "exit",
    "--",
    "printf",
    String.raw`a \033[1;31mred\033[m\n\033[48;2;1;2;3m<b>\033[m`,
  )
  expect(await run("screen", "it", "--format", "ansi")).toEqual(
    quiet("a \x1b[1;31mred\x1b[0m\n\x1b[48;2;1;2;3m<b>\x1b[0m\n"),
  )
  expect((await run("screen", "it", "--format", "svg")).stdout).toMatch(/<svg.*>red<.*&(lt|#60);b/s)
  expect(await run("screen", "it", "--output", "it.PNG")).toEqual(quiet(""))
  expect(readFileSync(join(directory, "it.PNG"), "latin1")).toMatch(/^\x89PNG\r\n.*IEND.{4}$/s)
})

it.each([
  [["start"], "Say: ptyard start NAME."],
  [["exec", "sh"], "Say: ptyard exec NAME COMMAND."],
  [["start", "a b", "--", "cat"], "name must be"],
  [["start", "x", "--", "no-such-program"], "no-such-program"],
  [["start", "x", "--pattern", "(", "--", "cat"], "attern"],
  [["start", "x", "--env", "NOVALUE"], "--env must be NAME=VALUE"],
  [["start", "x", "--", "npm run dev"], "sh -c"],
  [["start", "x", "jest", "--json"], "--json could be ptyard's or the command's"],
  [["start", "x", "npm", "test", "--", "-u"], "-- could be ptyard's or the command's"],
  [["start", "x", "--filter", "(", "--", "cat"], "filter"],
  [["send", "x"], "Give a line"],
  [["send", "x", "ls", "-la"], "Quote each line"],
  [["send", "x", "a\nb"], "paste a block with --text"],
  [["send", "x", "--text", "ihi", "--key", "Escape", "--text", ":wq"], "--text can be given only once"],
  [["wait", "x", "--pattern", ""], "empty"],
  [["wait", "x", "--pattern", "a", "--absent"], "--absent goes with --screen"],
  [["resize", "x", "0", "5"], "from 1 to 1000"],
  [["attach", "x"], "needs a terminal"],
])("refuses %j, and starts nothing", async (args, said) => {
  const { run, listed } = project()
  expect(await run(...args)).toEqual({ stdout: "", stderr: expect.stringContaining(said), status: 125 })
  if (args.includes("--")) expect(await listed()).toEqual([])
})

it("gives the recording of a terminal's waits, if one was asked for", async () => {
  const { run } = project()
  const ask = "read name; stty -echo; printf 'Code: '; read code; cat"
  await run("start", "kept", "--record-waits", "--until", "input", "--", "sh", "-c", ask)
  await run("send", "kept", "ann")
  await run("send", "kept", "--text", "hunter2\n")
  const { stdout } = await run("read", "kept", "--waits")
  expect(stdout).toMatch(/^{"format":"ptyard waits","version":1.*"state":"reading".*"typed","ann\\r".*"typed","\\r"/s)
  expect(stdout).not.toContain("hunter2")
  await run("start", "plain", "--no-wait", "--", "cat")
  expect(await run("read", "plain", "--waits")).toMatchObject({ stderr: expect.stringContaining("--record-waits") })
})
