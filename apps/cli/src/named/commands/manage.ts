import { limits } from "@ptyard/core"
import type { Listed } from "../../daemon/requests.js"
import { complain, statuses } from "../../exiting.js"
import { oneLine, remark } from "../../remark.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { print } from "../print.js"

const commandLength = 100

const stateOf = ({ state, exitCode, signal }: Listed): string =>
  state === "ended" ? `ended (${signal ?? exitCode})` : state === "waiting" ? "waiting for input" : state

const table = (rows: ReadonlyArray<ReadonlyArray<string>>): string => {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? []
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join("  ")
          .trimEnd()}\n`,
    )
    .join("")
}

export const list = defineNamed({
  summary: "List the project's terminals",
  usage: "list [options]",
  description: "Lists the project's terminals, and whether each is working, waiting for input or ended, with its code.",
  example: "ptyard list --all",
  takes: [0, 0],
  options: { all: { help: "Those of every project" }, json: { help: "Print them as JSON" }, ...projectOption },
  run: async ({ values }) => {
    const daemon = new Daemon(values.all ? "/" : values.project)
    const terminals = await daemon.orElse(daemon.call("list", { all: values.all }), () => [])
    const rowOf = (one: Listed) => [
      one.name,
      stateOf(one),
      ...(values.all ? [oneLine(one.project)] : []),
      oneLine(one.title.length > commandLength ? `${one.title.slice(0, commandLength)}…` : one.title),
    ]
    if (values.json) await print(`${JSON.stringify(terminals)}\n`)
    else if (terminals.length > 0) await print(table(terminals.map(rowOf)))
    else remark(values.all ? "No terminals." : `No terminals in the project ${daemon.link.project}.`)
    return 0
  },
})

export const resize = defineNamed({
  summary: "Change a terminal's size",
  usage: "resize NAME COLS ROWS [options]",
  description: "Changes the terminal's size.",
  example: "ptyard resize vim 100 30",
  takes: [3, 3],
  options: projectOption,
  run: async ({ values, operands: [name = "", ...size] }) => {
    const [cols, rows] = size.map((given) => {
      if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= limits.size) return Number(given)
      throw new Error(`COLS and ROWS must be whole numbers from 1 to ${limits.size}, not ${JSON.stringify(given)}.`)
    })
    const daemon = new Daemon(values.project)
    await daemon.about([name], daemon.session(name, "resize", { size: { cols, rows } }))
    return 0
  },
})

export const kill = defineNamed({
  summary: "End terminals, and forget them",
  usage: "kill NAME… [options]",
  description: "Ends each terminal's program and all that it started, and forgets the terminal and its output.",
  example: "ptyard kill dev py",
  takes: [1, Infinity],
  options: projectOption,
  run: async ({ values, operands }) => {
    const daemon = new Daemon(values.project)
    const kills = [...new Set(operands)].map((name) => daemon.about([name], daemon.call("kill", { name })))
    const failures = (await Promise.allSettled(kills)).filter((outcome) => outcome.status === "rejected")
    for (const { reason } of failures) complain(reason)
    return failures.length > 0 ? statuses.ownError : 0
  },
})
