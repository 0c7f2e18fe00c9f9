import { setTimeout, stopwatch } from "@ptyard/core/internal"
import { isHidden, jobControlBit } from "./ProcessTable.js"
import type { ProcessTree, Target } from "./ProcessTree.js"
import { sendSignal } from "./signals.js"

/** How long SIGKILL gets. Only a process stuck in the kernel, or another user's, outlasts it. */
const killMs = 3_000
/** The kernel tells nobody but the parent of a process's end, so we look, less and less often. */
const longestPauseMs = 20
/** How long a shell that cannot be seen gets to pass SIGHUP on to its jobs. */
const hangUpMs = 200
/** Bounds the search for processes that fork as fast as they are stopped. */
const freezeRounds = 20

const shells = /^(r?ba|z|da|a|m?k|t?c|fi)?sh$/

/** A shell with job control ignores SIGTERM, and leaves on SIGHUP. */
const isIdleShell = ({ name, state, ignored }: Target): boolean =>
  state === "S" && shells.test(name) && (ignored & jobControlBit) !== 0

/** Calls `act` on what is left until nothing is, or time is up. Gives what is left. */
const until = async (tree: ProcessTree, ms: number, act: (left: Array<Target>) => void): Promise<Array<Target>> => {
  const deadline = stopwatch() + ms
  for (let pause = 1; ; pause = Math.min(pause * 2, longestPauseMs)) {
    const left = tree.targets()
    if (left.length === 0 && !tree.isUncertain) return left
    // Acting comes first, so that a host that was held up past the deadline still does it once.
    const remaining = deadline - stopwatch()
    if (remaining <= 0 && pause > 1) return left
    act(left)
    await new Promise<void>((resolve) => setTimeout(resolve, Math.max(0, Math.min(pause, remaining))))
  }
}

const askToEnd = (tree: ProcessTree, graceMs: number): Promise<Array<Target>> => {
  const asked = new Set<number>()
  const hungUp = new Set<number>()
  return until(tree, graceMs, (left) => {
    if (left.every((target) => asked.has(target.pid) && isIdleShell(target))) {
      for (const { pid } of left) if (!hungUp.has(pid) && sendSignal(pid, "SIGHUP")) hungUp.add(pid)
      return
    }
    // What a program starts while it cleans up is left in peace for as long as that program is.
    if (left.some((target) => asked.has(target.pid) && !isIdleShell(target))) return
    for (const { pid, state } of left.filter(({ pid }) => !asked.has(pid))) {
      asked.add(pid)
      sendSignal(pid, "SIGTERM")
      if (state === "T" || state === "?") sendSignal(pid, "SIGCONT")
    }
  })
}

/** A process that cannot be seen may be a shell, and only that shell knows its jobs. SIGKILL would leave them running. */
const hangUpHidden = async (tree: ProcessTree, left: Array<Target>): Promise<void> => {
  const hungUp = left.filter((target) => isHidden(target) && sendSignal(target.pid, "SIGHUP"))
  if (hungUp.length > 0) await until(tree, hangUpMs, () => {})
}

/** A stopped process cannot fork, nor die and cut its children loose, so the list ends up complete. */
const freeze = (tree: ProcessTree, first: Array<Target>): Set<number> => {
  const frozen = new Set<number>()
  let fresh = first
  for (let round = 0; fresh.length > 0 && round < freezeRounds; round++) {
    for (const target of fresh) {
      frozen.add(target.pid)
      // A parent such as `script` may miss a death that follows a stop, and a hidden zombie looks alive for ever.
      if (!isHidden(target)) sendSignal(target.pid, "SIGSTOP")
    }
    fresh = tree.targets().filter(({ pid }) => !frozen.has(pid))
  }
  return frozen
}

/** SIGTERM, the grace, then SIGKILL, to everything within reach. A job ends at once. Gives the pids that are left. */
export const endTree = async (tree: ProcessTree, graceMs: number): Promise<Array<number>> => {
  const { job } = tree
  if (job === undefined) await hangUpHidden(tree, await askToEnd(tree, graceMs))
  const survivors = await until(tree, killMs, (left) => {
    if (job !== undefined) job.kill()
    else for (const pid of freeze(tree, left)) sendSignal(pid, "SIGKILL")
  })
  return survivors.map(({ pid }) => Math.abs(pid))
}
