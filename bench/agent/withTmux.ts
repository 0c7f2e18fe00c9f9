import { setTimeout as sleep } from "node:timers/promises"
import { newPane, type Tmux, withTmuxServer } from "../tmux.js"
import { callsOf, environmentIn, type Job, needsKill, type Outcome, type Step, save, showsAll } from "./jobs.js"
import { endingOf, filtered, held, isServing, typedFor } from "./keystrokes.js"

const pollMs = 50
const stepMs = 30_000

const doJob = async (tmux: Tmux, job: Job, directory: string): Promise<Outcome> => {
  const type = (step: Step): void => {
    save(directory, step)
    const typed = typedFor(step)
    if (/\r\s/.test(typed)) tmux("set-buffer", typed.slice(0, -1), ";", "paste-buffer", "-p", ";", "send-keys", "Enter")
    else if (typed !== "") tmux("send-keys", "-l", typed)
    for (const key of step.keys ?? []) tmux("send-keys", key.replace("Ctrl+C", "C-c"))
  }
  const look = ({ filter }: Step): string =>
    filter === undefined ? tmux("capture-pane", "-p") : filtered(tmux("capture-pane", "-p", "-S", "-"), filter)
  /** The first capture that shows the step done, or undefined if none does in time. */
  const lookWhenDone = async (step: Step): Promise<string | undefined> => {
    for (const end = Date.now() + stepMs; Date.now() < end; ) {
      await sleep(pollMs)
      const reply = look(step)
      if (step.shows.test(reply) && (endingOf(step)?.test(reply) ?? true) && (await isServing(step, directory)))
        return reply
    }
    return undefined
  }

  const replies: Array<string> = []
  let right = true
  // To tmux, a word that ends with a semicolon ends the command.
  const command = held(job.prepare(directory)).map((word) => word.replace(/;$/, "\\;"))
  tmux("set", "-g", "history-limit", "200000", ";", ...newPane("--", ...command))
  for (const call of callsOf(job)) {
    let reply: string | undefined
    for (const step of call.steps) {
      type(step)
      reply = await lookWhenDone(step)
      right &&= reply !== undefined
    }
    replies.push(reply ?? "")
    right &&= showsAll(call, reply ?? "")
  }
  if (needsKill(job)) replies.push("")
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: job.steps.length }
}

/**
 * Does a job through tmux, at its best: typing, sleeping and capturing count as one call, the agent sleeps exactly as
 * long as it must, only a call's last capture is charged, and code is pasted. A reply is what `capture-pane` prints.
 */
export const withTmux = (job: Job, directory: string): Promise<Outcome> =>
  withTmuxServer((tmux) => doJob(tmux, job, directory), {
    cwd: directory,
    env: environmentIn(directory),
    maxBuffer: 2 ** 26,
  })
