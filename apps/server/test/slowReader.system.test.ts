import { expect, it } from "vitest"
import { eventually } from "./rig/Caller.js"
import { served } from "./rig/served.js"
import { throttled } from "./rig/slowReader.js"

it("lets a reader at the documented minimum rate finish, long after the program has exited", async () => {
  const { caller: direct } = await served({ pty: true })
  const { caller, link } = throttled(direct, 4_000)
  // Too little for 48 pings, however it is cut into frames, so the server never waits for a pong.
  const { id } = await direct.create({ command: "sh", args: ["-c", "read go; printf %0300000d 0"] })
  const viewer = await caller.view(id)
  viewer.socket.send("\r")
  // Over 30 seconds' worth. The kernel takes it all at once, so the close frame has been waiting since the start.
  await eventually(() => expect(viewer.live.length).toBeGreaterThan(145_000))
  link.bytesPerSecond = Infinity
  expect([await viewer.closed, viewer.live.trim().length]).toEqual([{ code: 1000, reason: "exited 0" }, 300_000])
})
