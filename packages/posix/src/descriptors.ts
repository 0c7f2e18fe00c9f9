import { closeSync, openSync } from "node:fs"
import { errnoOf } from "./errno.js"

let spare: number | undefined

const reserve = (): void => {
  try {
    spare ??= openSync("/dev/null", "r")
  } catch {
    // There is none to be had. The next call tries again.
  }
}

/**
 * Runs `use`, which needs one descriptor for a moment, even when the host has none left. Otherwise every process would
 * look dead just then, and ending a session is how such a host recovers.
 */
export const withSpareDescriptor = <A>(use: () => A): A => {
  try {
    return use()
  } catch (error) {
    if (spare === undefined || !["EMFILE", "ENFILE"].includes(errnoOf(error) ?? "")) throw error
    closeSync(spare)
    spare = undefined
    return use()
  } finally {
    reserve()
  }
}

/**
 * Throws `EMFILE` unless the host can open `count` more descriptors. Call it before a spawn that would leak if it ran
 * out halfway, as `child_process.spawn` does, which takes two for each pipe and two for itself.
 */
export const ensureDescriptors = (count: number): void => {
  const taken: Array<number> = []
  try {
    while (taken.length < count) taken.push(openSync("/dev/null", "r"))
  } catch (error) {
    throw Object.assign(new Error(`the host has too many open files (${errnoOf(error)})`), { code: errnoOf(error) })
  } finally {
    for (const fd of taken) closeSync(fd)
  }
}
