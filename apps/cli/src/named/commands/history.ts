import type { Command } from "@ptyard/core"
import { remark } from "../../remark.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { print } from "../print.js"
import { outcomeOf, table } from "../table.js"

const durationOf = ({ startedAt, endedAt = Date.now() }: Command): string =>
  `${((endedAt - startedAt) / 1_000).toFixed(1)} s`

export const history = defineNamed({
  summary: "List the commands that a shell has run, and how each ended",
  usage: "history NAME [options]",
  description: `Lists the shell's commands, whoever typed them: each one's number, status, duration and text. For the output of one,
use read --command.`,
  example: "ptyard history sh",
  takes: [1, 1],
  options: { json: { help: "Print them as JSON" }, ...projectOption },
  run: async ({ values, operands: [name = ""] }) => {
    const commands = await new Daemon(values.project).call(name, "commands")
    const rowOf = (one: Command) => [String(one.number), outcomeOf(one), durationOf(one), one.text]
    if (values.json) await print(`${JSON.stringify(commands)}\n`)
    else if (commands.length > 0) await print(table(commands.map(rowOf)))
    else remark(`No shell command has run in ${name}.`)
    return 0
  },
})
