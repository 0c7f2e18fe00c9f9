import { existsSync } from "node:fs"
import { getPriority } from "node:os"
import type { ProcessSettings } from "@ptyard/core"
import type { ResourceLimits } from "@ptyard/core/internal"
import { resourceLimitsOf } from "@ptyard/posix/internal"

/** Node raises its soft limit on open files as it starts, so only its parent still shows the one that the user set. */
const givenLimits = (): ResourceLimits => {
  const [own, { nofile }] = [resourceLimitsOf("self"), resourceLimitsOf(process.ppid)]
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
