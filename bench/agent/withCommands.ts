import { runCommand } from "../daemon.js"
import { type Call, callsOf, environmentIn, type Job, needsKill, type Outcome, showsAll } from "./jobs.js"

const waitOf = ({ until = "input", filter }: Omit<Call, "until"> & { until?: Call["until"] | "input" }) => [
  ...(typeof until === "string" ? ["--until", until] : ["--pattern", until.pattern]),
  ...(filter === undefined ? [] : ["--filter", filter]),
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
    return { stdout, status }
  }
  let right = true
  for (const [index, call] of callsOf(job).entries()) {
    const { stdout, status } = await (index === 0
      ? run(["start", "job", ...waitOf(call), "--", ...command])
      : run(["send", "job", ...waitOf(call), ...inputOf(call)], call.secret))
    // The status is the last command's. That it was entered says that those before it gave 0.
    right &&= showsAll(call, stdout) && status !== 124 && status !== 125 && status === (call.exitCode ?? status)
  }
  if (needsKill(job)) await run(["kill", "job"])
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: 0 }
}
