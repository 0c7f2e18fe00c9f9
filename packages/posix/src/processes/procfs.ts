import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs"
import { withSpareDescriptor } from "../descriptors.js"
import { orUndefined } from "../errno.js"
import type { ProcessStat } from "./ProcessTable.js"

/** Whether this system describes its processes as Linux does. `PTYARD_PROCFS=0` makes Linux take macOS's path. */
export const hasProcfs: boolean =
  process.platform === "linux" && process.env.PTYARD_PROCFS !== "0" && existsSync("/proc/self/stat")

const scratch = Buffer.allocUnsafe(16_384)

/** Reads a file under /proc at half the cost of `readFileSync`, which asks for a size that /proc does not give. */
export const readProc = (path: string): string =>
  withSpareDescriptor(() => {
    const fd = openSync(`/proc/${path}`, "r")
    try {
      let text = ""
      for (let count = readSync(fd, scratch); count > 0; count = readSync(fd, scratch))
        text += scratch.toString("latin1", 0, count)
      return text
    } finally {
      closeSync(fd)
    }
  })

/** Undefined when the process has gone, or is not ours to look at. */
export const tryReadProc = (path: string): string | undefined => orUndefined(() => readProc(path))

/** The numbered entries of a directory under /proc: processes, or one process's threads. */
export const listProc = (path: string): Array<number> =>
  withSpareDescriptor(() => readdirSync(`/proc/${path}`))
    .map(Number)
    .filter((id) => id > 0)

/** `field` takes the numbers of proc(5). */
const readStat = (pid: number): { name: string; state: string; field(number: number): number } => {
  const text = tryReadProc(`${pid}/stat`) ?? ""
  // The name may hold spaces and brackets of its own.
  const nameEnd = text.lastIndexOf(")")
  const fields = text.slice(nameEnd + 2).split(" ")
  const name = text.slice(text.indexOf("(") + 1, nameEnd)
  return { name, state: fields[0] || "X", field: (number) => Number(fields[number - 3]) }
}

/** The wait status of a child that `parent` has failed to collect, if the kernel will tell. */
export const uncollectedStatus = (pid: number, parent: number): number | undefined => {
  const { state, field } = readStat(pid)
  // The kernel shows 0 for a status that it withholds, and for the wait channel too.
  return state === "Z" && field(4) === parent && field(35) !== 0 ? field(52) : undefined
}

/** Undefined once the process has ended, even if its parent has not yet collected it. */
export const statOf = (pid: number): ProcessStat | undefined => {
  const { name, state, field } = readStat(pid)
  // A process whose first thread has ended shows as a zombie while the others run.
  if (state === "X" || (state === "Z" && field(20) <= 1)) return undefined
  return {
    pid,
    name,
    state,
    parent: field(4),
    group: field(5),
    session: field(6),
    terminal: field(7),
    foreground: field(8),
    threads: field(20),
    started: field(22),
    ignored: field(33),
  }
}
