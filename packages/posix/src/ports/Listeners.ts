import type { Listener } from "@ptyard/core"
import { setTimeout } from "@ptyard/core/internal"
import type { ProcessTree } from "../processes/ProcessTree.js"
import { tableKind } from "../processes/systemTable.js"
import { lsofSockets } from "./lsofSockets.js"
import { procfsSockets } from "./procfsSockets.js"

const table = { procfs: procfsSockets, ps: lsofSockets, none: undefined }[tableKind]

/** Listing the sockets costs twice what a spawn does. So it is put off, and done once for all that still run by then. */
const stocktakeMs = 100

/** Who listens on TCP ports, as one program's terminal sees it. */
export class Listeners {
  private static readonly awaitingStocktake = new Set<Listeners>()
  /** The sockets that listened just after the program began. Any other is newer than the program. */
  private early: ReadonlySet<string> | undefined

  constructor(private readonly tree: ProcessTree) {
    // A run of lsof costs too much to make for a question that may never come.
    if (table !== procfsSockets) return
    if (Listeners.awaitingStocktake.add(this).size === 1) setTimeout(Listeners.takeStock, stocktakeMs).unref()
  }

  private static async takeStock(): Promise<void> {
    const running = [...Listeners.awaitingStocktake].filter(({ tree }) => !tree.isReleased)
    Listeners.awaitingStocktake.clear()
    const sockets = running.length === 0 ? undefined : await procfsSockets.all().catch(() => undefined)
    const early = sockets && new Set(sockets.map(({ id }) => id))
    for (const one of running) one.early = early
  }

  /** As `PtyProcess.listeners`. Rejects if the system will not tell. */
  async find(port: number | undefined): Promise<Array<Listener>> {
    if (table === undefined) throw new Error("this system does not say which processes those are")
    const held = () => {
      const pids = this.tree.members().map(({ pid }) => pid)
      if (this.tree.blindness !== undefined) throw new Error(this.tree.blindness)
      return table.heldBy(pids)
    }
    if (port === undefined) return (await held()).map(({ port, id }) => ({ port, id, owner: "own" }))
    const sockets = (await table.all()).filter((socket) => socket.port === port && socket.isOnLoopback)
    const own = new Set(sockets.length === 0 ? [] : (await held()).map(({ id }) => id))
    const isNewer = (id: string): boolean => this.early?.has(id) === false
    return sockets.map(({ id }) => ({ port, id, owner: own.has(id) ? "own" : isNewer(id) ? "newer" : "older" }))
  }
}
