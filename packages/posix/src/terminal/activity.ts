import { statOf } from "../processes/procfs.js"
import { pollEvents, polled } from "./awaited.js"
import { canInspect } from "./reader.js"
import { blockedCall } from "./syscalls.js"

/** `idle`: waiting only for something to read. `clogged`: waiting for room to write, anywhere but standard output. */
export type Activity = "idle" | "clogged" | "working" | "unknown"

/** What a relay is doing: a process with one thread that copies between descriptors in a `poll` loop. */
export const activityOf = (pid: number): Activity => {
  if (!canInspect) return "unknown"
  try {
    const call = blockedCall(pid)
    const [first = 0n, second = 0n] = call?.args ?? []
    if (call?.name === "write") return first === 1n ? "working" : "clogged"
    if (call?.name !== "poll" && call?.name !== "ppoll") return "working"
    if (polled(pid, first, second, pollEvents.writable).length > 0) return "clogged"
    return statOf(pid)?.state === "S" ? "idle" : "working"
  } catch {
    return "unknown"
  }
}
