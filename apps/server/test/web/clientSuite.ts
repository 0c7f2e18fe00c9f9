import { once } from "node:events"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import {
  type AttachOptions,
  attachPty,
  connectPtySocket,
  ptyConnectToken,
  ptyCreate,
  ptyGet,
  ptyList,
  ptyRemove,
  ptyShells,
  ptyUpdate,
  type Remote,
  RemoteError,
} from "@ptyard/server/client"
import { expect, it, onTestFinished, vi } from "vitest"
import { WebSocket } from "ws"
import { script, startServer } from "./server.js"

const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 60_000 })
const numbers = (count: number) => Array.from({ length: count }, (_, index) => `${index + 1}😀\r\n`).join("")

const attach = (remote: Remote, ptyId: string, options: Partial<AttachOptions> = {}) => {
  const seen = { text: "", dropped: 0, connections: [] as Array<boolean> }
  const attachment = attachPty(remote, {
    ptyId,
    onData: (text) => {
      seen.text += text
    },
    onDropped: (length) => {
      seen.dropped += length
    },
    onConnection: (connected) => seen.connections.push(connected),
    ...options,
  })
  onTestFinished(attachment.close)
  return { attachment, seen }
}

/** The client's behaviour, on whichever runtime calls this. */
export const clientSuite = () => {
  it("drives every route", async () => {
    const { remote, project } = await startServer()
    expect(await ptyShells(remote)).toContainEqual(expect.objectContaining({ name: "bash" }))
    const created = await ptyCreate(remote, { command: "cat" })
    expect(created).toMatchObject({ cwd: project, status: "running" })
    const renamed = await ptyUpdate(remote, created.id, { title: "é", size: { cols: 90, rows: 30 } })
    expect(renamed).toEqual({ ...created, title: "é" })
    expect(await ptyGet(remote, created.id)).toEqual(renamed)
    expect(await ptyList(remote, { directory: project })).toEqual([renamed])
    expect(await ptyRemove(remote, created.id)).toBe(true)
    expect(await ptyList(remote)).toEqual([])
  })

  it("rejects with the status and the server's code, or with the abort", async () => {
    const { remote, network } = await startServer()
    await expect(ptyGet(remote, "a/b?")).rejects.toMatchObject({ status: 404, code: "unknown_session" })
    await expect(ptyList({ ...remote, token: "wrong" })).rejects.toMatchObject({ status: 401, code: "unauthorized" })
    await expect(ptyList({ ...remote, directory: "/" })).rejects.toMatchObject({ status: 403 })
    await expect(ptyList({ ...remote, fetch: async () => new Response("<html>") })).rejects.toMatchObject({
      code: "bad_response",
    })
    await expect(ptyList(remote, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" })
    network.cut()
    const error = await ptyList(remote).catch((error) => error)
    expect(error).toBeInstanceOf(RemoteError)
    expect(error).toMatchObject({ status: 0, code: "unreachable" })
  })

  it("counts the cursor on one socket, which takes its ticket once", async () => {
    const { remote } = await startServer()
    const { id } = await ptyCreate(remote, script('read line; echo "<$line>"'))
    const { ticket } = await ptyConnectToken(remote, id)
    const seen = { text: "", cursor: -1 }
    const connect = () =>
      new Promise((onClose) =>
        connectPtySocket(remote, {
          ptyId: id,
          ticket,
          onData: (text) => Object.assign(seen, { text: seen.text + text }),
          onCursor: (cursor) => Object.assign(seen, { cursor }),
          onClose,
        }).send("😀\r"),
      )
    expect(await connect()).toMatchObject({ code: 1000 })
    expect(seen).toEqual({ text: "😀\r\n<😀>\r\n", cursor: 10 })
    expect(await connect()).toMatchObject({ code: 1006 })
  })

  it("loses and repeats nothing when connections are cut in live output and in the replay", async () => {
    const { remote, network } = await startServer()
    const { id } = await ptyCreate(remote, script("stty -echo; echo ready; read go; seq -f %.0f😀 100000; exit 3"))
    let cuts = 0
    const { attachment, seen } = attach(remote, id, {
      onConnection: (connected) => {
        if (!connected && ++cuts < 4) network.cutAfter = 70_001
      },
    })
    await until(() => seen.text.includes("ready"))
    network.cutAfter = 30_001
    attachment.send("\r")
    expect(await attachment.ended).toEqual({ reason: "exited", exitCode: 3 })
    expect(cuts).toBe(4)
    expect(seen.text === `ready\r\n${numbers(100_000)}`).toBe(true)
    expect(attachment.cursor).toBe(seen.text.length)
  })

  it("holds input while it is disconnected, up to its limit", async () => {
    const { remote, network } = await startServer()
    const { attachment, seen } = attach(remote, (await ptyCreate(remote, script('read line; echo "<$line>"'))).id)
    await until(() => seen.connections.includes(true))
    network.cut()
    await until(() => seen.connections.includes(false))
    expect([attachment.send("held\r"), attachment.send("é".repeat(65_536))]).toEqual([true, false])
    network.down = false
    await attachment.ended
    expect(seen.text).toBe("held\r\n<held>\r\n")
    expect(attachment.send("late")).toBe(false)
  })

  it.each(["never come", "come late"])("types each key once, when those on a broken connection %s", async (fate) => {
    const { remote, network } = await startServer()
    const { attachment, seen } = attach(remote, (await ptyCreate(remote, script('read line; echo "<$line>"'))).id)
    attachment.send("rm -r ")
    await until(() => seen.text === "rm -r ")
    network.stuck = []
    for (const key of "tmp") attachment.send(key)
    await until(() => network.stuck.length > 0)
    const onTheirWay = network.stuck
    network.stuck = undefined
    attachment.reconnect()
    attachment.send("/")
    await until(() => seen.text.endsWith("/"))
    if (fate === "come late") for (const step of onTheirWay) step()
    await ptyList(remote)
    attachment.send("x\r")
    await attachment.ended
    expect(seen.text).toBe("rm -r tmp/x\r\n<rm -r tmp/x>\r\n")
  })

  it("comes back, and loses no key, when an attempt that it gave up takes its writer over", async () => {
    const { remote } = await startServer()
    const { id } = await ptyCreate(remote, script('read line; echo "<$line>"'))
    const urls: Array<URL> = []
    class Noted extends WebSocket {
      constructor(url: string) {
        super(url)
        urls.push(new URL(url))
      }
    }
    const { attachment, seen } = attach({ ...remote, WebSocket: Noted }, id)
    attachment.send("a")
    await until(() => seen.text === "a")
    attachment.reconnect()
    attachment.send("b")
    await until(() => seen.text === "ab")
    const late = urls.at(-1)
    late.searchParams.set("ticket", (await ptyConnectToken(remote, id)).ticket)
    await once(new WebSocket(late), "open")
    attachment.send("c\r")
    await attachment.ended
    expect(seen.text).toBe("abc\r\n<abc>\r\n")
  })

  it("says how much the server no longer kept", async () => {
    const { remote, project, network, direct } = await startServer()
    const flood = "echo ready; until [ -e go ]; do sleep 0.05; done; head -c 3000000 /dev/zero"
    const { id } = await ptyCreate(remote, script(flood))
    const { attachment, seen } = attach(remote, id)
    await until(() => seen.text === "ready\r\n")
    network.cut()
    writeFileSync(join(project, "go"), "")
    await attach(direct, id).attachment.ended
    network.down = false
    await attachment.ended
    expect(seen.dropped).toBeGreaterThan(0)
    expect(seen.dropped + seen.text.length).toBe(3_000_007)
  })

  it("ends when the terminal is deleted, unknown or left, and leaving ends nothing", async () => {
    const { remote } = await startServer()
    const { id } = await ptyCreate(remote, { command: "cat" })
    const [leaving, staying] = [attach(remote, id), attach(remote, id)]
    await until(() => leaving.seen.connections.includes(true))
    leaving.attachment.close()
    expect(await leaving.attachment.ended).toEqual({ reason: "closed" })
    staying.attachment.send("still here")
    await until(() => staying.seen.text === "still here")
    await ptyRemove(remote, id)
    expect(await staying.attachment.ended).toEqual({ reason: "deleted" })
    expect(await attach(remote, id).attachment.ended).toMatchObject({ reason: "refused", error: { status: 404 } })
  })
}
