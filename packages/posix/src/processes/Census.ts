import { serialIn } from "./mark.js"
import { countForks, issuedBetween, type PidCounter, readPidCounter } from "./pidCounter.js"
import { listProc, type ProcessStat, statOf, tryReadProc } from "./procfs.js"

/** How long a process with no readable environment is taken to be in the middle of `exec`. */
const execMs = 250
/** Keeps a long run of spawns from leaving one long update for later. */
const spawnsPerUpdate = 64

/** The processes that one program started, itself included. */
export interface Family {
  readonly serial: number
  /** The start time of each, by pid. */
  readonly members: Map<number, number>
}

/**
 * Knows which family each process on the machine belongs to, if any. No process can join a family after its birth,
 * so each is examined once, for all families together, and while nothing forks there is nothing to do.
 */
export class Census {
  private readonly families = new Map<number, Family>()
  /** By the id of the terminal's session, for as long as that number cannot be another session's. */
  private readonly sessions = new Map<number, Family>()
  /** Sessions whose leader has exited. Only their members keep the number from being reused. */
  private readonly leaderless = new Set<number>()
  private readonly owners = new Map<number, Family>()
  /** When each process that could not yet be judged was first seen. */
  private readonly undecided = new Map<number, number>()
  private readonly pidMax = Number(tryReadProc("sys/kernel/pid_max"))
  private counter: PidCounter = readPidCounter(countForks())
  /** What exists before the first family is nobody's, and is never examined. */
  private seen = new Set(listProc(""))

  /** Whether a process may yet turn out to be in a family. */
  get isUndecided(): boolean {
    return this.undecided.size > 0
  }

  /** Call it before the program starts. */
  open(serial: number): Family {
    const family = { serial, members: new Map() }
    this.families.set(serial, family)
    if (serial % spawnsPerUpdate === 0) this.update()
    return family
  }

  /** Names the program, which leads the terminal's session or is about to. */
  lead(family: Family, pid: number): void {
    this.sessions.set(pid, family)
    this.leaderless.delete(pid)
    const leader = statOf(pid)
    if (leader !== undefined) this.enrol(family, leader)
  }

  leaderExited(family: Family, pid: number): void {
    if (this.sessions.get(pid) === family) this.leaderless.add(pid)
  }

  close(family: Family, leader: number | undefined): void {
    this.families.delete(family.serial)
    for (const pid of family.members.keys()) this.owners.delete(pid)
    family.members.clear()
    if (leader !== undefined && this.sessions.get(leader) === family) this.forgetSession(leader)
  }

  /** The members that are alive now. */
  living(family: Family): Array<ProcessStat> {
    this.update()
    const living = this.recheck(family)
    // The last member may have forked and gone between the two steps.
    return living.length === 0 && this.update() ? this.recheck(family) : living
  }

  /** The same, those already known first. A caller who stops there has paid nothing for the rest of the machine. */
  *lazily(family: Family): Generator<ProcessStat> {
    yield* this.recheck(family)
    const known = new Set(family.members.keys())
    if (this.update() && [...family.members.keys()].some((pid) => !known.has(pid)))
      yield* this.recheck(family).filter(({ pid }) => !known.has(pid))
  }

  private recheck(family: Family): Array<ProcessStat> {
    const living: Array<ProcessStat> = []
    for (const [pid, started] of family.members) {
      const stat = statOf(pid)
      if (stat?.started === started) living.push(stat)
      else this.strike(pid)
    }
    return living
  }

  private enrol(family: Family, { pid, started }: ProcessStat): void {
    this.strike(pid)
    family.members.set(pid, started)
    this.owners.set(pid, family)
  }

  private strike(pid: number): void {
    this.owners.get(pid)?.members.delete(pid)
    this.owners.delete(pid)
  }

  private forgetSession(id: number): void {
    this.sessions.delete(id)
    this.leaderless.delete(id)
  }

  /** Examines the processes born since the last time. False if there can be none. */
  private update(): boolean {
    const forks = countForks()
    if (forks === this.counter.forks && !this.isUndecided) return false
    const counter = readPidCounter(forks)
    const present = new Set(listProc(""))
    // Read again, to cover the numbers that were issued during the listing.
    const isFresh = issuedBetween(this.counter, readPidCounter(forks), this.pidMax)
    const newcomers = [...present].filter((pid) => !this.seen.has(pid) || isFresh(pid) || this.undecided.has(pid))
    this.counter = counter
    this.seen = present

    // A dead member vouches for the session that it led, but not once a stranger may have led one by that number.
    for (const pid of this.owners.keys()) if (!present.has(pid) && isFresh(pid)) this.strike(pid)
    for (const id of this.leaderless) {
      const family = isFresh(id) ? this.sessions.get(id) : undefined
      if (family !== undefined && !this.recheck(family).some(({ session }) => session === id)) this.forgetSession(id)
    }

    const unjudged = new Map<number, ProcessStat>()
    for (const pid of newcomers) {
      const stat = statOf(pid)
      if (stat !== undefined && this.owners.get(pid)?.members.get(pid) === stat.started) continue
      this.strike(pid)
      if (stat === undefined) continue
      // If this was a program's pid, it has gone to another process before the host has heard of the exit.
      this.forgetSession(pid)
      unjudged.set(pid, stat)
    }
    const waiting = new Map(this.undecided)
    this.undecided.clear()
    for (const pid of unjudged.keys()) this.judge(pid, unjudged, waiting)
    return true
  }

  /** A process belongs where its terminal's session does, or its parent, or its session's leader, or its mark. */
  private judge(pid: number, unjudged: Map<number, ProcessStat>, waiting: Map<number, number>): Family | undefined {
    const stat = unjudged.get(pid)
    if (stat === undefined) return this.owners.get(pid)
    unjudged.delete(pid)
    const family =
      this.sessions.get(stat.session) ??
      this.judge(stat.parent, unjudged, waiting) ??
      this.judge(stat.session, unjudged, waiting) ??
      this.byMark(pid, waiting.get(pid) ?? performance.now())
    if (family !== undefined) this.enrol(family, stat)
    return family
  }

  private byMark(pid: number, firstSeen: number): Family | undefined {
    let environment = tryReadProc(`${pid}/environ`)
    // A daemon is often in `exec` just as its parent exits, and for that moment has no environment.
    if (environment === "") {
      const isActive = ["R", "D"].includes(statOf(pid)?.state ?? "")
      if (isActive && performance.now() - firstSeen < execMs) this.undecided.set(pid, firstSeen)
      else environment = tryReadProc(`${pid}/environ`)
    }
    const serial = environment ? serialIn(environment) : undefined
    return serial === undefined ? undefined : this.families.get(serial)
  }
}
