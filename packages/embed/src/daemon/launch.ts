// Starts the daemon so that nothing about this process shows in it: see also detach.sh.

import type { ChildProcess, spawn as Spawn } from "node:child_process"
import { closeSync, existsSync, fstatSync, openSync, readdirSync, readFileSync, statSync } from "node:fs"
import { getPriority, userInfo } from "node:os"
import { clearTimeout, setTimeout } from "@ptyard/core/internal"
import { markOfNobody, markVariable, orUndefined, systemPath } from "@ptyard/posix/internal"
import { DaemonError } from "./DaemonError.js"
import detach from "./detach.sh.generated.js"
import type { Home } from "./home.js"

/** A start takes well under a second. This is for a machine that is swapping. */
export const startSeconds = 60
/** A longer log starts afresh with the next daemon. */
const maxLogBytes = 1_048_576

/** What the daemon needs of its first caller's variables in order to run. No terminal gets them. */
const kept =
  /^(HOME|PATH|USER|LOGNAME|LD_LIBRARY_PATH|SystemRoot|ComSpec|LOCALAPPDATA|PTYARD_(PROCFS|OTHER_NAMESPACES))$/i

const variablesFor = ({ directory }: Home): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
  PTYARD_HOME: directory,
  [markVariable]: markOfNobody,
})

/** Linux's `O_CLOEXEC`. */
const closesOnExec = 0o2000000

/** Descriptors that a child would inherit, such as a lock that the caller's shell holds. On macOS, Node passes none on. */
const inheritedDescriptors = (): Array<number> =>
  (orUndefined(() => readdirSync("/proc/self/fdinfo")) ?? []).map(Number).filter((fd) => {
    const flags = orUndefined(() => /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, "utf8"))?.[1])
    return fd > 2 && flags !== undefined && (Number.parseInt(flags, 8) & closesOnExec) === 0
  })

/**
 * Where systemd's user manager listens, if a scope of its would outlast this process's cgroup. A login session does
 * better unless the user lingers: the manager stops at the last logout, and a session stays while it has a process.
 */
const managerToJoin = (): string | undefined => {
  const directory = `/run/user/${process.geteuid?.()}`
  if (!existsSync(`${directory}/systemd/private`)) return undefined
  const isInSession = /\/session-\w+\.scope/.test(readFileSync("/proc/self/cgroup", "utf8"))
  return isInSession && !existsSync(`/var/lib/systemd/linger/${userInfo().username}`) ? undefined : directory
}

const spawnDetached = (spawn: typeof Spawn, home: Home, command: ReadonlyArray<string>, log: number): ChildProcess => {
  const [program = "ptyard", ...args] = command
  const env = variablesFor(home)
  const options = { cwd: "/", detached: true, windowsHide: true }
  const stdio: Array<"ignore" | "pipe" | number> = ["ignore", "pipe", log]
  if (process.platform === "win32") return spawn(program, args, { ...options, env, stdio })
  const blank = openSync("/dev/null", "r")
  try {
    // `spawn` cannot close a descriptor, and dash cannot name one above 9. So each is replaced.
    for (const fd of inheritedDescriptors()) stdio[fd] = blank
    const settings = [orUndefined(managerToJoin) ?? "", String(getPriority())]
    return spawn("/bin/sh", ["-c", detach, "ptyard", ...settings, program, ...args], {
      ...options,
      env: { ...env, PATH: env.PATH ? `${env.PATH}:/usr/bin:/bin` : systemPath() },
      stdio: Array.from(stdio, (stream) => stream ?? "ignore"),
    })
  } finally {
    closeSync(blank)
  }
}

export const cannotStart = ({ log }: Home, why: string): DaemonError =>
  new DaemonError("unusable", `The daemon could not start: ${why.replace(/\.?$/, ".")} Its log is ${log}.`)

/** The daemon's own last words, or else the line of a stack trace that names the error. */
const causeIn = (text: string): string | undefined =>
  [...text.matchAll(/^ptyard: (.+)|^(\w*Error\b.+)/gm)].map(([, own, thrown]) => own ?? thrown).at(-1)

/** Runs `ptyard daemon run`, which prints a line once it listens. */
export const launch = async (home: Home, ptyard: ReadonlyArray<string>): Promise<void> => {
  // Loading this takes a millisecond, which a command that finds its daemon need not spend.
  const { spawn } = await import("node:child_process")
  return new Promise((resolve, reject) => {
    const isLong = (statSync(home.log, { throwIfNoEntry: false })?.size ?? 0) > maxLogBytes
    const log = openSync(home.log, isLong ? "w" : "a", 0o600)
    const logStart = fstatSync(log).size
    const child = spawnDetached(spawn, home, [...ptyard, "daemon", "run"], log)
    closeSync(log)
    let printed = ""
    const finish = (why?: string): void => {
      clearTimeout(timer)
      child.stdout?.removeAllListeners("end").destroy()
      child.unref()
      if (why === undefined) resolve()
      else reject(cannotStart(home, why))
    }
    const timer = setTimeout(() => {
      // The daemon still holds the pipe, so the pid that the script printed is still its own.
      const pid = /^\d+$/m.exec(printed)?.[0]
      orUndefined(() => (pid === undefined ? child.kill("SIGKILL") : process.kill(Number(pid), "SIGKILL")))
      finish(`it did not listen within ${startSeconds} s`)
    }, startSeconds * 1_000)
    child.on("error", ({ message }) => finish(message))
    child.stdout?.on("data", (bytes) => {
      printed += bytes
      if (printed.includes("listening on ")) finish()
    })
    child.stdout?.on("end", () => {
      const logged = orUndefined(() => readFileSync(home.log).subarray(logStart).toString()) ?? ""
      finish(causeIn(logged + printed) ?? "it ended without a word")
    })
  })
}
