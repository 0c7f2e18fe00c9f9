import { type Reach, shellQuote } from "@ptyard/core"
import { clearTimeout, setTimeout, stopwatch, type Timer } from "@ptyard/core/internal"
import { ensureDescriptors } from "../descriptors.js"
import { statOf } from "../processes/procfs.js"
import { guardianScript } from "./script.js"
import { startShell, type Tell } from "./shell.js"

/** The least time from one guardian's start to its replacement's, so that a broken shell cannot spin. */
const replaceMs = 1_000

interface GuardedTree {
  readonly serial: number
  /** 0 while the program is starting. */
  readonly leader: number
  readonly phase: "starting" | "running" | "exited"
  readonly reach: Reach
  /** Each known process's pid and start time. */
  readonly members: Iterable<readonly [number, number]>
}

/** One detached shell, blocked on a pipe from the host. Each order gives a function that cancels it. */
class Guardian {
  private readonly orders = new Map<string, string>()
  private tell: Tell | undefined
  private revival: Timer | undefined
  private serial = 0

  /** Call it before opening a terminal, whose descriptor it might otherwise inherit. Throws for lack of descriptors. */
  start(): void {
    if (this.tell !== undefined || process.platform === "win32") return
    ensureDescriptors(4)
    const born = stopwatch()
    const tell = startShell(() => {
      if (this.tell !== tell) return
      this.tell = undefined
      this.reviveIn(born + replaceMs - stopwatch())
    })
    tell(guardianScript + [...this.orders.values()].join(""))
    this.tell = tell
  }

  /** A later order for the same tree replaces this one. */
  endAtDeath({ serial, leader, phase, reach, members }: GuardedTree): () => void {
    const known = [...members].map(([pid, started]) => `${pid}:${started}`)
    return this.order(`tree_${serial}`, [leader, phase, reach, ...known].join(" "))
  }

  /** For a process that holds a terminal on the host's behalf. */
  killAtDeath(pid: number): () => void {
    return this.order(`relay_${++this.serial}`, `${pid}:${statOf(pid)?.started}`)
  }

  removeAtDeath(directory: string): () => void {
    return this.order(`directory_${++this.serial}`, directory)
  }

  private order(name: string, value: string): () => void {
    const line = `${name}=${shellQuote(value)}\n`
    this.orders.set(name, line)
    if (this.tell === undefined) this.revive()
    else this.tell(line)
    return () => {
      if (this.orders.delete(name)) this.tell?.(`unset ${name}\n`)
    }
  }

  /** Keeps trying, for as long as there is something to guard. */
  private revive(): void {
    try {
      if (this.orders.size > 0) this.start()
    } catch {
      this.reviveIn(replaceMs)
    }
  }

  private reviveIn(ms: number): void {
    clearTimeout(this.revival)
    this.revival = setTimeout(() => this.revive(), Math.max(0, ms)).unref()
  }
}

/** Cleans up after this host, even when it dies by SIGKILL. */
export const guardian = new Guardian()
