import { runCommand } from "../daemon.js"
import { type Call, callsOf, environmentIn, isOpen, type Job, needsKill, type Outcome, save, showsAll } from "./jobs.js"

const waitOf = ({ until, filter, edit }: Call): ReadonlyArray<string> => [
  ...(until === "port"
    ? ["--port", "any"]
    : typeof until === "object"
      ? ["--pattern", until.pattern]
      : ["--until", until ?? "input"]),
  ...(filter === undefined ? [] : ["--filter", filter]),
  ...(edit === undefined ? [] : ["--since", edit.file]),
]

const inputOf = ({ text, keys = [], lines, secret }: Call): ReadonlyArray<string> => [
  ...(text === undefined ? [] : ["--text", text]),
  ...keys.flatMap((key) => ["--key", key]),
  ...lines,
  ...(secret === undefined ? [] : ["--secret"]),
]

/** Does a job through the commands. Each call is one command, and its reply is stdout and stderr. */
export const withCommands = async (
  ptyard: ReadonlyArray<string>,
  home: string,
  job: Job,
  directory: string,
): Promise<Outcome> => {
  const command = job.prepare(directory)
  const options = { cwd: directory, env: { ...environmentIn(directory), PTYARD_HOME: home } }
  const replies: Array<string> = []
  const run = async (args: ReadonlyArray<string>, input?: string) => {
    const { stdout, stderr, status } = await runCommand([...ptyard, ...args], options, input)
    replies.push(stdout + stderr)
    return { stdout, stderr, status }
  }
  let right = true
  for (const [index, call] of callsOf(job).entries()) {
    save(directory, call)
    const { stdout, stderr, status } = await (index === 0
      ? run(["start", "job", ...waitOf(call), "--", ...command])
      : call.isFar
        ? run(["exec", "job", ...call.lines])
        : run([call.edit ? "wait" : "send", "job", ...waitOf(call), ...inputOf(call)], call.secret))
    if (call.until === "port") right &&= await isOpen(/port (\d+)/i.exec(stderr)?.[1])
    // The status is the last command's. That it was entered says that those before it gave 0.
    right &&= showsAll(call, stdout) && status !== 124 && status !== 125 && status === (call.exitCode ?? status)
  }
  if (needsKill(job)) await run(["kill", "job"])
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: 0 }
}
