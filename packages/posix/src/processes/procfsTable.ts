import { findHidden } from "./hidden.js"
import type { Listing, ProcessTable } from "./ProcessTable.js"
import { tryReadProc } from "./procFiles.js"
import { entryOf, listPids, statOf } from "./procfs.js"

/** Where the kernel stands in handing out pids, which it does in rising order, starting over at the top. */
interface PidCounter {
  /** Processes and threads created since boot. */
  readonly forks: number
  readonly lastPid: number
  /** Processes and threads that exist. */
  readonly tasks: number
}

/** Not a number where a sandbox's /proc does not count, so that it never looks unchanged. */
const countForks = (): number => Number(/^processes ([1-9]\d*)/m.exec(tryReadProc("stat") ?? "")?.[1])

const readPidCounter = (forks: number): PidCounter => {
  const [, tasks, lastPid] = /\/(\d+) (\d+)/.exec(tryReadProc("loadavg") ?? "") ?? []
  return { forks, lastPid: Number(lastPid), tasks: Number(tasks) }
}

/** Tells whether a pid may have been given to a new process between two readings. When in doubt, it may. */
export const issuedBetween = (before: PidCounter, after: PidCounter, pidMax: number): ((pid: number) => boolean) => {
  // A task can hold three numbers, with its group's and its session's, and the counter skips those in use.
  const furthest = after.forks - before.forks + 3 * before.tasks
  if (!(furthest < pidMax / 2)) return () => true
  return before.lastPid <= after.lastPid
    ? (pid) => pid > before.lastPid && pid <= after.lastPid
    : (pid) => pid > before.lastPid || pid <= after.lastPid
}

/** A sandbox may put a file that never changes in the place of /proc/stat, so its count must be seen to move. */
let isCountLive = false

const listing = (pidMax: number, forks: number, before?: PidCounter): Listing => {
  const counter = readPidCounter(forks)
  const pids = new Set(listPids())
  return {
    pids,
    // The counter is read again, to cover the numbers that were issued during the listing.
    mayBeNew: issuedBetween(before ?? counter, readPidCounter(forks), pidMax),
    next: () => {
      const forksNow = countForks()
      isCountLive ||= forksNow > forks
      return isCountLive && forksNow === forks ? undefined : listing(pidMax, forksNow, counter)
    },
  }
}

/** Linux's processes, from /proc. */
export const procfsTable: ProcessTable = {
  list: () => listing(Number(tryReadProc("sys/kernel/pid_max")), countForks()),
  read: (pids) => [...pids].flatMap((pid) => statOf(pid) ?? []),
  findHidden,
  command: (pid) =>
    Buffer.from(tryReadProc(`${entryOf(pid)}/cmdline`)?.split("\0")[0] ?? "", "latin1").toString() || undefined,
  environment: (pid) => tryReadProc(`${entryOf(pid)}/environ`),
}
