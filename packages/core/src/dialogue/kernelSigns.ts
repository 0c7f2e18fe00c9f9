// What the kernel says of the process that reads the terminal, in the terms that the verdict needs.
import type { Reader, Surroundings } from "../driver/PtyDriver.js"

/** A thread that is blocked on the terminal, and what goes on around it. */
export interface Reading extends Omit<Surroundings, "process" | "newestChild"> {
  /** The read's own time limit, which in an event loop is the time to its next timer. */
  readonly timeoutMs: number
  /** The same process was reading before the last write. */
  readonly isSameProcess: boolean
  readonly hasChild: boolean
  /** The same process has started a child since the last write. */
  readonly hasNewChild: boolean
  /** Nothing but input can wake it. */
  readonly isClosedOff: boolean
}

/** A driver that tells nothing of the surroundings means by `reading` that the program waits. */
const alone: Surroundings = { process: 0, isAlone: true, isRunning: false, hasTimer: false, hearsOthers: false }

/** `before` is who was reading just before the last write. */
export const readingOf = (reader: Reader, before: Reader | undefined): Reading | undefined => {
  if (reader.state !== "reading") return undefined
  const { process, newestChild = -1, ...around } = reader.surroundings ?? alone
  const earlier = before?.state === "reading" ? before.surroundings : undefined
  const [isSameProcess, hasChild] = [earlier?.process === process, newestChild >= 0]
  return {
    ...around,
    timeoutMs: (reader.surroundings && reader.timeoutMs) ?? Infinity,
    isSameProcess,
    hasChild,
    hasNewChild: isSameProcess && newestChild > (earlier?.newestChild ?? -1),
    isClosedOff: !around.isRunning && !around.hasTimer && !around.hearsOthers && !hasChild,
  }
}

/** A single thread waits for the terminal alone, with no time limit, as `cat` does. */
export const isPlainRead = (reading: Reading | undefined): boolean =>
  reading?.isAlone === true && reading.timeoutMs === Infinity
