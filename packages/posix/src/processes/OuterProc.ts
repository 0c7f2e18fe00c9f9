import { listProc, statusNumbers, tryReadProc } from "./procFiles.js"
import { exists } from "./signals.js"

/** No folder under /proc has this number. */
const noEntry = 0

/**
 * The /proc of an outer pid namespace, as a sandbox has that may not mount its own. It lists every process under its
 * outer number, which `kill` would take for another process or for none. Only `status` gives our own numbers too.
 */
export class OuterProc {
  private entries = new Map<number, number>()

  private constructor(
    /** How many namespaces down from that one we are. */
    readonly depth: number,
    /** The outer number of our namespace's first process. Other sandboxes use our numbers too, but not below it. */
    readonly root: number,
  ) {}

  /** Given the host's own `status`. Undefined if the host does not descend from its namespace's first process. */
  static of(status: string | undefined): OuterProc | undefined {
    const depth = statusNumbers(status, "NSpid").length - 1
    for (let numbers = statusNumbers(status, "NSpid"); numbers.length > depth; ) {
      if (numbers[depth] === 1) return new OuterProc(depth, numbers[0] ?? noEntry)
      status = tryReadProc(`${statusNumbers(status, "PPid")[0]}/status`)
      numbers = statusNumbers(status, "NSpid")
    }
    return undefined
  }

  /** A process's pid, group and session as we number them. Each is 0 if it lies outside our namespace. */
  ownNumbers(entry: number): { pid: number; group: number; session: number } {
    const status = tryReadProc(`${entry}/status`)
    const own = (name: string): number => statusNumbers(status, name)[this.depth] ?? 0
    return { pid: own("NSpid"), group: own("NSpgid"), session: own("NSsid") }
  }

  /** The folder of one of our pids. */
  entryOf(pid: number): number {
    const known = this.entries.get(pid)
    if (known !== undefined && this.ownNumbers(known).pid === pid) return known
    if (!exists(pid) && pid !== process.pid) return noEntry
    this.list()
    return this.entries.get(pid) ?? noEntry
  }

  /** The pids of our namespace. */
  list(): Array<number> {
    const nested = new Map<number, number>()
    for (const entry of listProc("")) {
      const pid = statusNumbers(tryReadProc(`${entry}/status`), "NSpid")[this.depth]
      if (pid !== undefined) nested.set(entry, pid)
    }
    const ours = new Set([this.root])
    this.entries = new Map(
      [...nested].filter(([entry]) => this.descends(entry, ours)).map(([entry, pid]) => [pid, entry]),
    )
    return [...this.entries.keys()]
  }

  /** Whether a process descends from one of `ours`, to which it is then added. */
  private descends(entry: number, ours: Set<number>): boolean {
    const parentOf = (): number => statusNumbers(tryReadProc(`${entry}/status`), "PPid")[0] ?? noEntry
    // A parent that ends during the search hands its children to another, so the search is then made again.
    for (let tried = noEntry; !ours.has(entry); ) {
      const parent = parentOf()
      if (parent === tried || parent === noEntry) return false
      if (this.descends(parent, ours)) ours.add(entry)
      tried = parent
    }
    return true
  }
}
