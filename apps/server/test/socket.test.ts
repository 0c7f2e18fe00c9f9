import { describe, expect, it } from "vitest"
import { eventually, Viewer } from "./rig/Caller.js"
import { inMemory } from "./rig/inMemory.js"

const withTerminal = async (options?: Parameters<typeof inMemory>[0]) => {
  const server = await inMemory(options)
  const { id } = await server.alice.create({ command: "program" })
  return { ...server, id, program: server.fake.spawned[0]! }
}

const numbered = (lines: number) => Array.from({ length: lines }, (_, n) => `${n} é😀\r\n`).join("")

describe("the replay", () => {
  it("comes first, then the cursor, then live output whose lengths add up to the next cursor", async () => {
    const { alice, id, program } = await withTerminal()
    program.print("old 😀")
    const viewer = await alice.view(id)
    program.print("new €")
    await viewer.sees("new €")
    expect(viewer).toMatchObject({ replay: "old 😀", live: "new €" })
    expect(viewer.meta).toEqual({ cursor: 6 })

    program.print("more")
    expect(await alice.view(id, { cursor: viewer.meta!.cursor + 5 })).toMatchObject({ replay: "more" })
  })

  it.each([-1, 3, 1_000_000])("is empty from the cursor %d", async (cursor) => {
    const { alice, id, program } = await withTerminal()
    program.print("old")
    const viewer = await alice.view(id, { cursor })
    program.print("new")
    await viewer.sees("new")
    expect([viewer.frames, viewer.meta]).toEqual([["new"], { cursor: 3 }])
  })

  it("is in frames of at most 65,536 units, which split no character", async () => {
    const { alice, id, program } = await withTerminal()
    const text = `x${"😀".repeat(100_000)}`
    program.print(text)
    const { replay, frames } = await alice.view(id)
    expect(replay === text).toBe(true)
    expect(Math.max(...frames.map(({ length }) => length))).toBeLessThanOrEqual(65_536)
  })

  it("says what was dropped only to a client that asked for it", async () => {
    const { alice, id, program } = await withTerminal({ rules: { maxOutput: 1_000 } })
    program.print("x".repeat(5_000))
    const [all, late] = [await alice.view(id), await alice.view(id, { cursor: 100 })]
    expect(all.meta).toEqual({ cursor: 5_000 })
    expect(late.meta).toEqual({ cursor: 5_000, dropped: 4_900 - late.replay.length })
    expect(late.replay).toBe(all.replay)
  })

  it("ends where the output stood at the connection, however long it takes to send", async () => {
    const { alice, id, program } = await withTerminal()
    program.print("x".repeat(500_000))
    const viewer = (await alice.upgrade(id)) as Viewer
    viewer.socket.pause()
    program.print("\x1b[6n")
    viewer.socket.resume()
    await viewer.sees("\x1b[6n")
    expect([viewer.meta, viewer.live]).toEqual([{ cursor: 500_000 }, "\x1b[6n"])
  })
})

describe("live output", () => {
  it("is sent with no delay when it is sparse, and gathered for 16 ms in a flood", async () => {
    const { alice, id, program, advance } = await withTerminal({ testClock: true })
    const viewer = await alice.view(id)
    for (const echo of ["a", "b", "c", "x".repeat(5_000)]) {
      program.print(echo)
      await viewer.sees(echo)
    }
    for (let n = 0; n < 10; n++) {
      program.print(`${n}`)
      await alice.ok("GET", "/pty")
    }
    expect(viewer.frames).toHaveLength(4)
    await advance(16)
    await eventually(() => expect(viewer.frames.slice(4)).toEqual(["0123456789"]))
  })

  it("pauses the program for a lone reader that is behind, which then gets all of it before the close", async () => {
    const { alice, id, program, run } = await withTerminal({ rules: { maxOutput: 200_000 } })
    const viewer = await alice.view(id)
    const text = numbered(100_000)
    viewer.socket.pause()
    const written = run(program.write(text)).then(() => program.exit(7))
    await eventually(() => expect(program.paused).toBe(true))
    viewer.socket.resume()
    await written
    expect(await viewer.closed).toEqual({ code: 1000, reason: "exited 7" })
    expect(viewer.text === text).toBe(true)
  })

  it("follows the fastest reader, and closes one that falls out of the buffer, with no gap before that", async () => {
    const { alice, id, program, run } = await withTerminal({ rules: { maxOutput: 200_000 } })
    const [fast, slow] = [await alice.view(id), await alice.view(id)]
    const text = numbered(100_000)
    slow.socket.pause()
    await run(program.write(text))
    await eventually(() => expect(fast.text === text).toBe(true))
    slow.socket.resume()
    expect((await slow.closed).code).toBe(1013)
    expect(text.startsWith(slow.text)).toBe(true)

    const resumed = await alice.view(id, { cursor: slow.cursor })
    expect(resumed.replay === text.slice(slow.cursor + resumed.meta!.dropped!)).toBe(true)
  })

  it("closes a lone reader that takes nothing, and then lets the program run free", async () => {
    const { alice, id, program, run } = await withTerminal({ rules: { maxOutput: 200_000 } })
    const viewer = await alice.view(id)
    viewer.socket.pause()
    await run(program.write(numbered(100_000)))
    viewer.socket.resume()
    expect((await viewer.closed).code).toBe(1013)
    expect(program.running).toBe(true)
  })

  it("stops pacing for a reader that has gone", async () => {
    const { alice, id, program, run } = await withTerminal({ rules: { maxOutput: 200_000 } })
    const viewer = await alice.view(id)
    viewer.socket.pause()
    const written = run(program.write(numbered(100_000)))
    await eventually(() => expect(program.paused).toBe(true))
    viewer.socket.terminate()
    await written
    expect(program.running).toBe(true)
  })

  it("ends with 1000 when the terminal is deleted", async () => {
    const { alice, id } = await withTerminal()
    const viewer = await alice.view(id)
    await alice.ok("DELETE", `/pty/${id}`)
    expect(await viewer.closed).toEqual({ code: 1000, reason: "deleted" })
  })
})

describe("input", () => {
  it("arrives in order, as text or as bytes that may split a character, even if the socket closes at once", async () => {
    const { alice, id, program } = await withTerminal()
    const { socket } = await alice.view(id)
    const keys = Array.from({ length: 500 }, (_, n) => `${n} `)
    for (const message of [...keys, "", "é", Buffer.of(0xe2, 0x82), Buffer.of(0xac)]) socket.send(message)
    socket.close()
    await eventually(() => expect(program.input).toBe(`${keys.join("")}é€`))
  })

  it("may be 128 KiB in a message, counted in bytes; more closes that socket alone, and sends nothing after", async () => {
    const { alice, id, program } = await withTerminal()
    const [viewer, other] = [await alice.view(id), await alice.view(id)]
    viewer.socket.send("é".repeat(65_536))
    await eventually(() => expect(program.inputBytes.length).toBe(131_072))
    viewer.socket.send(`${"é".repeat(65_536)}!`)
    viewer.socket.send("after")
    expect((await viewer.closed).code).toBe(1008)
    other.socket.send("other")
    await eventually(() => expect(program.input.slice(65_536)).toBe("other"))
  })

  it("is refused when 128 KiB wait for a program that does not read", async () => {
    const { alice, id, program } = await withTerminal()
    program.inputCapacity = 0
    const viewer = await alice.view(id)
    for (let n = 0; n < 3; n++) viewer.socket.send("x".repeat(50_000))
    expect(await viewer.closed).toEqual({ code: 1008, reason: "input refused: BacklogFull" })
    expect(program.running).toBe(true)
  })
})

describe("the limits", () => {
  it("allow 8 sockets on a terminal, and another once one has closed", async () => {
    const { alice, id } = await withTerminal()
    const results = await Promise.all(Array.from({ length: 10 }, () => alice.upgrade(id)))
    const viewers = results.filter((result) => result instanceof Viewer)
    expect(results.filter((result) => !(result instanceof Viewer))).toMatchObject([{ status: 409 }, { status: 409 }])
    viewers[0]!.socket.close()
    await eventually(() => alice.view(id))
  })

  it("allow no upgrade past 128 open connections, and still answer requests", async () => {
    const { alice, id } = await withTerminal()
    await alice.events()
    const ids = await Promise.all(Array.from({ length: 16 }, async () => (await alice.create()).id))
    await Promise.all(Array.from({ length: 127 }, (_, n) => alice.view(ids[n % 16])))
    expect(await alice.upgradeStatus(id)).toBe(409)
    await alice.events()
    expect(await alice.ok("GET", "/pty")).toHaveLength(17)
  })
})
