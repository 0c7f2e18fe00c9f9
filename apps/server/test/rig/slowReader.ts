import { Duplex } from "node:stream"
import { expect, it, onTestFinished } from "vitest"
import { someOf } from "../../../../test/long.js"
import { Caller, eventually } from "./Caller.js"
import { served } from "./served.js"

/** The same client behind a link that delivers `link.bytesPerSecond`, which a test can change. */
export const throttled = ({ dial, headers }: Caller, bytesPerSecond: number) => {
  const link = { bytesPerSecond }
  const slowDial = () => {
    const far = dial()
    const near = new Duplex({ read: () => {}, write: (bytes, _, done) => void far.write(bytes, () => done()) })
    let lastTick = Date.now()
    const tick = setInterval(() => {
      // On a busy machine the ticks come late, which must not slow the link.
      const seconds = Math.max(1, Date.now() - lastTick) / 1_000
      lastTick = Date.now()
      far.read(0)
      const bytes = far.read(Math.min(far.readableLength, Math.ceil(link.bytesPerSecond * seconds)))
      if (bytes !== null) near.push(bytes)
    }, 10)
    onTestFinished(() => {
      clearInterval(tick)
      far.destroy()
    })
    far.on("error", () => {}).on("close", () => near.push(null))
    near.on("finish", () => far.end())
    return near
  }
  return { link, caller: new Caller(slowDial, headers) }
}

const flood = "read go; printf %03000000d 0"

/** For the server on `node:http`, where pongs show progress. */
export const slowReaderTests = () => {
  it.each(someOf(["語", "x"], 2))(
    "keeps a lone reader that takes 8 KB of %s in a second, and loses nothing",
    async (letter) => {
      const { caller: direct } = await served({ pty: true })
      const { caller, link } = throttled(direct, 8_000)
      const lines = 8_000 / Buffer.byteLength(letter)
      const script = `read go; yes ${letter.repeat(1_000)} | head -n ${Math.floor(lines)}`
      const viewer = await caller.view((await direct.create({ command: "sh", args: ["-c", script] })).id)
      viewer.socket.send("\r")
      // Seven seconds' worth, which is longer than a stall.
      await eventually(() => expect(Buffer.byteLength(viewer.live)).toBeGreaterThan(56_000))
      link.bytesPerSecond = Infinity
      expect(await viewer.closed).toEqual({ code: 1000, reason: "exited 0" })
      expect(viewer.live.replaceAll("\r\n", "").length).toBe(Math.floor(lines) * 1_000)
    },
  )

  const flooded = async () => {
    const { caller } = await served({ pty: true })
    const viewer = await caller.view((await caller.create({ command: "sh", args: ["-c", flood] })).id)
    viewer.socket.send("\r")
    return viewer
  }

  it("does not ping until ws hangs up, when a reader's answers cannot get out", async () => {
    const { socket, closed } = await flooded()
    socket._socket.cork()
    await eventually(() => expect(socket.readyState).not.toBe(socket.OPEN))
    socket._socket.uncork()
    expect(await closed).toEqual({ code: 1013, reason: "slow reader" })
  })

  it("keeps a reader that answers only the latest of many pings", async () => {
    const viewer = await flooded()
    let pings = 0
    viewer.socket._autoPong = false
    viewer.socket.on("ping", (payload) => ++pings % 40 === 0 && viewer.socket.pong(payload))
    expect([await viewer.closed, viewer.live.trim().length]).toEqual([{ code: 1000, reason: "exited 0" }, 3_000_000])
  })
}
