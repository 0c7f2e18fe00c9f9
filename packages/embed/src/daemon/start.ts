import { spawn } from "node:child_process"
import { closeSync, fstatSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { connect } from "node:net"
import { join } from "node:path"
import { setTimeout as delay } from "node:timers/promises"
import { DaemonError } from "./DaemonError.js"
import { type Home, makeHome } from "./home.js"

/** A start takes well under a second. This is for a machine that is swapping. */
const startSeconds = 60
/** How often a caller looks, while another starts the daemon. */
const lookMs = 40
/** A longer log starts afresh with the next daemon. */
const maxLogBytes = 1_048_576

/**
 * What the daemon keeps of its first caller's variables. The rest may be secrets, or the mark by which the caller's
 * own terminal is swept when it is killed.
 */
const kept =
  /^(HOME|PATH|USER|LOGNAME|TMPDIR|TEMP|TMP|LANG|LC_\w+|LD_LIBRARY_PATH|SystemRoot|ComSpec|PTYARD_(?!MARK$)\w+)$/i

const answers = ({ socket }: Home): Promise<boolean> =>
  new Promise((resolve) => {
    const probe = connect(socket, () => {
      probe.destroy()
      resolve(true)
    }).on("error", ({ code }: NodeJS.ErrnoException) => resolve(code === "EAGAIN"))
  })

const isAlive = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/**
 * Takes the right to start the daemon, and gives the files to remove afterwards; or undefined if another caller has it.
 * Two callers who both removed a dead holder's file could each then take it. So they compete for a file named after it.
 */
const claim = (home: Home, after = "first"): ReadonlyArray<string> | undefined => {
  const file = join(home.directory, `start-${after}.lock`)
  try {
    writeFileSync(file, String(process.pid), { flag: "wx", mode: 0o600 })
    return [file]
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error
  }
  try {
    const [holder, { mtimeMs, ino }] = [readFileSync(file, "utf8"), statSync(file)]
    const isHeld = Date.now() - mtimeMs < startSeconds * 1_000 && (holder === "" || isAlive(Number(holder)))
    const rest = isHeld ? undefined : claim(home, String(ino))
    return rest && [file, ...rest]
  } catch {
    // Its holder has just let go.
    return undefined
  }
}

const cannotStart = ({ log }: Home, why: string): DaemonError =>
  new DaemonError("unusable", `The daemon could not start: ${why.replace(/\.?$/, ".")} Its log is ${log}.`)

/** The daemon's own last words, or else the line of a stack trace that names the error. */
const causeIn = (log: string): string | undefined =>
  [...log.matchAll(/^ptyard: (.+)|^(\w*Error\b.+)/gm)].map(([, own, thrown]) => own ?? thrown).at(-1)

/** Runs `ptyard daemon run`, which prints a line once it listens. */
const launch = (home: Home, [program = "ptyard", ...args]: ReadonlyArray<string>): Promise<void> =>
  new Promise((resolve, reject) => {
    const isLong = (statSync(home.log, { throwIfNoEntry: false })?.size ?? 0) > maxLogBytes
    const log = openSync(home.log, isLong ? "w" : "a", 0o600)
    const logStart = fstatSync(log).size
    const variables = Object.entries(process.env).filter(([name]) => kept.test(name))
    const daemon = spawn(program, [...args, "daemon", "run"], {
      cwd: "/",
      env: { ...Object.fromEntries(variables), PTYARD_HOME: home.directory },
      detached: true,
      windowsHide: true,
      stdio: ["ignore", "pipe", log],
    })
    closeSync(log)
    const finish = (why?: string): void => {
      clearTimeout(timer)
      daemon.stdout?.destroy()
      daemon.removeAllListeners("exit").unref()
      if (why === undefined) resolve()
      else reject(cannotStart(home, why))
    }
    const timer = setTimeout(() => {
      daemon.kill("SIGKILL")
      finish(`it did not listen within ${startSeconds} s`)
    }, startSeconds * 1_000)
    daemon.stdout?.once("data", () => finish())
    daemon.on("error", ({ message }) => finish(message))
    daemon.on("exit", (code, signal) => {
      const said = statSync(home.log, { throwIfNoEntry: false }) && readFileSync(home.log).subarray(logStart).toString()
      finish(causeIn(said ?? "") ?? `it ended with ${signal ?? `status ${code}`}`)
    })
  })

/** Returns once a daemon answers. Of the callers who find none, one runs `ptyard`, a command line, to start it. */
export const startDaemon = async (home: Home, ptyard: ReadonlyArray<string>): Promise<void> => {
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
