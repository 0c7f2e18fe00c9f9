// supervised MODE COMMAND [ARG…]: runs a program in a new `ptyard supervisor`.
// `time` and `durable` give the time until its exit. The others stall a client, and give the daemon's peak memory.
import { once } from "node:events"
import { connect } from "node:net"
import { setTimeout as delay } from "node:timers/promises"
import type { Yard } from "ptyard"
import type { Sample } from "../Comparison.js"
import { type Daemon, inYard, statusOf } from "./host.js"

/** A daemon that held nothing back would take in over 100 MB in this time. */
const stallMs = 2_000

const [mode = "", command = "", ...args] = process.argv.slice(2)

const time = async (yard: Yard): Promise<Sample> => {
  const start = performance.now()
  const session = await yard.spawn({ command, args })
  await session.exit()
  return { value: performance.now() - start, output: String(await session.cursor()) }
}

const peakMemory = ({ pid }: Daemon): Sample => ({ value: statusOf(pid, "VmHWM") / 1_024 })

/** A host whose event loop stands still, as under a debugger. */
const frozenHost = async (yard: Yard, daemon: Daemon): Promise<Sample> => {
  await yard.spawn({ command, args })
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stallMs)
  return peakMemory(daemon)
}

/** A version 1 client that sends START, and never reads. */
const deafClient = async (_: Yard, daemon: Daemon): Promise<Sample> => {
  const start = Buffer.from(JSON.stringify({ command, args, cwd: "/" }))
  const header = Buffer.from("OPTY\x01\x01\0\0\0\0\0\0")
  header.writeUInt32BE(start.length, 8)
  const client = connect(daemon.socket).pause()
  client.write(Buffer.concat([header, start]))
  await delay(stallMs)
  const sample = peakMemory(daemon)
  const first: Buffer = (await once(client.resume(), "data"))[0]
  client.destroy()
  if (!first.includes("opencode-pty-")) throw new Error(`The program did not start: ${first}`)
  return sample
}

const modes: Record<string, (yard: Yard, daemon: Daemon) => Promise<Sample>> = {
  time,
  durable: time,
  frozen: frozenHost,
  deaf: deafClient,
}

await inYard(mode === "durable" ? "durable" : "supervisor", { screen: "off" }, (yard, daemon) => {
  const measure = modes[mode]
  if (measure === undefined || daemon === undefined) throw new Error(`There is no mode ${mode}.`)
  return measure(yard, daemon)
})
