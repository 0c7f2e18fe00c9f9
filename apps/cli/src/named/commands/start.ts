import { resolve } from "node:path"
import { limits, type SessionInfo, shellStatus, type WaitResult } from "@ptyard/core"
import { integerOf } from "../../optionValues.js"
import { remark } from "../../remark.js"
import { attachTo, windowSize } from "../attach/attachTo.js"
import { detachKeyOf, detachKeyOption } from "../attach/detachKey.js"
import { causeOf, Daemon, type Named } from "../Daemon.js"
import { findOrSpawn, variablesFor } from "../findOrSpawn.js"
import { defineNamed } from "../NamedCommand.js"
import { printLines } from "../printLines.js"
import { report, reportNoWait } from "../report.js"
import { type Plan, planOf, waitFlags } from "../waitFlags.js"

/** A server never asks for input, so by default a start shows only its first moments. */
const briefMs = 2_000

const seeksReadyLine = ({ wait }: Plan): boolean => wait.pattern !== undefined && wait.since === undefined

/** The commands share a read position, so another `start` of the same name may use up the line that this one is for. */
const firstWait = (daemon: Daemon, terminal: Named, plan: Plan): Promise<WaitResult> =>
  daemon.call(terminal, "wait", {
    ...plan.wait,
    ...(seeksReadyLine(plan) && { from: "program" }),
    ...(!plan.isNamed && { timeoutMs: briefMs }),
  })

/** A second `start --pattern 'ready on'` asks whether the server is ready, and must not move the position back there. */
const waitAgain = async (daemon: Daemon, terminal: Named, plan: Plan): Promise<WaitResult> => {
  const { pattern, ignoreCase } = plan.wait
  const look = { pattern, ignoreCase, from: "program", provisional: true, timeoutMs: 0, maxLength: 1 } as const
  const isReady = seeksReadyLine(plan) && (await daemon.call(terminal, "wait", look)).reason === "pattern"
  const result = await (isReady
    ? daemon.call(terminal, "wait", { ...plan.wait, timeoutMs: 0 })
    : firstWait(daemon, terminal, plan))
  // A shell's command is not this start's, so its failure is only news.
  const { command, failedUnseen = [], ...rest } = result
  const failed = [...failedUnseen, ...(command?.exitCode || command?.outcome === "refused" ? [command] : [])]
  const reason = isReady && result.reason !== "exit" ? "pattern" : result.reason
  return { ...rest, reason, commandExit: undefined, ...(failed.length > 0 && { failedUnseen: failed }) }
}

/** Refuses a bad pattern before anything is started or ended. */
const checkPatterns = async (daemon: Daemon, { wait }: Plan): Promise<void> => {
  if ((wait.pattern ?? wait.screen ?? wait.filter) !== undefined) await daemon.post("/pty-sessions/check", wait)
}

const variableIn = (assignment: string): [string, string] => {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(assignment) ?? []
  if (name === undefined) throw new Error(`--env must be NAME=VALUE, not ${JSON.stringify(assignment)}.`)
  return [name, value]
}

/** A restart from a record names the variables that it lacks. This says so with the command's own flags. */
const askForEnv = (error: unknown): never => {
  const names = causeOf(error)?.names as ReadonlyArray<string> | undefined
  if (names === undefined) throw error
  throw new Error(`A record stores no variable's value. Add: ${names.map((name) => `--env ${name}=VALUE`).join(" ")}`)
}

/** `--attach` with no terminal to attach, as under a task runner. */
const followToExit = async (daemon: Daemon, terminal: SessionInfo): Promise<number> => {
  const [exit] = await Promise.all([daemon.call(terminal, "exit"), printLines(daemon, terminal.id, { follow: true })])
  return shellStatus(exit)
}

export const start = defineNamed({
  summary: "Start a program, or your shell, in a terminal that stays",
  usage: "start NAME [options] [-- COMMAND…]",
  description: `Starts a program, or your shell, with your directory and variables, and waits as send does. With no wait option
it waits for at most 2 s, which is no failure. If the same command already runs under the name, in the same
directory and with the same --env, that one is used.`,
  example: "ptyard start dev --pattern 'ready on' -- npm run dev",
  operands: "name and command",
  takes: [1, Infinity],
  options: {
    cwd: { value: "DIR", help: "The program's directory (default: this one)" },
    cols: { value: "N", help: "The width (default 120)" },
    rows: { value: "N", help: "The height (default 40)" },
    env: { value: "K=V", repeatable: true, help: "Add a variable. Repeatable" },
    attach: { help: "Show it in your terminal, as attach does, in place of the wait" },
    record: { value: "FILE", help: "Record the output, for render" },
    "record-waits": { help: "Keep what read --waits prints" },
    ...detachKeyOption,
    ...waitFlags,
  },
  run: async ({ values, operands: [name = "", command, ...args] }) => {
    const plan = planOf(values, "input")
    if (values.attach && (plan.isNamed || plan.json)) throw new Error("Give --attach or a wait, not both.")
    const detachKey = detachKeyOf(values)
    const window = values.attach ? windowSize() : undefined
    const daemon = new Daemon(values.project)
    const request = {
      name,
      isAttached: values.attach,
      record: values.record === undefined ? undefined : resolve(values.record),
      recordWaits: values["record-waits"],
      command,
      args,
      cwd: resolve(values.cwd ?? "."),
      cols: integerOf("cols", values.cols, 1, limits.size) ?? window?.cols,
      rows: integerOf("rows", values.rows, 1, limits.size) ?? window?.rows,
      env: Object.fromEntries(values.env.map(variableIn)),
    }
    await checkPatterns(daemon, plan)
    const { info, isReused } = await findOrSpawn(daemon, request)
    if (isReused) remark(`${name} was already running, so nothing was started.`)
    if (values.attach && window === undefined) return followToExit(daemon, info)
    if (values.attach) return attachTo(daemon, info, { detachKey, fromStart: !isReused, readOnly: false })
    if (plan.noWait) return reportNoWait(daemon, name, plan)
    const result = await (isReused ? waitAgain : firstWait)(daemon, info, plan)
    return report(daemon, result, plan, { isBrief: !plan.isNamed })
  },
})

export const restart = defineNamed({
  summary: "End a terminal's program, and start it again",
  usage: "restart NAME [options]",
  description: `Starts the same command again in the same directory, and waits as start does. It keeps its variables, but takes your
ssh agent and display. One that was read from a record takes all of yours, and needs its --env again.`,
  example: "ptyard restart dev --pattern 'ready on'",
  takes: [1, 1],
  options: {
    env: { value: "K=V", repeatable: true, help: "A variable. Together they replace those that --env gave" },
    ...waitFlags,
  },
  run: async ({ values, operands: [name = ""] }) => {
    const plan = planOf(values, "input")
    const daemon = new Daemon(values.project)
    await daemon.about([name], () => checkPatterns(daemon, plan))
    const env = values.env.length > 0 ? Object.fromEntries(values.env.map(variableIn)) : undefined
    const terminal = await daemon.call(name, "info")
    await daemon.call(terminal, "restart", { env, callerEnvironment: variablesFor(terminal.tags) }).catch(askForEnv)
    if (plan.noWait) return reportNoWait(daemon, name, plan)
    return report(daemon, await firstWait(daemon, name, plan), plan, { isBrief: !plan.isNamed })
  },
})
