import { existsSync } from "node:fs"
import type { Reader } from "@ptyard/core"
import { errnoOf } from "../errno.js"
import type { ProcessStat } from "../processes/ProcessTable.js"
import { hasProcfs, listProc, readProc, statOf } from "../processes/procfs.js"
import { awaitedBy } from "./awaited.js"
import { filesOf, surroundingsOf } from "./surroundings.js"
import { blockedCall, knowsCalls } from "./syscalls.js"

/** Whether the kernel can be asked who is reading a terminal. */
export const canInspect: boolean = hasProcfs && knowsCalls && existsSync("/proc/self/syscall")

export const busy: Reader = { state: "busy" }
export const unknown: Reader = { state: "unknown" }

/** These hand their terminal to a server, which reads it from outside the session. */
const clients = /^(tmux(: client)?|screen|emacsclient)$/

type Tree = () => ReadonlyArray<ProcessStat>

const probeThread = (stat: ProcessStat, thread: number, device: string, tree: Tree): Reader => {
  const { pid } = stat
  const call = blockedCall(pid, thread)
  if (call === undefined) return busy
  const { descriptors, timeoutMs } = awaitedBy(pid, call)
  const files = filesOf(pid, descriptors).map((file) => (file === "/dev/tty" ? device : file))
  if (!files.includes(device)) return busy
  const surroundings = surroundingsOf(stat, files, timeoutMs, tree)
  const status = readProc(`${pid}/task/${thread}/status`)
  // A stopped thread still shows its call. One that has woken since may be counted asleep in some other call.
  if (!status.includes("\nState:\tS") || String(blockedCall(pid, thread)?.args) !== String(call.args)) return busy
  const sleeps = Number(/^voluntary_ctxt_switches:\s*(\d+)/m.exec(status)?.[1])
  return { state: "reading", thread, sleeps, timeoutMs, surroundings }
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
export const findReader = (foreground: Iterable<ProcessStat>, device: string, tree: Tree): Reader =>
  firstReading(foreground, (stat) => {
    const { pid, name, threads } = stat
    if (clients.test(name)) return unknown
    return orRefusal(pid, () =>
      firstReading(threads === 1 ? [pid] : listProc(`${pid}/task`), (thread) =>
        orRefusal(pid, () => probeThread(stat, thread, device, tree)),
      ),
    )
  })
