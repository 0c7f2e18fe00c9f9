import { existsSync, readFileSync } from "node:fs"
import { getPriority } from "node:os"
import type { ProcessSettings } from "@ptyard/core"
import { type ResourceLimits, resourceLimitsIn } from "@ptyard/core/internal"

const limitsOf = (pid: number | "self"): ResourceLimits => {
  try {
    return resourceLimitsIn(readFileSync(`/proc/${pid}/limits`, "utf8"))
  } catch {
    // A sandbox may hide `/proc`, or only the parent.
    return {}
  }
}

/** Node raises its soft limit on open files as it starts, so only its parent still shows the one that the user set. */
const givenLimits = (): ResourceLimits => {
  const [own, { nofile }] = [limitsOf("self"), limitsOf(process.ppid)]
  return nofile !== undefined && nofile.hard === own.nofile?.hard ? { ...own, nofile } : own
}

/** What a child of this process would inherit, for a program that the daemon starts in its place. */
export const ownSettings = (): ProcessSettings =>
  process.platform === "win32"
    ? {}
    : {
        umask: process.umask(),
        niceness: getPriority(),
        // Without this tool, as on macOS and Alpine, the daemon could not apply them.
        limits: existsSync("/usr/bin/prlimit") ? givenLimits() : undefined,
      }
