// Linux's processes by the pids that this host knows them by, whoever's /proc it has.
import { orUndefined } from "../errno.js"
import { isInteractive } from "./inferences.js"
import { OuterProc } from "./OuterProc.js"
import { jobControlBit, type ProcessStat } from "./ProcessTable.js"
import { listProc, statusNumbers, tryReadProc } from "./procFiles.js"

const isWanted = process.platform === "linux" && process.env.PTYARD_PROCFS !== "0"
const ownStatus = isWanted ? tryReadProc("self/status") : undefined
const isNested = statusNumbers(ownStatus, "NSpid").length > 1

/** Whether /proc leaves out other users' processes, and those of our own that may not be traced, such as `su`. */
export const hidesProcesses: boolean =
  isWanted && /^\S+ \/proc proc \S*hidepid=/m.test(tryReadProc("self/mounts") ?? "")

/** Set where /proc is an outer namespace's. Its processes are told from others' by descent, so none may be hidden. */
export const outerProc: OuterProc | undefined = isNested && !hidesProcesses ? OuterProc.of(ownStatus) : undefined

/** The name of a process's folder under /proc. */
export const entryOf = (pid: number): number => outerProc?.entryOf(pid) ?? pid

/** Every pid that /proc shows. */
export const listPids = (): Array<number> => outerProc?.list() ?? listProc("")

const testOnOurselves = (): string | undefined => {
  if (!isWanted) return process.platform === "linux" ? "PTYARD_PROCFS is 0" : "this system has no /proc"
  if (ownStatus === undefined) return "/proc is not mounted, or does not show this process"
  const isOurs = isNested ? outerProc !== undefined : statusNumbers(ownStatus, "Tgid")[0] === process.pid
  if (!isOurs) return "/proc belongs to another pid namespace"
  return orUndefined(listPids)?.includes(process.pid) ? undefined : "/proc cannot be listed"
}

/** Why processes cannot be read from /proc here, if they cannot. `PTYARD_PROCFS=0` makes Linux take macOS's path. */
export const procfsProblem: string | undefined = testOnOurselves()

/** `field` takes the numbers of proc(5). */
const readStat = (entry: number): { name: string; state: string; field(number: number): number } => {
  const text = tryReadProc(`${entry}/stat`) ?? ""
  // The name may hold spaces and brackets of its own.
  const nameEnd = text.lastIndexOf(")")
  const fields = text.slice(nameEnd + 2).split(" ")
  const name = text.slice(text.indexOf("(") + 1, nameEnd)
  return { name, state: fields[0] || "X", field: (number) => Number(fields[number - 3]) }
}

/** gVisor's /proc has 0 in some fields. This process has code, and ignores SIGPIPE, so a 0 in its own shows that. */
const tells = (field: number): boolean =>
  procfsProblem === undefined && readStat(entryOf(process.pid)).field(field) !== 0
const [tellsCode, tellsIgnored] = [tells(26), tells(33)]

const inferIgnored = (entry: number): number =>
  isInteractive((tryReadProc(`${entry}/cmdline`) ?? "").replaceAll("\0", " ").trim()) ? jobControlBit : 0

const ownPid = (entry: number): number => outerProc?.ownNumbers(entry).pid ?? entry

/** The wait status of a child that `parent` has failed to collect, if the kernel will tell. */
export const uncollectedStatus = (pid: number, parent: number): number | undefined => {
  const { state, field } = readStat(entryOf(pid))
  // The kernel shows 0 for a status that it withholds, and for the wait channel too.
  return state === "Z" && ownPid(field(4)) === parent && field(35) !== 0 ? field(52) : undefined
}

/** Undefined once the process has ended, even if its parent has not yet collected it, and while it is hidden. */
export const statOf = (pid: number): ProcessStat | undefined => {
  const entry = entryOf(pid)
  const { name, state, field } = readStat(entry)
  // A process whose first thread has ended shows as a zombie while the others run.
  if (state === "X" || (state === "Z" && field(20) <= 1)) return undefined
  const { group, session } = outerProc?.ownNumbers(entry) ?? { group: field(5), session: field(6) }
  return {
    pid,
    name,
    state,
    parent: ownPid(field(4)),
    group,
    session,
    terminal: field(7),
    // In an outer /proc, a group that has lost its first process can be named only by its members.
    foreground: field(8) <= 0 ? field(8) : field(8) === field(5) ? group : ownPid(field(8)) || -1,
    threads: field(20),
    started: field(22),
    ignored: field(33) || (tellsIgnored ? 0 : inferIgnored(entry)),
    isLoading: tellsCode && field(23) > 0 && field(26) === 0,
  }
}
