import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as delay } from "node:timers/promises"
import { type Home, recordsDirectory } from "@ptyard/embed/daemon"
import { orUndefined, probeSocket, systemTable } from "@ptyard/posix/internal"

const lookMs = 20

/** A pid is used again. A pid with its start time is not. */
const identityOf = (pid: number): string | undefined => {
  const [stat] = orUndefined(() => systemTable?.read([pid])) ?? []
  return stat && `${pid} ${stat.started}`
}

/**
 * One daemon at a time has the records, since a second would take the first's running terminals for lost ones. Its
 * socket cannot say so: a daemon lives on for a moment after it has closed that, or after somebody has removed it.
 */
export class RecordsLock {
  readonly directory: string
  readonly #file: string

  constructor(readonly home: Home) {
    this.directory = recordsDirectory(home)
    this.#file = join(this.directory, "daemon.pid")
  }

  /** Waits for an earlier daemon to go, and throws if it stays. False if the directory cannot be made. */
  async take(patienceMs: number): Promise<boolean> {
    for (const deadline = performance.now() + patienceMs; ; await delay(lookMs)) {
      if ((await probeSocket(this.home.socket)) === "live") throw new Error("Another daemon is running.")
      const holder = orUndefined(() => readFileSync(this.#file, "utf8"))
      const pid = Number.parseInt(holder ?? "", 10)
      if (!(pid > 0) || identityOf(pid) !== holder) break
      if (performance.now() > deadline)
        throw new Error(
          `The daemon with pid ${pid} has the records in ${this.directory}, and does not answer at ${this.home.socket}. ` +
            "It may be stopped, or see another /tmp. End it, or set PTYARD_HOME to have a daemon of your own.",
        )
    }
    this.#write()
    return orUndefined(() => statSync(this.directory).isDirectory()) ?? false
  }

  /** Makes the directory and the lock again, if they have been removed. */
  renew(): void {
    if (!existsSync(this.#file)) this.#write()
  }

  release(): void {
    orUndefined(() => rmSync(this.#file))
  }

  /** A full disk must not keep the records that are there from being read. */
  #write(): void {
    orUndefined(() => {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      writeFileSync(this.#file, identityOf(process.pid) ?? "", { mode: 0o600 })
    })
  }
}
