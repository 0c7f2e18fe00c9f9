import type { ProcessStat } from "@ptyard/posix"
import { sendSignal, statOf, uncollectedStatus } from "@ptyard/posix/internal"

const lookMs = 25
/** `script` leaves once the terminal has been quiet for 10 ms. After this many looks, it is being kept. */
const patience = 4
/** Bounds the cost of looking at every session on a host whose children come and go all the time. */
const roundMs = 250

const shellStatusOf = (waitStatus: number): number => (waitStatus & 0x7f ? 128 + (waitStatus & 0x7f) : waitStatus >> 8)

const minders = new Set<Minder>()
let round: NodeJS.Timeout | undefined

/** The only sign that a `script` has stopped is a SIGCHLD, which does not say which one. */
const onChildChanged = (): void => {
  if (round !== undefined) return
  round = setTimeout(() => {
    round = undefined
    for (const minder of minders) minder.look()
  }, roundMs).unref()
}

/** What the minder acts on. */
export interface Minded {
  readonly relay: number
  readonly program: number
  isPaused(): boolean
  /** Lets output flow for good. */
  flush(): void
  /** Ends `script` once its output is in, and reports this exit code in its place. */
  conclude(exitCode: number): void
  processes(): ReadonlyArray<ProcessStat>
}

/**
 * Keeps `script` from hanging. It stops when its program is stopped, and stays so; it misses the program's exit while
 * its output is paused, and for good when that exit closely follows a SIGCONT; and it stays for as long as a grandchild
 * writes. No timer runs while none of these can be.
 */
export class Minder {
  private readonly started: number | undefined
  private readonly hushed = new Set<number>()
  private timer: NodeJS.Timeout | undefined
  private looksSinceExit = 0

  constructor(private readonly minded: Minded) {
    this.started = statOf(minded.program)?.started
    if (minders.size === 0) process.on("SIGCHLD", onChildChanged)
    minders.add(this)
  }

  lookSoon(): void {
    if (this.timer === undefined && minders.has(this)) this.timer = setTimeout(() => this.look(), lookMs)
  }

  look(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    const program = statOf(this.minded.program)
    const hasExited = program === undefined || program.started !== this.started
    const isStopped = !hasExited && program.state === "T"
    const isRelayStopped = statOf(this.minded.relay)?.state === "T"
    if (isRelayStopped && !isStopped) sendSignal(this.minded.relay, "SIGCONT")
    if (hasExited) this.minded.flush()
    if (hasExited && ++this.looksSinceExit > patience) {
      this.hush()
      const status = uncollectedStatus(this.minded.program, this.minded.relay)
      if (status !== undefined) this.minded.conclude(shellStatusOf(status))
    }
    if (hasExited || isStopped || isRelayStopped || this.minded.isPaused()) this.lookSoon()
  }

  /** Call it as soon as `script` has gone, since its pid may be reused. */
  close(): void {
    if (!minders.delete(this)) return
    if (minders.size === 0) process.off("SIGCHLD", onChildChanged)
    clearTimeout(this.timer)
    if (this.hushed.size === 0) return
    for (const { pid } of this.minded.processes()) if (this.hushed.has(pid)) sendSignal(pid, "SIGCONT")
  }

  /** Only `script` knows the exit status, and only quiet makes it tell. So the survivors pause until it has. */
  private hush(): void {
    for (const { pid, state } of this.minded.processes())
      if (state !== "T" && sendSignal(pid, "SIGSTOP")) this.hushed.add(pid)
  }
}
