import { existsSync, readlinkSync } from "node:fs"
import type { Reader } from "@ptyard/core"
import { errnoOf } from "../errno.js"
import type { ProcessStat } from "../processes/ProcessTable.js"
import { hasProcfs, listProc, readProc, statOf } from "../processes/procfs.js"
import { awaitedBy, epolled } from "./awaited.js"
import { blockedCall, knowsCalls } from "./syscalls.js"

/** Whether the kernel can be asked who is reading a terminal. */
export const canInspect: boolean = hasProcfs && knowsCalls && existsSync("/proc/self/syscall")

export const busy: Reader = { state: "busy" }
export const unknown: Reader = { state: "unknown" }

/** One event loop is often embedded in another, by waiting on its epoll set. */
const epollDepth = 2

const isTerminal = (pid: number, fd: number, device: string, depth = 0): boolean => {
  if (fd < 0) return false
  const file = readlinkSync(`/proc/${pid}/fd/${fd}`)
  if (file === device || file === "/dev/tty") return true
  if (file !== "anon_inode:[eventpoll]" || depth === epollDepth) return false
  return epolled(pid, fd).some((inner) => isTerminal(pid, inner, device, depth + 1))
}

const probeThread = (pid: number, thread: number, device: string): Reader => {
  const call = blockedCall(pid, thread)
  if (call === undefined) return busy
  const { descriptors, timeoutMs } = awaitedBy(pid, call)
  if (!descriptors.some((fd) => isTerminal(pid, fd, device))) return busy
  const status = readProc(`${pid}/task/${thread}/status`)
  // A stopped thread still shows its call. One that has woken since may be counted asleep in some other call.
  if (!status.includes("\nState:\tS") || String(blockedCall(pid, thread)?.args) !== String(call.args)) return busy
  return { state: "reading", thread, sleeps: Number(/^voluntary_ctxt_switches:\s*(\d+)/m.exec(status)?.[1]), timeoutMs }
}

/** A thread or a descriptor that vanished under the probe is a sign of work. A refusal is not. */
const orRefusal = (pid: number, probe: () => Reader): Reader => {
  try {
    return probe()
  } catch (error) {
    const code = errnoOf(error)
    // A process that is exiting refuses too, so only a sleeping one is in doubt.
    return (code === "EACCES" || code === "EPERM") && statOf(pid)?.state === "S" ? unknown : busy
  }
}

const firstReading = <A>(candidates: Iterable<A>, probe: (candidate: A) => Reader): Reader => {
  let verdict: Reader = busy
  for (const candidate of candidates) {
    const reader = probe(candidate)
    if (reader.state === "reading") return reader
    if (reader.state === "unknown") verdict = unknown
  }
  return verdict
}

/** Asks the kernel whether a thread of the terminal's foreground group is blocked reading it. */
export const findReader = (foreground: Iterable<ProcessStat>, device: string): Reader =>
  firstReading(foreground, ({ pid, threads }) =>
    orRefusal(pid, () =>
      firstReading(threads === 1 ? [pid] : listProc(`${pid}/task`), (thread) =>
        orRefusal(pid, () => probeThread(pid, thread, device)),
      ),
    ),
  )
