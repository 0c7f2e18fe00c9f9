import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { createOpencodeClient } from "@opencode-ai/sdk/v2/client"
import { expect, it } from "vitest"
import { eventually } from "./Caller.js"
import { callerOf, isAlive } from "./onLoopback.js"
import { scratch } from "./scratch.js"

export type Start = (projects: Array<string>) => Promise<{ url: string; token: string; stop(): Promise<void> }>

/** What must hold on real sockets and real programs, whichever runtime and HTTP server carry the routes. */
export const realTerminalTests = (start: Start) => {
  const setUp = async () => {
    const [first, project] = [scratch(), join(scratch(), "prøject 100%")]
    mkdirSync(project)
    const server = await start([first, project])
    return { ...server, first, project, caller: callerOf(server.url).as(server.token) }
  }
  const sh = (script: string) => ({ command: "sh", args: ["-c", script] })

  it("is driven by opencode's SDK, on every route and the events", async () => {
    const { url, token, project, caller } = await setUp()
    const headers = { authorization: `Basic ${btoa(`opencode:${token}`)}` }
    const { pty, event } = createOpencodeClient({ baseUrl: url, directory: project, headers })
    const { stream } = await event.subscribe()
    const next = async () => (await stream.next()).value as any
    expect((await next()).type).toBe("server.connected")

    expect((await pty.shells()).data).toContainEqual(expect.objectContaining({ name: "sh", acceptable: true }))
    const shell = (await pty.create()).data!
    expect(shell).toMatchObject({ cwd: project, status: "running", args: ["-l"] })
    expect(await next()).toMatchObject({ type: "pty.created", properties: { info: shell } })
    expect((await pty.list()).data).toEqual([shell])
    expect((await pty.get({ ptyID: shell.id })).data).toEqual(shell)

    const info = (await pty.create({ ...sh('read a; stty size; echo "$a $B"; exit 5'), env: { B: "there" } })).data!
    const ptyID = info.id
    expect((await pty.update({ ptyID, title: "new", size: { rows: 33, cols: 111 } })).data!.title).toBe("new")
    expect((await pty.connect({ ptyID })).response.status).toBe(426)
    const { ticket } = (await pty.connectToken({ ptyID }, { headers: { "x-opencode-ticket": "1" } })).data!
    const viewer = await caller.anonymous.view(ptyID, { ticket, directory: project })
    viewer.socket.send("hi\r")
    expect(await viewer.closed).toEqual({ code: 1000, reason: "exited 5" })
    expect(viewer.text).toBe("hi\r\n33 111\r\nhi there\r\n")

    let seen = await next()
    while (seen.type !== "pty.exited") seen = await next()
    expect(seen.properties).toEqual({ id: ptyID, exitCode: 5 })
    expect(await next()).toMatchObject({ type: "pty.deleted", properties: { id: ptyID } })
    expect((await pty.get({ ptyID })).error).toMatchObject({ _tag: "PtyNotFoundError", ptyID })

    expect((await pty.remove({ ptyID: shell.id })).data).toBe(true)
    expect([(await pty.list()).data, isAlive(shell.pid)]).toEqual([[], false])
    await stream.return(undefined)
  })

  it("gives all the output of a program that ended before its client connected", async () => {
    const { caller } = await setUp()
    const { id } = await caller.create(sh("printf '%020000dEND' 0"))
    await eventually(async () => expect(await caller.ok("GET", "/pty")).toEqual([]))
    const viewer = await caller.anonymous.view(id, { ticket: await caller.ticket(id) })
    expect([(await viewer.closed).code, viewer.text]).toEqual([1000, `${"0".repeat(20_000)}END`])
  })

  const flood = sh("read go; head -c 30000000 /dev/zero | tr '\\0' x; touch done; read end")

  it("holds a flood back for a lone reader that is slow, and loses nothing", async () => {
    const { caller, first } = await setUp()
    const viewer = await caller.view((await caller.create(flood)).id)
    let readWhenDone: number | undefined
    viewer.socket.on("message", () => {
      if (existsSync(join(first, "done"))) readWhenDone ??= viewer.live.length
      viewer.socket.pause()
      setTimeout(() => viewer.socket.resume(), 2)
    })
    viewer.socket.send("\r\r")
    expect((await viewer.closed).code).toBe(1000)
    expect(viewer.live.replaceAll("\r\n", "").length).toBe(30_000_000)
    // The kernel's buffers and the session's hold the rest. On a busy machine the reader may even keep up.
    expect(readWhenDone ?? viewer.live.length).toBeGreaterThan(10_000_000)
  })

  it("closes a stalled reader as 1013, having queued little for it", async () => {
    const { caller, first } = await setUp()
    const viewer = await caller.view((await caller.create(flood)).id)
    viewer.socket.pause()
    viewer.socket.send("\r")
    await eventually(() => expect(existsSync(join(first, "done"))).toBe(true))
    viewer.socket.resume()
    expect((await viewer.closed).code).toBe(1013)
    expect(viewer.live.length).toBeLessThan(15_000_000)
  })

  it("answers an oversized body and a refused upgrade, and outlives a reset", async () => {
    const { caller } = await setUp()
    const { id } = await caller.create()
    expect(await caller.status("POST", "/pty", " ".repeat(3_000_000))).toBe(413)
    expect(await caller.anonymous.upgradeStatus(id, { ticket: "used" })).toBe(403)
    const socket: any = caller.dial()
    socket.write(`GET /pty/${id}/connect HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n`)
    await new Promise((resolve) => socket.once("data", resolve))
    socket.resetAndDestroy()
    expect(await caller.upgradeStatus(id)).toBe(101)
  })

  it("allows 128 event streams, and another once a listener has gone", async () => {
    const { caller } = await setUp()
    const streams = await Promise.all(Array.from({ length: 128 }, () => caller.events()))
    expect(await caller.status("GET", "/event")).toBe(409)
    for (const { response } of streams) response.destroy()
    await eventually(async () => expect(await caller.status("HEAD", "/event")).toBe(200))
    await caller.events()
  })

  it("saves a command, runs it, and restarts it under the same id", async () => {
    const { caller, first } = await setUp()
    const name = `dev / ${"é".repeat(150)}?`
    const run = `/commands/${encodeURIComponent(name)}/run`
    const path = join(first, ".pi/commands.json")
    const commands = [{ name, command: 'echo "up $$ $(stty size)."; sleep 600' }]
    expect(await caller.ok("GET", "/commands")).toEqual({ commands: [], path, warnings: [] })
    expect(await caller.status("POST", run)).toBe(404)
    expect(await caller.ok("PUT", "/commands", { commands })).toEqual({ commands, path, warnings: [] })

    expect(await caller.status("PUT", "/commands", { commands: [], basedOn: [] })).toBe(409)

    const before = await caller.ok("POST", run, { size: { rows: 30, cols: 100 } })
    const viewer = await caller.view(before.id)
    await viewer.sees(`up ${before.pid} 30 100.`)
    const again = await Promise.all([caller.ok("POST", run), caller.ok("POST", run)])
    expect([...again.map(({ id }) => id), isAlive(before.pid)]).toEqual([before.id, before.id, false])
    const { terminals } = await caller.ok("GET", "/overview")
    expect(terminals).toMatchObject([{ id: before.id, title: name, commandName: name }])
    await viewer.sees(`up ${terminals[0].pid} 30 100.`)

    await caller.ok("PUT", "/commands", { commands: [{ name, command: "true", cwd: ".." }] })
    expect([await caller.status("POST", run), isAlive(terminals[0].pid)]).toEqual([403, true])
    writeFileSync(path, "{\n  broken")
    expect((await caller.ok("GET", "/commands")).warnings).toHaveLength(1)
    expect(await caller.status("PUT", "/commands", { commands })).toBe(400)
  })

  it("ends its terminals as it stops, and closes their sockets as 1001", async () => {
    const { caller, stop } = await setUp()
    const { id, pid } = await caller.create()
    const [viewer, events] = [await caller.view(id), await caller.events()]
    await stop()
    expect([(await viewer.closed).code, isAlive(pid)]).toEqual([1001, false])
    await events.ended
    expect(events.types().at(-1)).toBe("server.stopping")
  })
}
