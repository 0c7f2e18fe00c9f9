import { describe, expect, it } from "vitest"
import { eventually } from "./rig/Caller.js"
import { inMemory } from "./rig/inMemory.js"

const ask = "\x1b[5n"
const answer = "\x1b[0n"

const open = async (body: object) => {
  const { alice, fake } = await inMemory()
  const { id } = await alice.create(body)
  const program = fake.spawned[0]!
  /** Proves that no other answer is on its way. */
  const hasGot = async (input: string) => {
    program.print("\x1b[?2004$p")
    await eventually(() => expect(program.input).toBe(`${input}\x1b[?2004;2$y`))
  }
  return { alice, id, program, hasGot }
}

describe("a socket that asks for snapshots", () => {
  it("gets the screen and then live output, and another snapshot after a resize", async () => {
    const { alice, id, program } = await open({ screen: { size: { cols: 20, rows: 5 } } })
    program.print("gone\rkept")
    const viewer = await alice.view(id, { snapshot: "true" })
    expect([viewer.snapshots, viewer.meta]).toEqual([
      [{ size: { cols: 20, rows: 5 }, truncated: false }],
      { cursor: 9 },
    ])
    expect(viewer.replay).toSatisfy((text: string) => text.includes("kept") && !text.includes("gone"))
    program.print("!")
    await eventually(() => expect(viewer.live).toBe("!"))

    await alice.ok("PUT", `/pty/${id}`, { size: { cols: 30, rows: 6 } })
    await eventually(() => expect(viewer.meta).toEqual({ cursor: 10 }))
    expect([viewer.snapshots[1].size, viewer.replay]).toEqual([{ cols: 30, rows: 6 }, expect.stringContaining("kept!")])
    program.kill("SIGKILL")
    expect(await viewer.closed).toEqual({ code: 1000, reason: "exited 137" })
  })
})

describe("a query", () => {
  it("is answered by the screen while nobody is there, and left to a client of the replay", async () => {
    const { alice, id, program, hasGot } = await open({ screen: {} })
    program.print(ask)
    await eventually(() => expect(program.input).toBe(answer))
    const viewer = await alice.view(id)
    program.print(ask)
    await eventually(() => expect(viewer.live).toBe(ask))
    viewer.socket.close()
    await viewer.closed
    await alice.view(id, { snapshot: "true" })
    await hasGot(answer)
  })

  it("gets no answer from a terminal without a screen, until a viewer has asked for a snapshot", async () => {
    const { alice, id, program, hasGot } = await open({})
    program.print(ask)
    await alice.view(id, { snapshot: "true" })
    await hasGot("")
  })
})
