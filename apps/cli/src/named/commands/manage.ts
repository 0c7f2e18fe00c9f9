import { type Command, limits, type SessionInfo } from "@ptyard/core"
import { clip, statuses } from "@ptyard/core/internal"
import type { DaemonStatus } from "@ptyard/server"
import { complain } from "../../exiting.js"
import { remark } from "../../remark.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { print } from "../print.js"
import { outcomeOf, table } from "../table.js"

const commandLength = 100

/** A terminal in a list. With `--json`, users read these fields. */
interface Listed extends Pick<SessionInfo, "exitCode" | "signal" | "title" | "cwd" | "pid"> {
  readonly name: string
  /** `running` is for a program of which it cannot be told. */
  readonly state: "working" | "waiting" | "stopped" | "running" | "ended" | "lost"
  readonly project: string
  readonly command: ReadonlyArray<string>
  readonly lastCommand: Command | undefined
  /** Absent where they cannot be told. */
  readonly ports: ReadonlyArray<number> | undefined
}

/** Each question takes a connection, of which the daemon has only so many. */
const askedAtOnce = 32

const describe = async (daemon: Daemon, info: SessionInfo): Promise<Listed> => {
  const { id: name, status, exitCode, signal, title, command, args, cwd, pid } = info
  const isRunning = status === "running" || status === "killing"
  const finished = status === "lost" ? status : "ended"
  const activity = isRunning ? await daemon.call(info, "activity").catch(() => "unknown" as const) : finished
  const state = activity === "unknown" ? "running" : activity
  // It fails where no shell command has run.
  const last = await daemon.call(info, "commandOutput", { command: "last", maxLength: 1 }).catch(() => undefined)
  const ports = await daemon.call(info, "ports").catch(() => undefined)
  const facts = { ports, project: daemon.link.project, title, command: [command, ...args], cwd, pid }
  return { name, state, exitCode, signal, ...facts, lastCommand: last?.command }
}

const listOf = async (daemon: Daemon): Promise<ReadonlyArray<Listed>> => {
  const [all, listed] = [await daemon.list(), [] as Listed[]]
  while (listed.length < all.length) {
    const next = all.slice(listed.length, listed.length + askedAtOnce)
    listed.push(...(await Promise.all(next.map((info) => describe(daemon, info)))))
  }
  return listed
}

const listOfEveryProject = async (daemon: Daemon): Promise<ReadonlyArray<Listed>> => {
  const listed: Array<Listed> = []
  // Unlike the status, this starts a daemon if there are records, and checks its release.
  await daemon.list()
  for (const project of (await daemon.post<DaemonStatus>("/daemon/status")).projects)
    listed.push(...(await listOf(new Daemon(project))))
  return listed
}

const stateOf = ({ state, exitCode, signal }: Listed): string =>
  state === "ended" ? `ended (${signal ?? exitCode})` : state === "waiting" ? "waiting for input" : state

/** A shell's command that runs, or how its last one ended. */
const lastCommandIn = ({ lastCommand }: Listed): string =>
  lastCommand === undefined ? "" : `  [${outcomeOf(lastCommand)}: ${clip(lastCommand.text, commandLength)}]`

export const list = defineNamed({
  summary: "List the project's terminals",
  usage: "list [options]",
  description:
    "Lists the project's terminals, and whether each is working, waiting for input, stopped, ended or lost, with the\nports that it listens on. A shell's row ends with the command that runs, or how the last one ended.",
  example: "ptyard list --all",
  takes: [0, 0],
  options: { all: { help: "Those of every project" }, json: { help: "Print them as JSON" }, ...projectOption },
  run: async ({ values }) => {
    const daemon = new Daemon(values.all ? "/" : values.project)
    const terminals = await daemon.orElse((values.all ? listOfEveryProject : listOf)(daemon), () => [])
    const rowOf = (one: Listed) => [
      one.name,
      [stateOf(one), ...(one.ports ?? []).map((port) => `:${port}`)].join(" "),
      ...(values.all ? [one.project] : []),
      clip(one.title, commandLength) + lastCommandIn(one),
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
    const [cols = 0, rows = 0] = size.map((given): number => {
      if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= limits.size) return Number(given)
      throw new Error(`COLS and ROWS must be whole numbers from 1 to ${limits.size}, not ${JSON.stringify(given)}.`)
    })
    await new Daemon(values.project).call(name, "resize", { size: { cols, rows } })
    return 0
  },
})

export const kill = defineNamed({
  summary: "End terminals, and forget them",
  usage: "kill NAME… [options]",
  description: "Ends each terminal's program and all that it started, and deletes the terminal's output and record.",
  example: "ptyard kill dev py",
  takes: [1, Infinity],
  options: projectOption,
  run: async ({ values, operands }) => {
    const daemon = new Daemon(values.project)
    const kills = [...new Set(operands)].map(async (name) => {
      const terminal = await daemon.call(name, "info")
      // `remove` alone would leave what has outlived a program that ended by itself.
      await daemon.call(terminal, "kill")
      await daemon.call(terminal, "remove")
    })
    const failures = (await Promise.allSettled(kills)).filter((outcome) => outcome.status === "rejected")
    for (const { reason } of failures) complain(reason)
    return failures.length > 0 ? statuses.ownError : 0
  },
})
