import { statuses } from "@ptyard/core/internal"
import { Daemon } from "../Daemon.js"
import { defineNamed } from "../NamedCommand.js"
import { allOutput } from "../print.js"
import { report, unlessGone } from "../report.js"
import { planOf, waitFlags } from "../waitFlags.js"

const { whole: _, ...flags } = waitFlags

export const exec = defineNamed({
  summary: "Run one command in a shell, here or behind ssh, and give its output and status",
  usage: "exec NAME [options] COMMAND",
  description: `Runs a command at the shell's prompt, taking its text as bash -c would, and prints exactly its output: no prompt and
no echo. The shell may be an inner one, or behind ssh or docker exec. Interrupting this ends the command.

Exits with the command's status; 2 if the shell refused it; 123 if it asks a question, which send can answer; 124 if
the wait timed out; 125 for ptyard's own error, or if the command was not entered.`,
  example: "ptyard exec sh 'cat package.json' | jq .name",
  dashAdvice: "Quote the whole command as one argument",
  takes: [2, Infinity],
  options: { ...flags, cut: { help: "Print only the ends and the errors of a long output" } },
  run: async ({ values, operands: [name = "", run = "", ...more] }) => {
    if (more.length > 0) throw new Error("Quote the whole command as one argument. Join several with &&.")
    const plan = planOf({ ...values, whole: false }, "input")
    const daemon = new Daemon(values.project)
    if (values.cut || plan.wait.filter !== undefined || plan.noWait)
      return report(daemon, await daemon.call(name, "send", { ...plan.send, input: { run } }), plan)

    const result = await daemon.call(name, "send", { ...plan.send, maxLength: 1, errors: undefined, input: { run } })
    const number = result.linesSent === 0 ? undefined : result.command?.number
    const exactly =
      number === undefined
        ? { text: "", omitted: 0 }
        : await unlessGone(daemon.call(result.info, "commandOutput", { command: number, maxLength: allOutput }))
    if (exactly === undefined) throw new Error(`${name} was killed during the command, whose output went with it.`)
    const status = await report(daemon, result, plan, { exactly })
    return status || (exactly.omitted > 0 ? statuses.ownError : 0)
  },
})
