// What the workers share: a registry on any of the four drivers, and a look at this process.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { type LocalDriverName, type OpenOptions, open, type Yard } from "ptyard"
import { SupervisorDriver } from "ptyard/driver-supervisor"

export interface Daemon extends AsyncDisposable {
  readonly pid: number | undefined
  readonly socket: string
}

/** A `ptyard supervisor` of the built command. Workers run in the project's root. */
export const startDaemon = async (): Promise<Daemon> => {
  const folder = mkdtempSync(join(tmpdir(), "ptyard-bench-"))
  const socket = join(folder, "s")
  const args = ["dist/bin/ptyard.js", "supervisor", "--socket", socket]
  const daemon = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] })
  const closed = once(daemon, "close")
  await Promise.race([once(daemon.stdout, "data"), closed])
  return {
    pid: daemon.pid,
    socket,
    [Symbol.asyncDispose]: async () => {
      daemon.kill()
      await closed
      rmSync(folder, { recursive: true })
    },
  }
}

/** Runs `work` in a registry of 120×40 terminals, and prints what it gives as JSON. */
export const inYard = async (
  name: string | undefined,
  options: OpenOptions,
  work: (yard: Yard, daemon: Daemon | undefined) => Promise<object>,
): Promise<void> => {
  await using daemon = name === "supervisor" || name === "durable" ? await startDaemon() : undefined
  const driver = daemon
    ? SupervisorDriver.layer({ socket: daemon.socket, durable: name === "durable" ? "bench" : undefined })
    : (name as LocalDriverName)
  await using yard = await open({ driver, size: { cols: 120, rows: 40 }, ...options })
  // A host's first spawn also starts its guardian.
  const first = await yard.spawn({ command: "true" })
  await first.exit()
  await first.remove()
  console.log(JSON.stringify(await work(yard, daemon)))
}

/** A number from a process's status file, such as `VmRSS` in KB. */
export const statusOf = (pid: number | "self" | undefined, field: string): number =>
  Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1])

export const collectGarbage = (): void => {
  const { gc, Bun } = globalThis as { gc?: () => void; Bun?: { gc(now: boolean): void } }
  for (let pass = 0; pass < 3; pass++) Bun ? Bun.gc(true) : gc?.()
}

export const timed = async (work: () => Promise<unknown>): Promise<number> => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The time of each of `count` runs. */
export const timeEach = async (count: number, work: (index: number) => Promise<unknown>): Promise<Array<number>> => {
  const times: Array<number> = []
  while (times.length < count) times.push(await timed(() => work(times.length)))
  return times
}

/** The longest time, in ms, for which the event loop did not turn during some work. */
export const longestHold = async (work: () => Promise<unknown>): Promise<number> => {
  let [last, longest] = [performance.now(), 0]
  const tick = (): void => {
    const now = performance.now()
    longest = Math.max(longest, now - last)
    last = now
  }
  const timer = setInterval(tick, 1)
  await work()
  tick()
  clearInterval(timer)
  return longest
}
