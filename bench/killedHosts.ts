// Kills hosts at random moments while they spawn, and counts the programs that outlive them.
import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { readdirSync, readFileSync } from "node:fs"
import { setTimeout as delay } from "node:timers/promises"
import { bunBin, bundledWorker, localDrivers } from "./contenders.js"

/** A spawn takes a few milliseconds, so a kill within this time falls on any of its steps. */
const longestLifeMs = 25
/** A guardian needs 3 s, and far more on a loaded machine. */
const patienceMs = 60_000

const marked = (marker: string): Array<number> =>
  readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/environ`, "latin1").includes(marker)
      } catch {
        return false
      }
    })

const killOne = async (driver: string, marker: string): Promise<void> => {
  const runtime = driver === "bun" ? bunBin : process.execPath
  const host = spawn(runtime, [bundledWorker("spawnLoop"), driver, marker], { stdio: ["ignore", "pipe", "inherit"] })
  const exited = once(host, "exit")
  const isSpawning = await Promise.race([once(host.stdout, "data").then(() => true), exited.then(() => false)])
  if (!isSpawning) throw new Error(`A host on ${driver} ended before its first spawn.`)
  await delay(Math.random() * longestLifeMs)
  host.kill("SIGKILL")
  await exited
}

/** Kills `count` hosts, on each local driver in turn. Gives the number of orphans, which it then ends. */
export const orphansOfKilledHosts = async (count: number): Promise<number> => {
  const marker = randomUUID()
  for (let index = 0; index < count; index++) await killOne(localDrivers[index % localDrivers.length] ?? "", marker)
  const deadline = performance.now() + patienceMs
  while (marked(marker).length > 0 && performance.now() < deadline) await delay(100)
  return marked(marker).filter((pid) => process.kill(pid, "SIGKILL")).length
}
