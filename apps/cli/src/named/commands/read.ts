import { limits } from "@ptyard/core"
import { integerOf } from "../../optionValues.js"
import { causeOf, Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { print } from "../print.js"
import { printLines } from "../printLines.js"

const whichCommand = (given: string | undefined): number | "last" | undefined => {
  if (given === undefined || given === "last") return given
  if (/^[1-9]\d{0,14}$/.test(given)) return Number(given)
  throw new Error(`--command must be a number from ptyard history, or last, not ${JSON.stringify(given)}.`)
}

const askToRecord = (error: unknown): never => {
  if (causeOf(error)?.field !== "recordWaits") throw error
  throw new Error("Its waits were not recorded. Start the terminal with --record-waits.")
}

export const read = defineNamed({
  summary: "Print or search a terminal's lines",
  usage: "read NAME [options]",
  description: "Prints the terminal's lines as plain text, also after its program has ended. It uses none of them up.",
  example: "ptyard read dev --pattern error --context 2",
  takes: [1, 1],
  options: {
    command: { value: "N", help: "Only the output of the shell's command with this number in history, or of the last" },
    pattern: { value: "P", help: "Only lines that match, as for grep -E" },
    "ignore-case": { help: "For --pattern" },
    context: { value: "N", help: "Also this many lines on each side of a match" },
    tail: { value: "N", help: "Only the last N lines of what would be printed" },
    follow: { help: "Go on printing lines as they come, until the program ends" },
    numbers: { help: "Put each line's number before it" },
    waits: { help: "In place of lines, the recording of start --record-waits, for a report of a wrong wait" },
    ...projectOption,
  },
  run: async ({ values, operands: [name = ""] }) => {
    if (values.waits) {
      await print(await new Daemon(values.project).call(name, "waitRecording").catch(askToRecord))
      return 0
    }
    const command = whichCommand(values.command)
    if (command !== undefined && values.follow) throw new Error("Give --command or --follow, not both.")
    await printLines(new Daemon(values.project), name, {
      command,
      pattern: values.pattern,
      ignoreCase: values["ignore-case"],
      context: integerOf("context", values.context, 0, limits.contextLines),
      tail: integerOf("tail", values.tail, 0, limits.pageLines),
      follow: values.follow,
      numbers: values.numbers,
    })
    return 0
  },
})
