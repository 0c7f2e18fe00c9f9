// Two facts that macOS's `ps` does not print, worked out from those that it does.
import { type ProcessStat, unknownSession } from "./ProcessTable.js"
import type { PsRow } from "./ps.js"

const init = 1

/**
 * Gives each process's session. A terminal names it, but every process loses its terminal when the session's leader
 * exits. From then on the evidence is what was seen `before`, and the process's group or parent.
 */
export const sessionsOf = (
  rows: ReadonlyArray<PsRow>,
  before: ReadonlyMap<number, Pick<ProcessStat, "started" | "session">>,
): ((row: PsRow) => number) => {
  const byPid = new Map(rows.map((row) => [row.pid, row]))
  const byTerminal = new Map(
    rows.filter((row) => row.leadsSession && row.terminal).map((row) => [row.terminal, row.pid]),
  )
  const evident = (row: PsRow): number | undefined => {
    if (row.leadsSession) return row.pid
    // The only way out of a session is to lead a new one.
    const earlier = before.get(row.pid)
    return byTerminal.get(row.terminal) ?? (earlier?.started === row.started ? earlier.session : undefined)
  }
  const byGroup = new Map(rows.filter((row) => evident(row) !== undefined).map((row) => [row.group, evident(row)]))

  const sessionOf = (row: PsRow): number => {
    const known = evident(row) ?? byGroup.get(row.group)
    if (known !== undefined) return known
    const groupLeader = byPid.get(row.group)
    // A session's first group has the session's number, and outlives its leader in a daemon or a child of `sh -c`.
    if (groupLeader === undefined) return row.group
    const parent = groupLeader.parent === init ? undefined : byPid.get(groupLeader.parent)
    // Noted first, so that a parent that has joined its child's group cannot send this in circles.
    byGroup.set(row.group, unknownSession)
    if (parent !== undefined) byGroup.set(row.group, sessionOf(parent))
    return byGroup.get(row.group) ?? unknownSession
  }
  return sessionOf
}

const optionsWithValues = / (?:--rcfile|--init-file|[-+][oO]) \S+| (?:-C|--init-command)\b.*/g

/** Whether a shell with these arguments takes commands from its terminal: it has `-i`, or no script to run. */
export const isInteractive = (commandLine: string): boolean => {
  const words = commandLine.replace(optionsWithValues, "").split(" ").slice(1)
  const firstOperand = words.findIndex((word) => !/^[-+]/.test(word))
  return firstOperand === -1 || words.slice(0, firstOperand).some((option) => /^-[a-z]*i/.test(option))
}
