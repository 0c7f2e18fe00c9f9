import { existsSync, type FSWatcher, lstatSync, readlinkSync, rmSync, watch } from "node:fs"
import { type Home, makeHome, pointAgentLink } from "@ptyard/embed/daemon"
import { orUndefined } from "@ptyard/posix/internal"

/** `rm -r` removes the files and then the directory, and fails if one of them has come back in between. */
const settleMs = 50
/** How soon to try again, if the directory cannot be made or watched. */
const retryMs = 1_000

interface Repairs {
  /** Makes the socket again, and whatever else of the daemon's is gone. */
  remake(): void
  /** The user has deleted the directory that they named. */
  onEviction(): void
}

/** Keeps the daemon's files in its directory, from which a cleaner of `/tmp` may remove them at any time. */
export class Residence {
  /** Each terminal's link to an ssh agent, with where it last led. */
  readonly #links = new Map<string, string>()
  #watcher: FSWatcher | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(readonly home: Home) {}

  /** False if there is no such agent. */
  addLink(link: string, agent: string | undefined): boolean {
    if (!pointAgentLink(link, agent)) return false
    this.#links.set(link, readlinkSync(link))
    return true
  }

  removeLink(link: string): void {
    if (this.#links.delete(link)) orUndefined(() => rmSync(link))
  }

  /** Gives the function that ends the watch. */
  watch(repairs: Repairs): () => void {
    if (!this.home.isPipe) this.#repair(repairs)
    return () => {
      clearTimeout(this.#timer)
      this.#watcher?.close()
    }
  }

  #repairIn(ms: number, repairs: Repairs): void {
    this.#timer ??= setTimeout(() => this.#repair(repairs), ms)
  }

  #repair(repairs: Repairs): void {
    const { directory, isNamed } = this.home
    this.#timer = undefined
    if (isNamed && !existsSync(directory)) {
      repairs.onEviction()
      return
    }
    try {
      makeHome(this.home)
      // A directory that was made again is another one to the kernel, so each repair has a watch of its own.
      const earlier = this.#watcher
      const look = (): void => this.#repairIn(settleMs, repairs)
      this.#watcher = orUndefined(() => watch(directory, (event) => event === "rename" && look()).on("error", look))
      earlier?.close()
      repairs.remake()
      for (const [link, agent] of this.#links) {
        if (lstatSync(link, { throwIfNoEntry: false })) this.#links.set(link, readlinkSync(link))
        else pointAgentLink(link, agent)
      }
      // The user's quota of watches is spent.
      if (this.#watcher === undefined) this.#repairIn(retryMs, repairs)
    } catch {
      // The disk is full, or another user has taken the directory's name.
      this.#repairIn(retryMs, repairs)
    }
  }
}
