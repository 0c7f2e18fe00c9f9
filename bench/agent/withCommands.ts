import { runCommand } from "../daemon.js"
import { environmentIn, type Job, needsKill, type Outcome, type Step } from "./jobs.js"

const waitOf = ({ until }: Step): ReadonlyArray<string> =>
  until === undefined ? [] : until === "exit" ? ["--until", until] : ["--pattern", until.pattern]

/** A block of code is text. Anything else that ends in Enter is lines. */
const inputOf = ({ text, keys = [], secret }: Step): ReadonlyArray<string> => [
  ...keys.flatMap((key) => ["--key", key]),
  ...(secret === undefined ? [] : ["--secret"]),
  ...(text === undefined
    ? []
    : text.endsWith("\n") && !/\n\s/.test(text)
      ? text.slice(0, -1).split("\n")
      : ["--text", text]),
]

/** Does a job through the commands. Each step is one command, and its reply is stdout and stderr. */
export const withCommands = async (
  ptyard: ReadonlyArray<string>,
  home: string,
  job: Job,
  directory: string,
): Promise<Outcome> => {
  const command = job.prepare(directory)
  const options = { cwd: directory, env: { ...environmentIn(directory), PTYARD_HOME: home } }
  const replies: Array<string> = []
  const call = async (args: ReadonlyArray<string>, input?: string) => {
    const { stdout, stderr, status } = await runCommand([...ptyard, ...args], options, input)
    replies.push(stdout + stderr)
    return { stdout, status }
  }
  let right = true
  for (const [index, step] of job.steps.entries()) {
    const { stdout, status } = await (index === 0
      ? call(["start", "job", ...(step.until ? waitOf(step) : ["--until", "input"]), "--", ...command])
      : step.search === undefined
        ? call(["send", "job", ...waitOf(step), ...inputOf(step)], step.secret)
        : call(["read", "job", "--pattern", step.search, "--numbers"]))
    right &&= step.shows.test(stdout) && status !== 124 && status !== 125 && status === (step.exitCode ?? status)
  }
  if (needsKill(job)) await call(["kill", "job"])
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: 0 }
}
