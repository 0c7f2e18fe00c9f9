import { stopwatch } from "@ptyard/core/internal"
import { serialIn } from "./mark.js"
import { isNobodys } from "./markVariable.js"
import { hiddenStat, type Listing, type ProcessStat, type ProcessTable, unknownStart } from "./ProcessTable.js"

/** How long a process with no environment is taken to be in `exec`. One that is known to be there may wait for a disk. */
const execMs = { guessed: 250, known: 10_000 }
/** Keeps a long run of spawns from leaving one long update for later. */
const spawnsPerUpdate = 64

/** The processes that one program started, itself included. */
export interface Family {
  readonly serial: number
  /** The start time of each, by pid. */
  readonly members: Map<number, number>
  /** The program's own pid, until its exit is heard of. */
  running?: number | undefined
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
  private listing: Listing

  constructor(
    private readonly table: ProcessTable,
    private readonly now: () => number = stopwatch,
  ) {
    // What exists before the first family is nobody's, and is never examined.
    this.listing = table.list()
  }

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
  setLeader(family: Family, pid: number): void {
    this.sessions.set(pid, family)
    this.leaderless.delete(pid)
    family.running = pid
    const [leader] = this.table.read([pid])
    if (leader !== undefined) this.addMember(family, leader)
    else this.recheck(family)
  }

  leaderExited(family: Family, pid: number): void {
    family.running = undefined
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
  *livingKnownFirst(family: Family): Generator<ProcessStat> {
    yield* this.recheck(family)
    const known = new Set(family.members.keys())
    if (this.update() && [...family.members.keys()].some((pid) => !known.has(pid)))
      yield* this.recheck(family).filter(({ pid }) => !known.has(pid))
  }

  private recheck(family: Family): Array<ProcessStat> {
    const { members, running } = family
    const seen = this.table.read(members.keys()).filter((stat) => this.isMember(stat))
    const suspects = running === undefined ? [...members.keys()] : [running, ...members.keys()]
    const hidden = (this.table.findHidden?.(suspects, seen) ?? []).map((pid) =>
      hiddenStat(pid, members.get(pid) ?? unknownStart),
    )
    for (const stat of hidden) this.addMember(family, stat)
    const living = [...seen, ...hidden]
    const alive = new Set(living.map(({ pid }) => pid))
    for (const pid of members.keys()) if (!alive.has(pid)) this.removeMember(pid)
    return living
  }

  private isMember({ pid, started }: ProcessStat): boolean {
    const known = this.owners.get(pid)?.members.get(pid)
    return known === started || known === unknownStart
  }

  private addMember(family: Family, { pid, started }: ProcessStat): void {
    this.removeMember(pid)
    family.members.set(pid, started)
    this.owners.set(pid, family)
  }

  private removeMember(pid: number): void {
    this.owners.get(pid)?.members.delete(pid)
    this.owners.delete(pid)
  }

  private forgetSession(id: number): void {
    this.sessions.delete(id)
    this.leaderless.delete(id)
  }

  /** Examines the processes born since the last time. False if there can be none. */
  private update(): boolean {
    const before = this.listing
    const listing = before.next()
    if (listing === undefined && !this.isUndecided) return false
    const newcomers = new Set(this.undecided.keys())
    if (listing !== undefined) {
      this.listing = listing
      this.forgetReusedPids(listing)
      for (const pid of listing.pids) if (!before.pids.has(pid) || listing.mayBeNew(pid)) newcomers.add(pid)
    }

    const unjudged = new Map<number, ProcessStat>()
    const living = new Map(this.table.read(newcomers).map((stat) => [stat.pid, stat]))
    for (const pid of newcomers) {
      const stat = living.get(pid)
      const hasLeft = this.undecided.has(pid) && isNobodys(this.table.environment(pid))
      if (stat !== undefined && this.isMember(stat) && !hasLeft) continue
      this.removeMember(pid)
      if (stat === undefined) continue
      // If this was a program's pid, it has gone to another process before the host has heard of the exit.
      this.forgetSession(pid)
      unjudged.set(pid, stat)
    }
    const waiting = new Map(this.undecided)
    this.undecided.clear()
    try {
      for (const pid of unjudged.keys()) this.judge(pid, unjudged, waiting)
    } catch (error) {
      // No later listing would call these new.
      for (const pid of newcomers) if (!this.owners.has(pid)) this.undecided.set(pid, this.now())
      throw error
    }
    return true
  }

  /**
   * A member that is dead or hidden has no start time to tell it from a stranger, so it is forgotten once a stranger may
   * have its number. Until then, even a dead one vouches for the session that it led.
   */
  private forgetReusedPids({ pids, mayBeNew }: Listing): void {
    for (const [pid, { members, running }] of this.owners) {
      const isUnproven = members.get(pid) === unknownStart ? pid !== running : !pids.has(pid)
      if (isUnproven && mayBeNew(pid)) this.removeMember(pid)
    }
    for (const id of this.leaderless) {
      const family = mayBeNew(id) ? this.sessions.get(id) : undefined
      if (family !== undefined && !this.recheck(family).some(({ session }) => session === id)) this.forgetSession(id)
    }
  }

  /** A process belongs where its terminal's session does, or its parent, or its session's leader, or its mark. */
  private judge(pid: number, unjudged: Map<number, ProcessStat>, waiting: Map<number, number>): Family | undefined {
    const stat = unjudged.get(pid)
    if (stat === undefined) return this.owners.get(pid)
    unjudged.delete(pid)
    let family = this.sessions.get(stat.session)
    if (family === undefined) {
      const ofKin = this.judge(stat.parent, unjudged, waiting) ?? this.judge(stat.session, unjudged, waiting)
      const environment = this.environmentOf(pid, waiting.get(pid) ?? this.now())
      family = isNobodys(environment) ? undefined : (ofKin ?? this.families.get(serialIn(environment ?? "") ?? 0))
    }
    if (family !== undefined) this.addMember(family, stat)
    return family
  }

  private environmentOf(pid: number, firstSeen: number): string | undefined {
    let environment = this.table.environment(pid)
    // A daemon is often in `exec` just as its parent exits, and for that moment has no environment.
    if (environment === "") {
      const [{ state = "", isLoading = false } = {}] = this.table.read([pid])
      const patienceMs = isLoading ? execMs.known : ["R", "D"].includes(state) ? execMs.guessed : 0
      if (this.now() - firstSeen < patienceMs) this.undecided.set(pid, firstSeen)
      else environment = this.table.environment(pid)
    }
    return environment
  }
}
