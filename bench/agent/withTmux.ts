import { execFileSync } from "node:child_process"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { peer } from "../../scripts/peers.js"
import { environmentIn, type Job, needsKill, type Outcome, type Step } from "./jobs.js"

const pollMs = 50
const stepMs = 30_000

/**
 * Does a job through tmux, at its best: typing, sleeping and capturing count as one call, the agent sleeps exactly as
 * long as it must, only the last capture is charged, and code is pasted. A reply is what `capture-pane` prints.
 */
export const withTmux = async (job: Job, directory: string): Promise<Outcome> => {
  const command = job.prepare(directory)
  const server = ["-S", join(directory, ".tmux"), "-f", "/dev/null"]
  const options = { cwd: directory, env: environmentIn(directory), encoding: "utf8", maxBuffer: 2 ** 26 } as const
  const tmux = (...args: Array<string>): string => execFileSync(peer("tmux"), [...server, ...args], options)

  const start = (): void => {
    // tmux drops the last output of a pane whose program exits, so a shell holds the pane open and gives the status.
    const held = ["sh", "-c", '"$@"; echo "[exit $?]"; exec cat', "sh", ...command]
    tmux("set", "-g", "history-limit", "200000", ";", "new-session", "-d", "-x", "120", "-y", "40", "--", ...held)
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
  try {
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
  } finally {
    tmux("kill-server")
  }
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps }
}
