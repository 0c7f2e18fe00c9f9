import type { Toolbox } from "ptyard/agent"
import { environmentIn, type Job, needsKill, type Outcome, type Step } from "./jobs.js"

const waitOf = ({ until }: Step): object =>
  typeof until === "object" ? { untilPattern: until.pattern } : { until: until ?? "input" }

/** Does a job through the tools. Each step is one call, with no second look. */
export const withTools = async (toolbox: Toolbox, job: Job, directory: string): Promise<Outcome> => {
  const [command, ...args] = job.prepare(directory)
  const replies: Array<string> = []
  const call = async (tool: string, input: object): Promise<string> => {
    const { text } = await toolbox.call(tool, input, { owner: "bench", directory, permission: () => true })
    replies.push(text)
    return text
  }
  let id: string | undefined
  let right = true
  for (const step of job.steps) {
    const { text, keys, secret, search, exitCode } = step
    const reply = await (id === undefined
      ? call("pty_spawn", { command, args, env: environmentIn(directory), ...waitOf(step) })
      : search === undefined
        ? call("pty_write", { id, text, keys, secret, ...waitOf(step) })
        : call("pty_read", { id, pattern: search }))
    id ??= /id="(\w+)"/.exec(reply)?.[1]
    right &&= reply.startsWith("<pty_output") && !reply.includes('reason="timeout"') && step.shows.test(reply)
    right &&= exitCode === undefined || reply.includes(`command_exit="${exitCode}"`)
  }
  if (needsKill(job)) await call("pty_kill", { id })
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: 0 }
}
