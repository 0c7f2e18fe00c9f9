// Uses ptyard as a program would, wherever it is run, and reports what came of each use. It never looks at /proc: the
// judge of who is alive is `kill`.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { chmodSync, copyFileSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { open } from "@ptyard/embed"

/** `runtime` is the command that runs this file again, if that is not just this process's own program. */
const plan = JSON.parse(process.argv[2]!)
const { driver, doomed, runtime = [process.execPath], patienceMs = 30_000 } = plan

const folder = mkdtempSync(join(tmpdir(), "sandboxed-"))
// A program that its user may run but not read is closed to that user, as su and ssh-agent are.
const closedShell = doomed?.closedShell ?? join(folder, "closed")
if (doomed === undefined) {
  copyFileSync("/bin/dash", closedShell)
  chmodSync(closedShell, 0o111)
}

const yard = await open({ driver, graceMs: 200 })
const sh = (script: string, command = "/bin/sh") => yard.spawn({ command, args: ["-c", script], cwd: "/" })
const input = { until: "input", timeoutMs: patienceMs } as const

/** A command that prints `name=pid`, and ends only by SIGKILL. */
const stubborn = (name: string) => `trap "" HUP TERM; echo ${name}=$$.; while :; do sleep 600; done`

/** Starts one of each kind of process that a kill must reach, and gives their pids. */
const startStubborn = async () => {
  const jobs = [
    `/bin/sh -c '${stubborn("job")}' &`,
    `env -i /bin/sh -c '${stubborn("unmarked")}' &`,
    `${closedShell} -c '${stubborn("closedJob")}' &`,
    `setsid -f /bin/sh -c '${stubborn("daemon")}';`,
  ]
  const sessions = [
    await sh(`set -m; ${jobs.join(" ")} ${stubborn("program")}`),
    await sh(`${closedShell} -c '${stubborn("closedChild")}' & ${stubborn("closedProgram")}`, closedShell),
  ]
  const pids: Record<string, number> = {}
  for (const deadline = Date.now() + patienceMs; Object.keys(pids).length < 7 && Date.now() < deadline; await sleep(10))
    for (const session of sessions)
      for (const [, name, pid] of (await session.read()).text.matchAll(/(\w+)=(\d+)\./g)) pids[name] = Number(pid)
  if (Object.keys(pids).length < 7) throw new Error(`Only these started: ${Object.keys(pids)}`)
  return { sessions, pids }
}

const isAlive = (pid: number) => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** The names of those that do not end. It then ends them, and their groups. */
const survivorsOf = async (pids: Record<string, number>) => {
  const { mayBeLeft = [] } = plan
  const left = () => Object.keys(pids).filter((name) => isAlive(pids[name]))
  const deadline = Date.now() + patienceMs
  while (left().some((name) => !mayBeLeft.includes(name)) && Date.now() < deadline) await sleep(10)
  const survivors = left()
  for (const name of survivors) process.kill(isAlive(-pids[name]) ? -pids[name] : pids[name], "SIGKILL")
  return survivors.sort()
}

const outcomeOf = (promise: Promise<unknown>) =>
  promise.then(
    (value) => value ?? "done",
    (error) => (error.reason === "Unsupported" ? error.reason : error.message),
  )

/** Where the kernel will not tell who reads, a program that is slow to print its prompt would count as idle. */
const waitAtPrompt = async (session, text: string) => {
  await session.wait({ text, timeoutMs: patienceMs })
  return session.wait(input)
}

const uses = {
  question: async () => (await waitAtPrompt(await sh("printf 'Name? '; read name"), "Name")).reason,
  /** Only the kernel can tell that this one reads. */
  silentRead: async () => (await (await sh("read line")).wait(input)).reason,
  password: async () => {
    const session = await sh("stty -echo; printf 'Password: '; read word; echo ${#word} letters", closedShell)
    const { reason, hiddenInput } = await waitAtPrompt(session, "Password")
    const { text } = await session.send({ secret: "hunter2" }, { until: "exit", timeoutMs: patienceMs })
    return `${reason}, hidden: ${hiddenInput}, ${/\d+ letters/.exec(text)}`
  },
  shell: async () => {
    const env = { HOME: folder }
    const shell = await yard.spawn({ command: "bash", args: ["--norc"], env, cwd: "/", shellIntegration: true })
    return (await shell.run("sh -c 'exit 7'", { timeoutMs: patienceMs })).exitCode
  },
  foreground: async () => {
    const session = await sh("set -m; sh -c 'echo job=$$.; read line'; echo status=$?.")
    const { text } = await session.wait({ pattern: "job=[0-9]+[.]", timeoutMs: patienceMs })
    const job = await session.foreground()
    const name = job === undefined ? "unknown" : text.includes(`job=${job.pid}.`) ? job.name : "another"
    const signal = await outcomeOf(session.signalForeground("SIGKILL"))
    return `${name}, ${signal === "done" ? /status=\d+/.exec((await session.wait()).text) : signal}`
  },
  port: async () => {
    const listen =
      "use Socket; socket(S, PF_INET, SOCK_STREAM, 0); bind(S, sockaddr_in(0, INADDR_LOOPBACK)); listen(S, 1); <>"
    return (await (await sh(`perl -e '${listen}'; :`)).wait({ port: "any", timeoutMs: patienceMs })).reason
  },
  survivorsOfKill: async () => {
    const { sessions, pids } = await startStubborn()
    await Promise.all(sessions.map((session) => session.kill()))
    return survivorsOf(pids)
  },
  survivorsOfHost: async () => {
    const [file, ...args] = [...runtime, process.argv[1], JSON.stringify({ ...plan, doomed: { closedShell } })]
    const host = spawn(file, args, { stdio: ["ignore", "pipe", "inherit"] })
    const [line] = await Promise.race([once(host.stdout, "data"), once(host, "exit").then(() => ["it ended"])])
    host.kill("SIGKILL")
    return survivorsOf(JSON.parse(line))
  },
}

if (doomed !== undefined) {
  rmSync(folder, { recursive: true })
  console.log(JSON.stringify((await startStubborn()).pids))
} else {
  const report = {}
  for (const [name, use] of Object.entries(uses)) report[name] = await outcomeOf(use())
  console.log(JSON.stringify({ ...report, close: await outcomeOf(yard.close()) }))
  rmSync(folder, { recursive: true })
}
