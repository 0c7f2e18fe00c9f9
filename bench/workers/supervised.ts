// supervised PTYARD MODE COMMAND [ARG…]: runs a program in a new `ptyard supervisor`.
// `time` and `durable` give the time until its exit. The others stall a client, and give the daemon's peak memory.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { connect } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as delay } from "node:timers/promises"
import { open, type Yard } from "ptyard"
import { SupervisorDriver } from "ptyard/driver-supervisor"
import type { Sample } from "../Comparison.js"

/** A daemon that held nothing back would take in over 100 MB in this time. */
const stallMs = 2_000

const [ptyard = "", mode = "", command = "", ...args] = process.argv.slice(2)
const folder = mkdtempSync(join(tmpdir(), "ptyard-bench-"))
const socket = join(folder, "s")
const daemon = spawn(process.execPath, [ptyard, "supervisor", "--socket", socket], {
  stdio: ["ignore", "pipe", "inherit"],
})
const closed = once(daemon, "close")

const time = async (yard: Yard): Promise<Sample> => {
  const start = performance.now()
  const session = await yard.spawn({ command, args })
  await session.exit()
  return { value: performance.now() - start, output: String(await session.cursor()) }
}

const peakMemory = (): Sample => ({
  value: Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${daemon.pid}/status`, "utf8"))?.[1]) / 1_024,
})

/** A host whose event loop stands still, as under a debugger. */
const frozenHost = async (yard: Yard): Promise<Sample> => {
  await yard.spawn({ command, args })
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stallMs)
  return peakMemory()
}

/** A version 1 client that sends START, and never reads. */
const deafClient = async (): Promise<Sample> => {
  const start = Buffer.from(JSON.stringify({ command, args, cwd: "/" }))
  const header = Buffer.from("OPTY\x01\x01\0\0\0\0\0\0")
  header.writeUInt32BE(start.length, 8)
  const client = connect(socket).pause()
  client.write(Buffer.concat([header, start]))
  await delay(stallMs)
  const sample = peakMemory()
  const first: Buffer = (await once(client.resume(), "data"))[0]
  client.destroy()
  if (!first.includes("opencode-pty-")) throw new Error(`The program did not start: ${first}`)
  return sample
}

const modes: Record<string, (yard: Yard) => Promise<Sample>> = {
  time,
  durable: time,
  frozen: frozenHost,
  deaf: deafClient,
}

try {
  await Promise.race([once(daemon.stdout, "data"), closed])
  const driver = SupervisorDriver.layer({ socket, durable: mode === "durable" ? "bench" : undefined })
  const yard = await open({ driver, screen: "off", size: { cols: 120, rows: 40 } })
  // The daemon's first spawn also starts its guardian.
  await (await yard.spawn({ command: "true" })).exit()
  console.log(JSON.stringify(await modes[mode]?.(yard)))
  await yard.close()
} finally {
  daemon.kill()
  await closed
  rmSync(folder, { recursive: true })
}
