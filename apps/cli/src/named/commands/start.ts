import { resolve } from "node:path"
import { type ExitStatus, limits, shellStatus } from "@ptyard/core"
import type { Values } from "../../arguments.js"
import type { WaitRequest } from "../../daemon/requests.js"
import { integerOf } from "../../optionValues.js"
import { remark } from "../../remark.js"
import { attachTo, windowSize } from "../attach/attachTo.js"
import { detachKeyOf, detachKeyOption } from "../attach/detachKey.js"
import { Daemon } from "../Daemon.js"
import { defineNamed } from "../NamedCommand.js"
import { hasWaitOption, report, waitOf, waitOptions } from "../waiting.js"
import { printLines } from "./read.js"

/** A server never asks for input, so by default a start shows only its first moments. */
const briefMs = 2_000

const firstWait = (values: Values<typeof waitOptions>): WaitRequest | undefined => {
  const wait = waitOf(values, "input")
  return wait === undefined || hasWaitOption(values) ? wait : { ...wait, waitMs: briefMs }
}

const variableIn = (assignment: string): [string, string] => {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(assignment) ?? []
  if (name === undefined) throw new Error(`--env must be NAME=VALUE, not ${JSON.stringify(assignment)}.`)
  return [name, value]
}

/** `--attach` with no terminal to attach, as under a task runner. */
const followToExit = async (daemon: Daemon, name: string): Promise<number> => {
  const [exit] = await Promise.all([
    daemon.session<ExitStatus>(name, "exit"),
    printLines(daemon, { name, follow: true }),
  ])
  return shellStatus(exit)
}

export const start = defineNamed({
  summary: "Start a program, or your shell, in a terminal that stays",
  usage: "start NAME [options] [-- COMMAND…]",
  description: `Starts a program, or your shell, with your directory and variables, and waits as send does. With no wait option
it waits for at most 2 s, which is no failure. If the same command already runs under the name, that one is used.`,
  example: "ptyard start dev --pattern 'ready on' -- npm run dev",
  operands: "name and command",
  takes: [1, Infinity],
  options: {
    cwd: { value: "DIR", help: "The program's directory (default: this one)" },
    cols: { value: "N", help: "The width (default 120)" },
    rows: { value: "N", help: "The height (default 40)" },
    env: { value: "K=V", repeatable: true, help: "Add a variable. Repeatable" },
    attach: { help: "Show it in your terminal, as attach does, in place of the wait" },
    ...detachKeyOption,
    ...waitOptions,
  },
  run: async ({ values, operands: [name = "", command, ...args] }) => {
    if (values.attach && (hasWaitOption(values) || values.json)) throw new Error("Give --attach or a wait, not both.")
    const wait = values.attach ? undefined : firstWait(values)
    const detachKey = detachKeyOf(values)
    const window = values.attach ? windowSize() : undefined
    const daemon = new Daemon(values.project)
    const request = {
      name,
      command,
      args,
      cwd: resolve(values.cwd ?? "."),
      cols: integerOf("cols", values.cols, 1, limits.size) ?? window?.cols,
      rows: integerOf("rows", values.rows, 1, limits.size) ?? window?.rows,
      env: Object.fromEntries(values.env.map(variableIn)),
      baseEnvironment: process.env as Record<string, string>,
      wait,
    }
    const { runsIn, ...waited } = await daemon.starting(() => daemon.call("start", request))
    if (runsIn !== undefined) remark(`${name} was already running, in ${runsIn}.`)
    if (values.attach && window === undefined) return followToExit(daemon, name)
    if (values.attach) return attachTo(daemon, name, { detachKey, fromStart: !waited.isReused, readOnly: false })
    return report(waited, wait, { json: values.json, isBrief: !hasWaitOption(values) })
  },
})

export const restart = defineNamed({
  summary: "End a terminal's program, and start it again",
  usage: "restart NAME [options]",
  description: "Starts the same command again, with the directory and variables that it had, and waits as start does.",
  example: "ptyard restart dev --pattern 'ready on'",
  takes: [1, 1],
  options: waitOptions,
  run: async ({ values, operands: [name = ""] }) => {
    const wait = firstWait(values)
    const daemon = new Daemon(values.project)
    const waited = await daemon.about([name], daemon.call("restart", { name, wait }))
    return report(waited, wait, { json: values.json, isBrief: !hasWaitOption(values) })
  },
})
