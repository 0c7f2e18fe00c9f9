import { createHash } from "node:crypto"
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { isLong, someOf } from "../../../test/long.js"
import { eventually, type Viewer } from "./rig/Caller.js"
import { callerOf, isAlive, ptyard } from "./rig/onLoopback.js"
import { scratch } from "./rig/scratch.js"

/** `pnpm soak` runs the long form. The small load shows the behaviour, and only the full one can show the memory. */
const flooded = isLong ? 16 : 1

const peakMegabytes = (pid: number) =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024

/** Keeps a digest in place of the text. */
const digesting = ({ socket }: Viewer) => {
  const hash = createHash("sha1")
  const tally = { bytes: 0, digest: () => hash.digest("hex") }
  socket.removeAllListeners("message").on("message", (data: Buffer) => {
    hash.update(data)
    tally.bytes += data.length
  })
  return tally
}

it.each(someOf(["node", "bun"] as const, 2))(
  "carries 64 terminals to 128 sockets, half of them stalled, on %s",
  { timeout: 600_000 },
  async (runtime) => {
    const dir = scratch()
    const block = Array.from({ length: 1_000 }, (_, n) => `${n}`.padEnd(100, ".")).join("")
    // The first 16 have four stalled sockets each, and those that are flooded print 24 MB.
    const blocks = Array.from({ length: 64 }, (_, n) => (n < flooded ? 240 : isLong ? 10 : 1))
    writeFileSync(join(dir, "block"), block)
    const server = ptyard(["web", "--dir", dir, "--cwd", dir], runtime)
    const link = await server.prints(/(http\S+#token=\S+)\n/)
    const caller = callerOf(link).as(link.split("#token=")[1]!)
    const script = (count: number) => `stty -echo; printf ready; read go; cat ${"block ".repeat(count)}; read end`

    const terminals = await Promise.all(blocks.map((n) => caller.create({ command: "sh", args: ["-c", script(n)] })))
    const healthy = await Promise.all(terminals.map(({ id }) => caller.view(id)))
    const stalled = await Promise.all(terminals.map((_, n) => caller.view(terminals[n % 16].id)))
    expect([await caller.status("POST", "/pty"), await caller.upgradeStatus(terminals[0].id)]).toEqual([409, 409])
    await Promise.all([...healthy, ...stalled].map((viewer) => viewer.sees("ready")))
    const [before, descriptors] = [peakMegabytes(server.pid), readdirSync(`/proc/${server.pid}/fd`).length]

    const tallies = healthy.map(digesting)
    for (const viewer of stalled) {
      digesting(viewer)
      viewer.socket.pause()
    }
    for (const { socket } of healthy) socket.send("\r\r")
    expect(await caller.status("POST", "/pty", "{")).toBe(400)
    const closes = await Promise.all(healthy.map(({ closed }) => closed))

    const expected = blocks.map((count) => createHash("sha1").update(block.repeat(count)).digest("hex"))
    expect(new Set(closes.map(({ reason }) => reason))).toEqual(new Set(["exited 0"]))
    expect(tallies.map(({ digest }) => digest())).toEqual(expected)
    // The buffers hold at most 256 MiB. Queueing for the stalled sockets would take over 1,200 MiB.
    if (isLong) expect(peakMegabytes(server.pid) - before).toBeLessThan(700)

    for (const { socket } of stalled) socket.resume()
    // A client that is still stalled 30 s after its close frame is cut off.
    for (const [n, { closed }] of stalled.entries())
      expect(n % 16 < flooded ? [1013, 1006] : [1000, 1013, 1006]).toContain((await closed).code)
    expect(terminals.filter(({ pid }) => isAlive(pid))).toEqual([])
    await eventually(() => expect(readdirSync(`/proc/${server.pid}/fd`).length).toBeLessThan(descriptors - 128))
  },
)
