import { Duplex } from "node:stream"
import { expect, it, onTestFinished } from "vitest"
import { Caller, eventually } from "./Caller.js"
import { served } from "./served.js"

/** The same client behind a link that delivers `link.bytesPerSecond`, which a test can change. */
export const throttled = ({ dial, headers }: Caller, bytesPerSecond: number) => {
  const link = { bytesPerSecond, errors: [] as Array<Error> }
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
    far.on("error", (error) => link.errors.push(error)).on("close", () => near.push(null))
    near.on("finish", () => far.end())
    return near
  }
  return { link, caller: new Caller(slowDial, headers) }
}

/** For the server on `node:http`, where pongs show progress. */
export const slowReaderTests = () =>
  it.each(["x", "語"])("keeps a lone reader that takes 8 KB of %s in a second, and loses nothing", async (letter) => {
    const { caller: direct } = await served({ pty: true })
    const { caller, link } = throttled(direct, 8_000)
    const lines = 8_000 / Buffer.byteLength(letter)
    const script = `read go; yes ${letter.repeat(1_000)} | head -n ${Math.floor(lines)}`
    const viewer = await caller.view((await direct.create({ command: "sh", args: ["-c", script] })).id)
    viewer.socket.on("error", (error) => link.errors.push(error)).send("\r")
    // Seven seconds' worth, which is longer than a stall.
    await eventually(() => expect(Buffer.byteLength(viewer.live)).toBeGreaterThan(56_000))
    link.bytesPerSecond = Infinity
    const closed = await viewer.closed
    expect(closed, `After ${viewer.live.length} units, with errors: [${link.errors}]`).toEqual({
      code: 1000,
      reason: "exited 0",
    })
    expect(viewer.live.replaceAll("\r\n", "").length).toBe(Math.floor(lines) * 1_000)
  })
