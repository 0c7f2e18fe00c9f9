// Reading the files under /proc. A process's folder there is named by `entryOf`, which is not always its pid.
import { closeSync, openSync, readdirSync, readSync } from "node:fs"
import { withSpareDescriptor } from "../descriptors.js"
import { orUndefined } from "../errno.js"

const scratch = Buffer.allocUnsafe(16_384)

/**
 * Reads a file under /proc at half the cost of `readFileSync`, which asks for a size that /proc does not give. It stops
 * early once the text matches `enough`.
 */
export const readProc = (path: string, enough?: RegExp): string =>
  withSpareDescriptor(() => {
    const fd = openSync(`/proc/${path}`, "r")
    try {
      let text = ""
      for (let count = readSync(fd, scratch); count > 0; count = enough?.test(text) ? 0 : readSync(fd, scratch))
        text += scratch.toString("latin1", 0, count)
      return text
    } finally {
      closeSync(fd)
    }
  })

/** Undefined when the process has gone, or is not ours to look at. */
export const tryReadProc = (path: string): string | undefined => orUndefined(() => readProc(path))

/** The numbered entries of a directory under /proc: processes, or one process's threads or descriptors. */
export const listProc = (path: string): Array<number> =>
  withSpareDescriptor(() => readdirSync(`/proc/${path}`))
    .map(Number)
    .filter(Number.isInteger)

/** The numbers on one line of a `status` file. */
export const statusNumbers = (status: string | undefined, name: string): Array<number> =>
  new RegExp(`^${name}:\\s+(.*\\d)`, "m")
    .exec(status ?? "")?.[1]
    ?.split(/\s+/)
    .map(Number) ?? []
