import type { Reach } from "@ptyard/core"
import { setTimeout } from "@ptyard/core/internal"
import { messageOf, orUndefined } from "../errno.js"
import { guardian } from "../guardian/guardian.js"
import type { Job } from "../terminal/Terminal.js"
import { Census, type Family } from "./Census.js"
import { markFor } from "./mark.js"
import { isHidden, jobControlBit, type ProcessStat, unknownSession, unknownStart } from "./ProcessTable.js"
import { exists, mayBeProgram, sendSignal } from "./signals.js"
import { systemTable } from "./systemTable.js"

let census: Census | undefined
let trees = 0

/** What ending a process needs to know of it. A negative pid stands for a whole group. */
export type Target = Pick<ProcessStat, "pid" | "name" | "state" | "ignored">

/** Who has a terminal. */
export interface ForegroundLeader {
  readonly pid: number
  /** Its `argv[0]`. */
  readonly command: string
  readonly controlsJobs: boolean
}

const bare = (pid: number): Target => ({ pid, name: "", state: "?", ignored: 0 })

/** What a process forks stays in its group, so the group stands for the children that cannot be seen either. */
const withGroup = (pid: number): Target => bare(process.platform !== "win32" && exists(-pid) ? -pid : pid)

/** One program and everything that it starts, from before its birth until it is let go. */
export class ProcessTree {
  isReleased = false
  /** Why the last look at the system's processes failed, if it did. */
  blindness: string | undefined
  job: Job | undefined
  /** The program's pid, once the backend has given it. */
  leader: number | undefined
  private readonly serial = ++trees
  private readonly family: Family | undefined
  private hasExited = false
  private cancelGuard: () => void

  constructor(private readonly reach: Reach) {
    guardian.start()
    if (systemTable !== undefined) census ??= new Census(systemTable)
    this.family = census?.open(this.serial)
    // The host may die between the program's birth and `started`. The guardian then has only the mark to go by.
    this.cancelGuard = guardian.endAtDeath({ serial: this.serial, leader: 0, phase: "starting", reach, members: [] })
  }

  /** The value of the mark variable for the program's environment. */
  get mark(): string {
    return markFor(this.serial)
  }

  /** Whether a process that cannot be judged yet may still turn out to be within reach. */
  get isUncertain(): boolean {
    return !this.isReleased && (this.blindness !== undefined || (this.reach === "tree" && census?.isUndecided === true))
  }

  started(pid: number, job?: Job): void {
    if (!mayBeProgram(pid)) throw new Error(`the backend gave ${pid} as its pid`)
    this.leader = pid
    this.job = job
    // The host may die while it asks `ps` about the program, so the guardian is told before that, and more after.
    this.guard(pid, "running")
    if (this.family === undefined) return
    census?.setLeader(this.family, pid)
    this.guard(pid, "running")
  }

  /** Takes stock while the session's number is surely still ours. A program that left nothing costs no more. */
  exited(): void {
    if (this.isReleased || this.leader === undefined) return
    this.hasExited = true
    if (this.targets().length === 0 && !this.isUncertain) return void this.release()
    if (this.family !== undefined) census?.leaderExited(this.family, this.leader)
    this.guard(this.leader, "exited")
  }

  /** Lets go of whatever still runs. */
  release(): void {
    if (this.isReleased) return
    this.isReleased = true
    if (this.family !== undefined) census?.close(this.family, this.leader)
    this.job?.release()
    this.cancelGuard()
  }

  /** Every living process of the tree, whatever the reach. */
  members(): Array<ProcessStat> {
    this.blindness = undefined
    try {
      return this.isReleased || this.family === undefined ? [] : (census?.living(this.family) ?? [])
    } catch (error) {
      this.blindness = messageOf(error)
      return []
    }
  }

  /** The processes of the terminal's foreground group, and those that may be, found only as they are asked for. */
  *maybeForeground(): Generator<ProcessStat> {
    if (census === undefined || this.family === undefined) return
    for (const member of census.livingKnownFirst(this.family))
      if (isHidden(member) || (member.session === this.leader && [member.group, 0].includes(member.foreground)))
        yield member
  }

  /** The process that leads the foreground group, or the oldest that is left of it. */
  foregroundLeader(): ForegroundLeader | undefined {
    const job = [...this.maybeForeground()]
      .filter(({ foreground }) => foreground > 0)
      .sort((a, b) => a.started - b.started || a.pid - b.pid)
    const first = job.find(({ pid, group }) => pid === group) ?? job[0]
    if (first === undefined) return undefined
    const { pid, name, ignored } = first
    return { pid, command: systemTable?.command(pid) ?? name, controlsJobs: (ignored & jobControlBit) !== 0 }
  }

  /** A living member vouches that the group's number is still this terminal's. Throws if the system won't tell. */
  signalForeground(name: NodeJS.Signals): void {
    const members = this.members()
    const group = members.find(({ session, foreground }) => session === this.leader && foreground > 0)?.foreground
    if (group !== undefined) {
      if (members.some((member) => member.group === group || member.pid === group)) sendSignal(-group, name)
    } else if (this.family === undefined || this.blindness || members.some(({ foreground }) => foreground === 0))
      throw new Error(this.blindness ?? "this system does not say which job that is")
  }

  /** The living processes within reach, the program first. */
  targets(): Array<Target> {
    const leader = this.leader
    // A backend that failed may have started something without saying so. The mark finds that.
    if (this.isReleased || leader === undefined) return this.members()
    if (this.job !== undefined) return this.job.pids().map(bare)
    const members = this.members()
    if (this.family === undefined || this.blindness !== undefined) return this.ownGroup(leader)
    return members
      .filter(
        ({ pid, session }) => this.reach === "tree" || pid === leader || [leader, unknownSession].includes(session),
      )
      .sort((a, b) => Number(b.pid === leader) - Number(a.pid === leader))
      .map((member) => (isHidden(member) ? withGroup(member.pid) : member))
  }

  async hasTargets(): Promise<boolean> {
    while (this.targets().length === 0) {
      if (this.blindness !== undefined) return true
      if (!this.isUncertain) return false
      await new Promise<void>((resolve) => setTimeout(resolve, 1))
    }
    return true
  }

  /** Signals the program itself, unless it has ended and its pid may be another's. */
  signal(name: NodeJS.Signals): void {
    if (this.leader === undefined || this.hasExited) return
    const leader = this.leader
    const [now] = orUndefined(() => systemTable?.read([leader])) ?? []
    // With no answer from a table, not having heard of the exit is all the evidence that there is.
    if (now === undefined || [now.started, unknownStart].includes(this.family?.members.get(leader) ?? Number.NaN))
      sendSignal(leader, name)
  }

  /** Without a process table, the program's process group is all that can be found. */
  private ownGroup(leader: number): Array<Target> {
    // A process with the pid of a program that has exited shows that the number has gone to a stranger.
    if (this.hasExited && exists(leader)) return []
    const target = withGroup(leader)
    return exists(target.pid) ? [target] : []
  }

  private guard(leader: number, phase: "running" | "exited"): void {
    const members = [...(this.family?.members ?? [])].filter(([, started]) => started !== unknownStart)
    this.cancelGuard = guardian.endAtDeath({ serial: this.serial, leader, phase, reach: this.reach, members })
  }
}
