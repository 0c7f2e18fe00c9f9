import { orUndefined } from "../errno.js"
import { isInteractive, sessionsOf } from "./inferences.js"
import { jobControlBit, type Listing, type ProcessStat, type ProcessTable, programName } from "./ProcessTable.js"
import { type PsRow, psCommand, psEnvironments, psRows, psSeesItself } from "./ps.js"

type Entry = ProcessStat & Pick<PsRow, "commandLine">

const entriesOf = (rows: ReadonlyArray<PsRow>, before: ReadonlyMap<number, Entry>): Map<number, Entry> => {
  const sessionOf = sessionsOf(rows, before)
  const entryOf = (row: PsRow): Entry => ({
    ...row,
    name: programName(row.commandLine.split(" ", 1)[0] ?? ""),
    session: sessionOf(row),
    terminal: row.terminal === undefined ? 0 : 1,
    threads: 1,
    ignored: isInteractive(row.commandLine) ? jobControlBit : 0,
  })
  return new Map(rows.map((row) => [row.pid, entryOf(row)]))
}

/** The processes of a system with no /proc, such as macOS. Each run of `ps` blocks the host, so answers are shared. */
export class PsTable implements ProcessTable {
  private latest = new Map<number, Entry>()
  /** Whether `latest` was taken in this turn of the event loop. */
  private isFresh = false
  private newcomers: Array<number> = []
  private environments: Map<number, string> | undefined

  /** False where there is no `ps`, or it is wrong about itself. */
  static get works(): boolean {
    return orUndefined(psSeesItself) === true
  }

  list(before = this.latest): Listing {
    const now = entriesOf(psRows(), this.latest)
    const mayBeNew = (pid: number): boolean => !now.has(pid) || now.get(pid)?.started !== before.get(pid)?.started
    this.latest = now
    this.newcomers = [...now.keys()].filter(mayBeNew)
    this.environments = undefined
    this.isFresh = true
    void Promise.resolve().then(() => {
      this.isFresh = false
    })
    return { pids: new Set(now.keys()), mayBeNew, next: () => this.list(now) }
  }

  read(pids: Iterable<number>): Array<ProcessStat> {
    const wanted = [...pids]
    const isListed = wanted.every((pid) => this.isFresh && this.latest.has(pid))
    const entries = isListed ? this.latest : entriesOf(psRows(wanted), this.latest)
    return wanted.flatMap((pid) => entries.get(pid) ?? [])
  }

  command(pid: number): string | undefined {
    return psCommand(pid) || undefined
  }

  environment(pid: number): string | undefined {
    this.environments ??= psEnvironments([...new Set([pid, ...this.newcomers])])
    const words = this.environments.get(pid)
    const commandLine = this.latest.get(pid)?.commandLine
    if (words === undefined || commandLine === undefined) return undefined
    // An argument that looks like a variable is not one. Other arguments than those listed mean an `exec` since.
    return words.startsWith(commandLine) ? words.slice(commandLine.length).replaceAll(" ", "\0") : ""
  }
}
