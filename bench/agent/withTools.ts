import type { Toolbox } from "ptyard/agent"
import { type Call, callsOf, environmentIn, isOpen, type Job, needsKill, type Outcome, save, showsAll } from "./jobs.js"

const waitOf = ({ until, filter, edit }: Call): object => ({
  ...(until === "port"
    ? { untilPort: "any" }
    : typeof until === "object"
      ? { untilPattern: until.pattern }
      : { until: until ?? "input" }),
  filter,
  since: edit?.file,
})

const inputOf = ({ text, lines, keys, secret, isFar }: Call): object =>
  isFar
    ? { run: lines[0] }
    : text === undefined && lines.length === 1
      ? { text: `${lines[0]}\n` }
      : { text, keys, secret, lines: lines.length > 0 ? lines : undefined }

const givesCodes = ({ steps, until }: Call, reply: string): boolean => {
  const codes = steps.flatMap(({ exitCode }) => exitCode ?? [])
  const attribute = until === "exit" ? "exit_code" : codes.length > 1 ? "command_exits" : "command_exit"
  return codes.length === 0 || reply.includes(` ${attribute}="${codes.join(",")}"`)
}

/** Does a job through the tools, with no second look. */
export const withTools = async (toolbox: Toolbox, job: Job, directory: string): Promise<Outcome> => {
  const [command, ...args] = job.prepare(directory)
  const replies: Array<string> = []
  const use = async (tool: string, input: object): Promise<string> => {
    const { text } = await toolbox.call(tool, input, { owner: "bench", directory, permission: () => true })
    replies.push(text)
    return text
  }
  const id = "job"
  let right = true
  for (const [index, call] of callsOf(job).entries()) {
    save(directory, call)
    const reply = await (index === 0
      ? use("pty_spawn", { name: id, command, args, env: environmentIn(directory), ...waitOf(call) })
      : call.edit
        ? use("pty_wait", { id, ...waitOf(call) })
        : use("pty_write", { id, ...inputOf(call), ...waitOf(call) }))
    if (call.until === "port") right &&= await isOpen(/ port="(\d+)"/.exec(reply)?.[1])
    right &&= reply.startsWith("<pty_output") && !reply.includes('reason="timeout"')
    right &&= showsAll(call, reply) && givesCodes(call, reply)
  }
  if (needsKill(job)) await use("pty_kill", { id })
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: 0 }
}
