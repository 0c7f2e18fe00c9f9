import { SpawnError } from "@ptyard/core"
import { errnoOf, messageOf } from "./errno.js"

const shortages = new Set(["EMFILE", "ENFILE", "EAGAIN", "ENOMEM", "ENOSPC"])

/** Whether a spawn failed for want of descriptors, terminals, processes or memory. */
export const isShortage = (cause: unknown): boolean => shortages.has(errnoOf(cause) ?? "")

export const outOfResources = (failure: string, cause: unknown): SpawnError => {
  const setting = process.platform === "darwin" ? "kern.tty.ptmx_max" : "kernel.pty.max"
  const remedy = `End some sessions, or raise the limit on open files, processes or terminals (${setting}).`
  return new SpawnError({
    reason: "OutOfResources",
    message: `${failure}: ${messageOf(cause).replace(/\.$/, "")}. ${remedy}`,
    cause,
  })
}
