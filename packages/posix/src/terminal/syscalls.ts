import { closeSync, openSync, readlinkSync, readSync } from "node:fs"
import { orUndefined } from "../errno.js"
import { readProc, statusNumbers, tryReadProc } from "../processes/procFiles.js"
import { procfsProblem } from "../processes/procfs.js"

type CallName =
  | "read"
  | "sendfile"
  | "write"
  | "poll"
  | "ppoll"
  | "select"
  | "pselect"
  | "epoll_wait"
  | "epoll_pwait2"
  | "futex"
  | "sleep"
  | "restart"
  /** It may wait for anything, and its arguments do not say for what. */
  | "opaque"

type CallTable = Readonly<Record<number, CallName>>

// The calls that matter here, by number. Those with the same leading arguments share a name.
const x64: CallTable = {
  0: "read",
  19: "read", // readv
  327: "read", // preadv2
  275: "read", // splice
  40: "sendfile",
  1: "write",
  7: "poll",
  271: "ppoll",
  23: "select",
  270: "pselect",
  232: "epoll_wait",
  281: "epoll_wait", // epoll_pwait
  441: "epoll_pwait2",
  202: "futex",
  35: "sleep", // nanosleep
  230: "sleep", // clock_nanosleep
  219: "restart",
  426: "opaque", // io_uring_enter
}

/** arm64's, which every newer 64-bit architecture shares. */
const generic: CallTable = {
  63: "read",
  65: "read", // readv
  286: "read", // preadv2
  76: "read", // splice
  71: "sendfile",
  64: "write",
  73: "ppoll",
  72: "pselect",
  22: "epoll_wait", // epoll_pwait
  441: "epoll_pwait2",
  98: "futex",
  101: "sleep", // nanosleep
  115: "sleep", // clock_nanosleep
  128: "restart",
  426: "opaque", // io_uring_enter
}

/** The tables, by the number that each gives to `read`. */
const tables: Readonly<Record<string, CallTable>> = { 0: x64, 63: generic }

/**
 * Asks the kernel what this very thread is doing, to which the true answer is: reading that answer. The number that it
 * gives for the call picks the table. `process.arch` would not do, since an emulator makes its own kernel's calls.
 */
const testOnOurselves = (): CallTable | string => {
  if (procfsProblem !== undefined) return procfsProblem
  const fd = orUndefined(() => openSync("/proc/thread-self/syscall", "r"))
  if (fd === undefined) return "the kernel does not say which call a thread is in"
  try {
    const line = Buffer.alloc(256)
    const [number = "", descriptor] = line.toString("latin1", 0, readSync(fd, line)).split(" ")
    const table = tables[number]
    if (table === undefined || Number(descriptor) !== fd) return "this kernel's call numbers are not known"
    const isDescribed =
      readlinkSync(`/proc/self/fd/${fd}`).endsWith("/syscall") &&
      statusNumbers(readProc("thread-self/status"), "voluntary_ctxt_switches").length === 1
    return isDescribed ? table : "/proc does not describe a thread in full"
  } catch {
    return "/proc refuses to describe a thread"
  } finally {
    closeSync(fd)
  }
}

const outcome = testOnOurselves()
const names: CallTable = typeof outcome === "string" ? {} : outcome

/** Why the kernel cannot be asked who is reading a terminal, if it cannot. */
export const inspectionProblem: string | undefined = typeof outcome === "string" ? outcome : undefined

/** Whether the kernel can be asked who is reading a terminal. It was asked about this process once, and was right. */
export const canInspect: boolean = inspectionProblem === undefined

export interface Call {
  readonly name: Exclude<CallName, "restart">
  readonly args: ReadonlyArray<bigint>
}

/**
 * The call that a thread is blocked in, if it is one of those above. `entry` and `thread` are folders under /proc.
 * Throws if the kernel will not say.
 */
export const blockedCall = (entry: number, thread: number = entry): Call | undefined => {
  const task = `${entry}/task/${thread}`
  const [number, ...registers] = readProc(`${task}/syscall`).split(" ")
  if (registers.length < 8) return undefined
  const args = registers.slice(0, 6).map(BigInt)
  // A 32-bit program has call numbers of its own. Its stack pointer and program counter, which come last, give it away.
  if (registers.slice(6).every((address) => BigInt(address) < 2n ** 32n)) return { name: "opaque", args }
  const name = names[Number(number)]
  if (name !== "restart") return name && { name, args }
  // A `poll` that was stopped and continued goes on under this number, as does a sleep.
  const channel = tryReadProc(`${task}/wchan`) ?? "0"
  return channel.includes("poll") ? { name: "poll", args } : channel === "0" ? { name: "opaque", args } : undefined
}
