import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "@ptyard/core/internal"
import { orUndefined, probeSocket } from "@ptyard/posix/internal"
import { DaemonError } from "./DaemonError.js"
import { type Home, makeHome } from "./home.js"
import { cannotStart, launch, startSeconds } from "./launch.js"
import { checkDaemonCanStay } from "./sandbox.js"

/** How often a caller looks, while another starts the daemon. */
const lookMs = 40
/** A lock is empty between two system calls of its holder. One that stays empty for longer has been abandoned. */
const unsignedMs = 1_000

export const delay = (ms: number): Promise<void> => new Promise<void>((resolve) => setTimeout(resolve, ms))

const answers = async ({ socket }: Home): Promise<boolean> => (await probeSocket(socket)) === "live"

const isAlive = (pid: number): boolean => orUndefined(() => process.kill(pid, 0)) === true

/**
 * Takes the right to start the daemon, and gives the files to remove afterwards; or undefined if another caller has it.
 * A dead holder's file is left in place, since two callers who both removed it could each then make it anew. They
 * compete instead for a second file, which is named after the first one's inode.
 */
const claim = (home: Home, after = "first"): ReadonlyArray<string> | undefined => {
  const file = join(home.directory, `start-${after}.lock`)
  try {
    writeFileSync(file, String(process.pid), { flag: "wx", mode: 0o600 })
    return [file]
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    // A full disk takes the file's name, and refuses its text. The records must still be within reach.
    if (syscall === "write") return [file]
    if (code !== "EEXIST") throw error
  }
  try {
    const [holder, { mtimeMs, ino }] = [readFileSync(file, "utf8"), statSync(file)]
    const ageMs = Math.abs(Date.now() - mtimeMs)
    const isHeld = holder === "" ? ageMs < unsignedMs : ageMs < startSeconds * 1_000 && isAlive(Number(holder))
    const rest = isHeld ? undefined : claim(home, String(ino))
    return rest && [file, ...rest]
  } catch {
    // Its holder has just let go.
    return undefined
  }
}

/** Returns once a daemon answers. Of the callers who find none, one runs `ptyard`, a command line, to start it. */
export const startDaemon = async (home: Home, ptyard: ReadonlyArray<string>): Promise<void> => {
  checkDaemonCanStay()
  makeHome(home)
  for (; !(await answers(home)); await delay(lookMs)) {
    let lock: ReadonlyArray<string> | undefined
    try {
      lock = claim(home)
      // The last holder may have finished between the look and the claim.
      if (lock !== undefined) return (await answers(home)) ? undefined : await launch(home, ptyard)
    } catch (error) {
      // A daemon whose starter was killed may have come up meanwhile, and kept ours out.
      if (await answers(home)) return
      throw error instanceof DaemonError ? error : cannotStart(home, (error as Error).message)
    } finally {
      for (const file of lock ?? []) rmSync(file, { force: true })
    }
  }
}
