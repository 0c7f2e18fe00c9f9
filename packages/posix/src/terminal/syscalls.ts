import { readProc, tryReadProc } from "../processes/procfs.js"

type CallName =
  | "read"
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

/** The calls that matter here, by number. Those with the same leading arguments share a name. */
const tables: Readonly<Record<string, Readonly<Record<number, CallName>>>> = {
  x64: {
    0: "read",
    19: "read", // readv
    275: "read", // splice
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
  },
  arm64: {
    63: "read",
    65: "read", // readv
    76: "read", // splice
    64: "write",
    73: "ppoll",
    72: "pselect",
    22: "epoll_wait", // epoll_pwait
    441: "epoll_pwait2",
    98: "futex",
    101: "sleep", // nanosleep
    115: "sleep", // clock_nanosleep
    128: "restart",
  },
}

const names = tables[process.arch]

/** Whether this architecture's call numbers are known. */
export const knowsCalls: boolean = names !== undefined

export interface Call {
  readonly name: Exclude<CallName, "restart">
  readonly args: ReadonlyArray<bigint>
}

/** The call that a thread is blocked in, if it is one of those above. Throws if the kernel will not say. */
export const blockedCall = (pid: number, thread: number = pid): Call | undefined => {
  const task = `${pid}/task/${thread}`
  const [number, ...args] = readProc(`${task}/syscall`).split(" ", 7)
  const name = names?.[Number(number)]
  if (name === undefined || args.length < 6) return undefined
  if (name !== "restart") return { name, args: args.map(BigInt) }
  // A `poll` that was stopped and continued goes on under this number, as does a sleep.
  return tryReadProc(`${task}/wchan`)?.includes("poll") ? { name: "poll", args: args.map(BigInt) } : undefined
}
