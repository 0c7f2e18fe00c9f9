import { limits } from "@ptyard/core"
import { integerOf } from "../../optionValues.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { printLines } from "../printLines.js"

export const read = defineNamed({
  summary: "Print or search a terminal's lines",
  usage: "read NAME [options]",
  description: "Prints the terminal's lines as plain text, also after its program has ended. It uses none of them up.",
  example: "ptyard read dev --pattern error --context 2",
  takes: [1, 1],
  options: {
    pattern: { value: "P", help: "Only lines that match, as for grep -E" },
    "ignore-case": { help: "For --pattern" },
    context: { value: "N", help: "Also this many lines on each side of a match" },
    tail: { value: "N", help: "Only the last N lines of what would be printed" },
    follow: { help: "Go on printing lines as they come, until the program ends" },
    numbers: { help: "Put each line's number before it" },
    ...projectOption,
  },
  run: async ({ values, operands: [name = ""] }) => {
    await printLines(new Daemon(values.project), name, {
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
