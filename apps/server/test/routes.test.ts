import { Machine } from "@ptyard/core"
import { sessionCalls } from "@ptyard/core/internal"
import { FakeDriver } from "@ptyard/testing"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { defaultShell } from "../src/terminals/shells.js"
import { eventually } from "./rig/Caller.js"
import { inMemory } from "./rig/inMemory.js"

describe("creating", () => {
  it("starts nothing until it is asked to", async () => {
    const { alice, fake } = await inMemory()
    expect(await alice.ok("GET", "/pty")).toEqual([])
    expect(fake.spawned).toEqual([])
  })

  it("starts a login shell in the default project when there is no body", async () => {
    const { alice, fake } = await inMemory()
    const info = await alice.create()
    expect(info).toEqual({
      id: expect.stringMatching(/^pty_[0-9a-f]{32}$/),
      title: `Terminal ${info.id.slice(-4)}`,
      command: "/bin/sh",
      args: ["-l"],
      cwd: "/app",
      status: "running",
      pid: fake.spawned[0]!.pid,
    })
    expect(fake.spawned[0]!.size).toEqual({ cols: 80, rows: 24 })
    expect(await alice.ok("GET", `/pty/${info.id}`)).toEqual(info)
    expect(await alice.ok("GET", "/pty")).toEqual([info])
  })

  it.each([
    [{ command: "bash" }, ["-l"]],
    [{ command: "/usr/bin/zsh", args: [] }, ["-l"]],
    [{ command: "sh", args: ["-c", "echo $0"] }, ["-c", "echo $0"]],
    [{ command: "node" }, []],
  ])("adds -l only to a shell with no arguments: %j", async (body, args) => {
    const { alice, fake } = await inMemory()
    expect((await alice.create(body)).args).toEqual(args)
    expect(fake.spawned[0]!.spec.args).toEqual(args)
  })

  it("ignores unknown fields, an owner among them", async () => {
    const { alice, bob } = await inMemory()
    const { id } = await alice.create({ owner: "bob", id: "mine", size: "large", title: "build" })
    expect(await alice.ok("GET", "/pty")).toMatchObject([{ id, title: "build" }])
    expect(await bob.ok("GET", "/pty")).toEqual([])
  })

  it("allows 64 terminals among all owners, however many ask at once", async () => {
    const { alice, bob, fake } = await inMemory()
    const replies = await Promise.all(Array.from({ length: 70 }, (_, n) => (n % 2 ? alice : bob).call("POST", "/pty")))
    expect(replies.filter(({ status }) => status === 200)).toHaveLength(64)
    expect(replies.filter(({ status, body }) => status === 409 && body.error.code === "busy")).toHaveLength(6)
    fake.spawned[0]!.exit()
    await eventually(() => alice.create())
  })

  it("prefers pwsh, then powershell, then COMSPEC on Windows", async () => {
    const shellAmong = (...names: Array<string>) => {
      const programs = Object.fromEntries(names.map((name) => [name, () => {}]))
      const { machine } = new FakeDriver({ programs, unscripted: "missing", environment: { COMSPEC: "cmd.exe" } })
      return Effect.runPromise(Effect.provideService(defaultShell("win32"), Machine, machine))
    }
    expect(await shellAmong("cmd.exe", "powershell", "pwsh")).toMatch(/pwsh$/)
    expect(await shellAmong("cmd.exe", "powershell")).toMatch(/powershell$/)
    expect(await shellAmong("cmd.exe")).toMatch(/cmd\.exe$/)
  })

  it("lists the user's shell first, and marks one that is unlike sh", async () => {
    const { alice } = await inMemory({ fake: { environment: { SHELL: "/opt/bin/fish" } } })
    const shells = await alice.ok("GET", "/pty/shells")
    expect(shells[0]).toEqual({ path: "/opt/bin/fish", name: "fish", acceptable: false })
    expect(shells).toContainEqual({ path: "/bin/sh", name: "sh", acceptable: true })
  })
})

describe("the environment hook", () => {
  it("is given the id and the checked directory, and its values win over the caller's", async () => {
    const { alice, fake } = await inMemory({
      hook: ({ id, cwd }) => Effect.succeed({ SEEN: `${id} ${cwd}`, BOTH: "hook" }),
    })
    const { id } = await alice.create({ cwd: "a/../src", env: { BOTH: "caller", MINE: "1" } })
    expect(fake.spawned[0]!.spec.env).toMatchObject({ SEEN: `${id} /app/src`, BOTH: "hook", MINE: "1" })
  })

  it.each([
    ["a value that is too long", { A: "x".repeat(8_193) }],
    ["too many values", Object.fromEntries(Array.from({ length: 129 }, (_, n) => [`V${n}`, ""]))],
  ])("starts nothing when it gives %s", async (_, values) => {
    const { alice, fake } = await inMemory({ hook: () => Effect.succeed(values) })
    expect(await alice.call("POST", "/pty")).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining("hook") },
    })
    expect(fake.spawned).toEqual([])
  })

  it("starts nothing, and frees the slot, when the request is aborted while it is pending", async () => {
    const [called, stopped] = [Effect.runSync(Deferred.make<void>()), Effect.runSync(Deferred.make<void>())]
    const pending = Effect.zipRight(Deferred.succeed(called, undefined), Effect.never)
    const hooks = [Effect.onInterrupt(pending, () => Deferred.succeed(stopped, undefined)), Effect.succeed({})]
    const { alice, fake, run } = await inMemory({ hook: () => hooks.shift()!, rules: { maxSessions: 1 } })
    const request = alice.start("POST", "/pty").on("error", () => {})
    request.end()
    await run(called)
    request.destroy()
    await run(stopped)
    expect(fake.spawned).toEqual([])
    await eventually(() => alice.create())
  })
})

describe("changing and ending", () => {
  it("renames and resizes, and changes neither if one is bad", async () => {
    const { alice, fake } = await inMemory()
    const { id } = await alice.create()
    expect(await alice.ok("PUT", `/pty/${id}`, { title: "<b>", size: { rows: 50, cols: 132 } })).toMatchObject({
      title: "<b>",
    })
    expect(await alice.status("PUT", `/pty/${id}`, { title: "next", size: { rows: 0, cols: 10 } })).toBe(400)
    expect(fake.spawned[0]!.size).toEqual({ rows: 50, cols: 132 })
    expect((await alice.ok("GET", `/pty/${id}`)).title).toBe("<b>")
  })

  it("answers a deletion once the processes are gone, and then knows nothing of the terminal", async () => {
    const { alice, fake } = await inMemory()
    const { id } = await alice.create()
    fake.spawned[0]!.fork("job")
    expect(await alice.ok("DELETE", `/pty/${id}`)).toBe(true)
    expect(fake.live).toEqual([])
    const { status, body } = await alice.call("DELETE", `/pty/${id}`)
    expect([status, body]).toEqual([
      404,
      {
        _tag: "PtyNotFoundError",
        ptyID: id,
        message: expect.stringContaining(id),
        error: { code: "unknown_session", message: body.message },
      },
    ])
    expect(await alice.upgradeStatus(id)).toBe(404)
  })

  it("reports a terminal's life as events, with 128 + n for a signal", async () => {
    const { alice, fake } = await inMemory()
    const events = await alice.events()
    const info = await alice.create()
    await alice.ok("PUT", `/pty/${info.id}`, { title: "new" })
    fake.spawned[0]!.kill("SIGKILL")
    await eventually(() => expect(events.types()).toContain("pty.deleted"))
    const id = expect.stringMatching(/^evt_/)
    expect(events.all()).toEqual([
      { id, type: "server.connected", properties: {} },
      { id, type: "pty.created", properties: { info } },
      { id, type: "pty.updated", properties: { info: { ...info, title: "new" } } },
      { id, type: "pty.exited", properties: { id: info.id, exitCode: 137 } },
      { id, type: "pty.deleted", properties: { id: info.id } },
    ])
  })
})

describe("a terminal that has ended", () => {
  const programs = { quick: (p: any) => Effect.as(p.write("all done"), 3) }

  it("is gone from the v1 routes, but gives its output for 60 seconds", async () => {
    const { alice, advance } = await inMemory({ fake: { programs }, testClock: true })
    const { id } = await alice.create({ command: "quick" })
    await eventually(async () => expect(await alice.status("GET", `/pty/${id}`)).toBe(404))
    expect(await alice.ok("GET", "/pty")).toEqual([])
    expect(await alice.ok("GET", "/overview")).toMatchObject({
      project: "/app",
      canCreate: true,
      terminals: [{ id, status: "exited", exitCode: 3, commandName: null, liveScreen: false }],
    })

    await advance(59_000)
    const spare = await alice.ticket(id)
    const viewer = await alice.anonymous.view(id, { ticket: await alice.ticket(id) })
    expect(await viewer.closed).toEqual({ code: 1000, reason: "exited 3" })
    expect(viewer.text).toBe("all done")

    await advance(1_000)
    expect((await alice.askForTicket(id)).status).toBe(404)
    expect(await alice.anonymous.upgradeStatus(id, { ticket: spare })).toBe(403)
  })

  it("stays until it is dismissed, where the page is served", async () => {
    const { alice, advance } = await inMemory({ fake: { programs }, testClock: true, hasPage: true })
    const { id } = await alice.create({ command: "quick" })
    await (await alice.view(id)).closed
    await advance(86_400_000)
    expect((await alice.ok("GET", "/overview")).terminals).toMatchObject([{ id, exitCode: 3 }])
  })

  it("is kept for its owner alone, who can dismiss it", async () => {
    const { alice, bob } = await inMemory({ fake: { programs } })
    const { id } = await alice.create({ command: "quick" })
    await (await alice.view(id)).closed
    expect([await bob.upgradeStatus(id), await bob.status("DELETE", `/pty/${id}`)]).toEqual([404, 404])
    expect(await alice.upgradeStatus(id)).toBe(101)
    expect(await alice.status("DELETE", `/pty/${id}`)).toBe(404)
    expect(await alice.upgradeStatus(id)).toBe(404)
  })

  it("is one of at most 64", async () => {
    const { alice } = await inMemory({ fake: { programs }, testClock: true })
    const ids: Array<string> = []
    for (let n = 0; n < 66; n++) ids.push((await alice.create({ command: "quick" })).id)
    await eventually(async () =>
      expect((await alice.ok("GET", "/overview")).terminals.map(({ id }: any) => id)).toEqual(ids.slice(2)),
    )
  })
})

it("describes every call of a session in OpenAPI, with each of its options", async () => {
  const { alice } = await inMemory()
  const { paths } = await alice.ok("GET", "/openapi.json")
  for (const [name, { argument, options = {} }] of Object.entries(sessionCalls)) {
    const { requestBody } = paths[`/pty-sessions/{id}/${name}`].post
    expect(Object.keys(requestBody?.content["application/json"].schema.properties ?? {}), name).toEqual([
      ...(argument ? [argument.name] : []),
      ...Object.keys(options),
    ])
  }
  expect(paths["/pty/{ptyID}/connect"].get.summary).toContain("WebSocket")
})
