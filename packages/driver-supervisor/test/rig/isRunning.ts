import { readFileSync } from "node:fs"

/** A zombie has ended: only its parent has yet to notice. */
export const isRunning = (pid: number | undefined) => {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
  } catch {
    return false
  }
}
