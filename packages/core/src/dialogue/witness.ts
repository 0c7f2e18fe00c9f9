// What the kernel says of who reads the terminal, in the terms that the verdict needs.
import type { Reader, Surroundings } from "../driver/PtyDriver.js"

/** A thread that is blocked on the terminal. */
export interface Reading extends Pick<Surroundings, "isAlone" | "isRunning" | "hasTimer" | "hearsOthers"> {
  /** The read's own time limit. */
  readonly timeoutMs: number | undefined
  /** The same process was reading before the last write. */
  readonly isSameProcess: boolean
  /** `new`: one has started since the last write. */
  readonly children: "none" | "old" | "new"
}

/** `unknown` where the kernel will not say. */
export type Witness = Reading | "no reader" | "unknown"

/** A driver that tells nothing of the surroundings means by `reading` that the program waits. */
const alone: Surroundings = { process: 0, isAlone: true, isRunning: false, hasTimer: false, hearsOthers: false }

const childrenOf = ({ newestChild }: Surroundings, earlier: Surroundings | undefined): Reading["children"] => {
  if (newestChild === undefined) return "none"
  return earlier !== undefined && newestChild > (earlier.newestChild ?? -1) ? "new" : "old"
}

/** `before` is who was reading just before the last write. */
export const witnessOf = (reader: Reader, before: Reader | undefined): Witness => {
  if (reader.state !== "reading") return reader.state === "busy" ? "no reader" : "unknown"
  const { surroundings = alone } = reader
  const earlier = before?.state === "reading" ? before.surroundings : undefined
  return {
    ...surroundings,
    timeoutMs: reader.surroundings && reader.timeoutMs,
    isSameProcess: earlier?.process === surroundings.process,
    children: childrenOf(surroundings, earlier),
  }
}

/** A single thread waits for the terminal alone, with no time limit, as `cat` does. */
export const isPlainRead = (reading: Reading | undefined): boolean =>
  reading?.isAlone === true && reading.timeoutMs === undefined

/** Whether the verdict follows from this, whatever the screen shows. */
export const isConclusive = (witness: Witness): boolean =>
  witness === "no reader" || (witness !== "unknown" && isPlainRead(witness))

/** Nothing but input can wake it. */
export const isClosedOff = (reading: Reading | undefined): boolean =>
  reading !== undefined &&
  !reading.isRunning &&
  !reading.hasTimer &&
  !reading.hearsOthers &&
  reading.children === "none"
