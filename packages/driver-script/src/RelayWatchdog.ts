import { clearTimeout, setTimeout, type Timer } from "@ptyard/core/internal"
import type { ProcessStat } from "@ptyard/posix"
import { findHidden, sendSignal, statOf, uncollectedStatus } from "@ptyard/posix/internal"

const lookMs = 25
/** `script` leaves once the terminal has been quiet for 10 ms. After this many looks, it is being kept. */
const maxLooksAfterExit = 4
/** Bounds the cost of looking at every session on a host whose children come and go all the time. */
const roundMs = 250

const shellStatusOf = (waitStatus: number): number => (waitStatus & 0x7f ? 128 + (waitStatus & 0x7f) : waitStatus >> 8)

const watchdogs = new Set<RelayWatchdog>()
let round: Timer | undefined

/** The only sign that a `script` has stopped is a SIGCHLD, which does not say which one. */
const onChildChanged = (): void => {
  if (round !== undefined) return
  round = setTimeout(() => {
    round = undefined
    for (const watchdog of watchdogs) watchdog.look()
  }, roundMs).unref()
}

/** A `script` and its program, as the watchdog acts on them. */
export interface WatchedRelay {
  readonly relay: number
  readonly program: number
  isPaused(): boolean
  /** Lets output flow for good. */
  flush(): void
  /** Ends `script` once its output is in, and reports this exit code in its place. */
  endWithCode(exitCode: number): void
  processes(): ReadonlyArray<ProcessStat>
}

/**
 * Keeps `script` from hanging. It stops when its program is stopped, and stays so; it misses the program's exit while
 * its output is paused, and for good when that exit closely follows a SIGCONT; and it stays for as long as a grandchild
 * writes. No timer runs while none of these can be.
 */
export class RelayWatchdog {
  private readonly started: number | undefined
  private readonly stoppedSurvivors = new Set<number>()
  private timer: Timer | undefined
  private looksSinceExit = 0

  constructor(private readonly watched: WatchedRelay) {
    this.started = statOf(watched.program)?.started
    if (watchdogs.size === 0) process.on("SIGCHLD", onChildChanged)
    watchdogs.add(this)
  }

  lookSoon(): void {
    if (this.timer === undefined && watchdogs.has(this)) this.timer = setTimeout(() => this.look(), lookMs)
  }

  look(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    // `script` stops after its program. Read second, it would make a stop between the two reads look like a continue.
    const isRelayStopped = statOf(this.watched.relay)?.state === "T"
    const program = statOf(this.watched.program)
    const hasExited =
      program === undefined ? findHidden([this.watched.program], []).length === 0 : program.started !== this.started
    const isStopped = !hasExited && program?.state === "T"
    if (isRelayStopped && !isStopped) sendSignal(this.watched.relay, "SIGCONT")
    if (hasExited) this.watched.flush()
    if (hasExited && ++this.looksSinceExit > maxLooksAfterExit) {
      this.stopSurvivors()
      const status = uncollectedStatus(this.watched.program, this.watched.relay)
      if (status !== undefined) this.watched.endWithCode(shellStatusOf(status))
    }
    if (hasExited || isStopped || isRelayStopped || this.watched.isPaused()) this.lookSoon()
  }

  /** Call it as soon as `script` has gone, since its pid may be reused. */
  close(): void {
    if (!watchdogs.delete(this)) return
    if (watchdogs.size === 0) process.off("SIGCHLD", onChildChanged)
    clearTimeout(this.timer)
    if (this.stoppedSurvivors.size === 0) return
    for (const { pid } of this.watched.processes()) if (this.stoppedSurvivors.has(pid)) sendSignal(pid, "SIGCONT")
  }

  /** Only `script` knows the exit status, and only quiet makes it tell. So the survivors pause until it has. */
  private stopSurvivors(): void {
    for (const { pid, state } of this.watched.processes())
      if (state !== "T" && sendSignal(pid, "SIGSTOP")) this.stoppedSurvivors.add(pid)
  }
}
