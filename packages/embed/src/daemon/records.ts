import { readdirSync, readFileSync } from "node:fs"
import { homedir, hostname, userInfo } from "node:os"
import { join } from "node:path"
import { orUndefined } from "@ptyard/posix/internal"
import type { Home } from "./home.js"

/** Machines may share a home directory, and one must not take another's running terminals for lost ones. */
const machineName = (): string =>
  process.platform === "linux"
    ? orUndefined(() => readFileSync("/etc/machine-id", "utf8").trim()) || hostname()
    : "local"

/**
 * Where the terminals' records are. The account's home directory decides, and not `HOME` or `XDG_STATE_HOME`: the
 * daemon's first caller may have had throw-away values for those.
 */
export const recordsDirectory = ({ directory, isNamed, isPipe }: Home): string =>
  isNamed || isPipe
    ? join(directory, "terminals")
    : join(orUndefined(() => userInfo().homedir) || homedir(), ".local/state/ptyard/terminals", machineName())

/** Whether a daemon that was started now might have terminals to show. */
export const hasRecords = (home: Home): boolean =>
  orUndefined(() => readdirSync(recordsDirectory(home), { withFileTypes: true }))?.some((entry) =>
    entry.isDirectory(),
  ) ?? false
