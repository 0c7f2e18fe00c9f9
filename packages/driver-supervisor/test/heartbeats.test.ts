import { expect, it, onTestFinished, vi } from "vitest"
import { Heartbeats } from "../src/driver/Heartbeats.js"

const beatMs = 1_000

const watched = (count, takeTurns) => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const heartbeats = new Heartbeats(4 * beatMs, takeTurns)
  const daemon = { isStuck: false, heard: [], cut: [] }
  for (let id = 0; id < count; id++) {
    let quietBeats = 0
    const link = {
      get isQuiet() {
        return quietBeats > 0
      },
      isSilentAtBeat: () => quietBeats++ === 4,
      send: () => {
        daemon.heard.push(id)
        if (!daemon.isStuck) quietBeats = 0
      },
    }
    heartbeats.watch(link, () => {
      daemon.cut.push(id)
      heartbeats.forget(link)
    })
  }
  return daemon
}

it("has many links on a local socket take turns", () => {
  const daemon = watched(160, true)
  vi.advanceTimersByTime(10 * beatMs)
  expect(daemon.heard).toEqual(Array.from({ length: 160 }, (_, id) => id))
})

it("has every link beat where the daemon listens for that", () => {
  const daemon = watched(160, false)
  vi.advanceTimersByTime(beatMs)
  expect(daemon.heard).toHaveLength(160)
})

it("cuts all the links to a stuck daemon within a beat of the first, and then keeps no timer", () => {
  const daemon = watched(160, true)
  daemon.isStuck = true
  vi.advanceTimersByTime(6 * beatMs)
  expect([daemon.cut.length, vi.getTimerCount()]).toEqual([160, 0])
})
