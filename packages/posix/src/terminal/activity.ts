import { entryOf, statOf } from "../processes/procfs.js"
import { pollEvents, polled } from "./awaited.js"
import { blockedCall, canInspect } from "./syscalls.js"

/** `idle`: waiting only for something to read. `clogged`: waiting for room to write, anywhere but standard output. */
export type Activity = "idle" | "clogged" | "working" | "unknown"

/** What a relay is doing: a process with one thread that copies between descriptors in a `poll` loop. */
export const activityOf = (pid: number): Activity => {
  if (!canInspect) return "unknown"
  try {
    const entry = entryOf(pid)
    const call = blockedCall(entry)
    if (call?.name === "opaque") return "unknown"
    const [first = 0n, second = 0n] = call?.args ?? []
    if (call?.name === "write") return first === 1n ? "working" : "clogged"
    if (call?.name !== "poll" && call?.name !== "ppoll") return "working"
    if (polled(entry, first, second, pollEvents.writable).length > 0) return "clogged"
    return statOf(pid)?.state === "S" ? "idle" : "working"
  } catch {
    return "unknown"
  }
}
