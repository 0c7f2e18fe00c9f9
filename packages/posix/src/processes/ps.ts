// Running `ps`, and reading what it prints. Only columns that both macOS and Linux have are asked for.
import { spawnSync } from "node:child_process"
import { errnoOf } from "../errno.js"
import { systemPath } from "../systemPath.js"

/** One line of `ps`. */
export interface PsRow {
  readonly pid: number
  readonly parent: number
  readonly group: number
  /** The foreground group of its terminal, or -1. */
  readonly foreground: number
  /** The name of its controlling terminal. */
  readonly terminal: string | undefined
  /** As in `ProcessStat`. */
  readonly state: string
  readonly leadsSession: boolean
  /** The digits of the second in which it began, from the year down. */
  readonly started: number
  /** Its arguments, joined by spaces. */
  readonly commandLine: string
}

const months = "JanFebMarAprMayJunJulAugSepOctNovDec"
/** BSD's letters for a long sleep and for a wait in the kernel, and Linux's for a stop under a debugger. */
const states: Readonly<Record<string, string>> = { I: "S", U: "D", t: "T" }
const row = /^ *(\d+) +(\d+) +(\d+) +(-?\d+) +(\S+) +(\S+) +\w+ (\w+) +(\d+) ([\d:]+) (\d+) *(.*)$/gm

const columns = (...names: Array<string>): Array<string> => names.flatMap((name) => ["-o", `${name}=`])
const rowColumns = columns("pid", "ppid", "pgid", "tpgid", "tty", "stat", "lstart", "args")

/** The living processes in the output of `ps`, which lists those that have ended too. */
export const parseRows = (text: string): Array<PsRow> =>
  [...text.matchAll(row)].flatMap((fields) => {
    const [, pid, parent, group, foreground, terminal = "", flags = "", month = "", day, time = "", year] = fields
    const state = flags.charAt(0)
    // On Linux, a process whose first thread has ended shows as a zombie with threads.
    if (state === "X" || (state === "Z" && !flags.includes("l"))) return []
    const date = Number(year) * 10_000 + (months.indexOf(month) / 3 + 1) * 100 + Number(day)
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      foreground: Number(foreground) > 0 ? Number(foreground) : -1,
      terminal: /^[?-]/.test(terminal) ? undefined : terminal,
      state: states[state] ?? state,
      leadsSession: flags.includes("s"),
      started: date * 1_000_000 + Number(time.replaceAll(":", "")),
      commandLine: fields[11] ?? "",
    }
  })

/** Throws if `ps` could not answer, which must never look like an answer that nothing runs. */
const ps = (args: ReadonlyArray<string>): { text: string; ownPid: number } => {
  const env = { PATH: systemPath(), TZ: "UTC0", LC_CTYPE: "en_US.UTF-8" }
  // Detached, so that a Ctrl-C at the host's own terminal does not end it.
  const options = { cwd: "/", env, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 30_000, detached: true } as const
  const { error, status, stdout, stderr, pid } = spawnSync("ps", args, options)
  // Status 1 with no complaint means that none of the pids exists.
  if (error === undefined && (status === 0 || (status === 1 && stderr === ""))) return { text: stdout, ownPid: pid }
  const message = `ps could not list processes (${error?.message ?? stderr.trim().split("\n")[0]})`
  throw Object.assign(new Error(message), { code: errnoOf(error) })
}

/** The rows of some processes, or of all. */
export const psRows = (pids?: ReadonlyArray<number>): Array<PsRow> => {
  const { text, ownPid } = ps(["-ww", ...rowColumns, ...(pids === undefined ? ["-A"] : ["-p", pids.join(",")])])
  return parseRows(text).filter(({ pid }) => pid !== ownPid)
}

/** Whether `ps` lists itself, as our child. In a sandbox it may be forbidden, or describe another pid namespace. */
export const psSeesItself = (): boolean => {
  const { text, ownPid } = ps(["-A", ...columns("pid", "ppid")])
  return new RegExp(`^ *${ownPid} +${process.pid}$`, "m").test(text)
}

/** `argv[0]` on macOS. */
export const psCommand = (pid: number): string => ps(["-ww", ...columns("comm"), "-p", `${pid}`]).text.trim()

/** Each process's arguments and then its variables, all joined by spaces. */
export const psEnvironments = (pids: ReadonlyArray<number>): Map<number, string> => {
  const { text } = ps(["eww", ...columns("pid", "args"), "-p", pids.join(",")])
  return new Map([...text.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid, words = ""]) => [Number(pid), words]))
}
