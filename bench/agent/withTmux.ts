import { execFileSync } from "node:child_process"
import { setTimeout as sleep } from "node:timers/promises"
import { newPane, type Tmux, withTmuxServer } from "../tmux.js"
import { environmentIn, type Job, needsKill, type Outcome, type Step } from "./jobs.js"

const pollMs = 50
const stepMs = 30_000

const doJob = async (tmux: Tmux, job: Job, directory: string): Promise<Outcome> => {
  const command = job.prepare(directory)
  const start = (): void => {
    // tmux drops the last output of a pane whose program exits, so a shell holds the pane open and gives the status.
    const held = ["sh", "-c", '"$@"; echo "[exit $?]"; exec cat', "sh", ...command]
    tmux("set", "-g", "history-limit", "200000", ";", ...newPane("--", ...held))
  }
  const type = ({ text = "", keys = [], secret, exitCode }: Step): void => {
    const line = exitCode === undefined ? text : text.replace(/\n$/, "; echo exit=$?\n")
    const typed = (secret === undefined ? line : `${secret}\n`).replaceAll("\n", "\r")
    if (/\r\s/.test(typed)) tmux("set-buffer", typed.slice(0, -1), ";", "paste-buffer", "-p", ";", "send-keys", "Enter")
    else if (typed !== "") tmux("send-keys", "-l", typed)
    for (const key of keys) tmux("send-keys", key.replace("Ctrl+C", "C-c"))
  }
  const look = ({ search }: Step): string => {
    if (search === undefined) return tmux("capture-pane", "-p")
    const history = tmux("capture-pane", "-p", "-S", "-")
    return execFileSync("grep", ["-n", search], { input: history, encoding: "utf8" }).trim()
  }
  const isDone = ({ shows, until, exitCode }: Step, reply: string): boolean =>
    shows.test(reply) &&
    (until !== "exit" || /\[exit \d+\]/.test(reply)) &&
    (exitCode === undefined || reply.includes(`exit=${exitCode}`))

  const replies: Array<string> = []
  let sleeps = 0
  let right = true
  start()
  for (const step of job.steps) {
    type(step)
    if (step.search === undefined) sleeps++
    let reply = ""
    let seen = false
    for (const end = Date.now() + stepMs; !seen && Date.now() < end; ) {
      await sleep(pollMs)
      reply = look(step)
      seen = isDone(step, reply)
    }
    replies.push(reply)
    right &&= seen
  }
  if (needsKill(job)) replies.push("")
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps }
}

/**
 * Does a job through tmux, at its best: typing, sleeping and capturing count as one call, the agent sleeps exactly as
 * long as it must, only the last capture is charged, and code is pasted. A reply is what `capture-pane` prints.
 */
export const withTmux = (job: Job, directory: string): Promise<Outcome> =>
  withTmuxServer((tmux) => doJob(tmux, job, directory), {
    cwd: directory,
    env: environmentIn(directory),
    maxBuffer: 2 ** 26,
  })
