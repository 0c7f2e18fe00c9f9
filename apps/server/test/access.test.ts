import { describe, expect, it } from "vitest"
import { type Caller, eventually } from "./rig/Caller.js"
import { inMemory } from "./rig/inMemory.js"

const ofOneTerminal = (id: string) =>
  [
    ["GET", `/pty/${id}`],
    ["PUT", `/pty/${id}`],
    ["DELETE", `/pty/${id}`],
    ["POST", `/pty/${id}/connect-token`],
    ["GET", `/pty/${id}/connect`],
  ] as const

const everyRoute = (id: string) =>
  [
    ...ofOneTerminal(id),
    ["GET", "/pty/shells"],
    ["GET", "/pty"],
    ["POST", "/pty"],
    ["GET", "/event"],
    ["GET", "/overview"],
    ["GET", "/openapi.json"],
    ["GET", "/commands"],
    ["PUT", "/commands"],
    ["POST", "/commands/dev/run"],
  ] as const

const expectAll = async (caller: Caller, routes: ReadonlyArray<readonly [string, string]>, expected: string) => {
  for (const [method, path] of routes) {
    const { status, body } = await caller.with({ "x-opencode-ticket": "1" }).call(method, path)
    expect(`${status} ${body.error.code}`, `${method} ${path}`).toBe(expected)
  }
}

const basic = (credentials: string) => ({ authorization: `Basic ${btoa(credentials)}` })

describe("tokens", () => {
  it("are needed on every route, and must be full ones", async () => {
    const { alice, nobody, fake } = await inMemory()
    const { id } = await alice.create()
    await expectAll(nobody, everyRoute(id), "401 unauthorized")
    await expectAll(nobody.as("mallory"), everyRoute(id), "401 unauthorized")
    await expectAll(nobody.as("reader"), everyRoute(id), "403 forbidden")
    expect([await nobody.upgradeStatus(id), await nobody.as("reader").upgradeStatus(id)]).toEqual([401, 403])
    expect((await nobody.call("GET", "/pty")).headers["www-authenticate"]).toBe("Bearer")
    expect(fake.live).toHaveLength(1)
  })

  it("work as Bearer, or as the password of Basic, and nowhere else", async () => {
    const { alice, nobody } = await inMemory()
    const info = await alice.create()
    for (const header of [basic("opencode:alice"), basic(":alice"), { authorization: "bearer alice" }])
      expect(await nobody.with(header).ok("GET", "/pty")).toEqual([info])
    for (const header of [basic("alice:"), basic("alice"), { authorization: "Digest alice" }, { cookie: "t=alice" }])
      expect(await nobody.with(header).status("GET", "/pty?token=alice")).toBe(401)
  })
})

describe("owners", () => {
  it("cannot tell another token's terminal from one that does not exist", async () => {
    const { alice, bob, fake } = await inMemory()
    const events = await bob.events()
    const { id } = await alice.create()
    await expectAll(bob, ofOneTerminal(id), "404 unknown_session")
    expect(await bob.upgradeStatus(id)).toBe(404)
    expect([await bob.ok("GET", "/pty"), (await bob.ok("GET", "/overview")).terminals]).toEqual([[], []])
    expect(fake.live).toHaveLength(1)

    const own = await bob.create()
    await eventually(() => expect(events.all()).toMatchObject([{}, { properties: { info: own } }]))
  })

  it("have separate terminals in each project", async () => {
    const { alice } = await inMemory()
    const { id } = await alice.create()
    await expectAll(alice.in("/other project"), ofOneTerminal(id), "404 unknown_session")
    expect(await alice.in("/other project").ok("GET", "/pty")).toEqual([])
  })

  it("are one and the same on the Unix socket, which needs no token and gives no ticket", async () => {
    const { alice, local } = await inMemory()
    const info = await local.create()
    expect(await local.as("alice").ok("GET", "/pty")).toEqual([info])
    expect(await alice.ok("GET", "/pty")).toEqual([])
    expect((await local.askForTicket(info.id)).status).toBe(403)
    expect(await local.upgradeStatus(info.id)).toBe(101)
  })
})

describe("projects", () => {
  it("are named by the directory query, the workspace query or the header, in that order", async () => {
    const { alice } = await inMemory()
    const cwd = async (caller: Caller, query: string) => (await caller.ok("POST", `/pty?${query}`)).cwd
    expect(await cwd(alice.in("/other project"), "")).toBe("/other project")
    expect(await cwd(alice.in("/app"), "workspace=/other%20project")).toBe("/other project")
    expect(await cwd(alice.in("/other project"), "directory=/app&workspace=/other%20project")).toBe("/app")
  })

  it("are the same by any path that leads to them", async () => {
    const { alice } = await inMemory({ fake: { links: { "/link": "/app" } } })
    const info = await alice.in("/link").create()
    expect(await alice.in("/app/src/../").ok("GET", "/pty")).toEqual([info])
  })

  it.each(["/", "/app/src", "/application", "/missing", "/app\0"])("must be registered, as %j is not", async (path) => {
    const { alice } = await inMemory({ fake: { directories: ["/app/src", "/application", "/other project"] } })
    await expectAll(alice.in(path), everyRoute("pty_0"), "403 forbidden")
  })

  it.each(["..", "/application", "/other project", "out", "src/../../etc"])("do not hold the cwd %j", async (cwd) => {
    const { alice, fake } = await inMemory({ fake: { links: { "/app/out": "/etc" } } })
    expect(await alice.status("POST", "/pty", { cwd })).toBe(403)
    expect(fake.spawned).toEqual([])
  })
})

describe("origins", () => {
  const cors = ["https://app.example.com"]

  it.each([
    "https://app.example.com:444",
    "http://app.example.com",
    "https://app.example.com.test",
    "null",
    "http://127.0.0.1:5000",
  ])("refuses %s before it looks at the token", async (origin) => {
    const { nobody, local } = await inMemory({ cors })
    await expectAll(nobody.with({ origin }), [...everyRoute("pty_0"), ["OPTIONS", "/pty"]], "403 forbidden")
    await expectAll(local.with({ origin }), everyRoute("pty_0"), "403 forbidden")
  })

  it("takes the server's own, through a tunnel too, but not a stranger's name for this address", async () => {
    const { alice } = await inMemory()
    const from = (host: string) => alice.with({ host, origin: `http://${host}` }).status("GET", "/pty")
    expect([await from("127.0.0.1:4096"), await from("localhost:9000"), await from("rebound.test:4096")]).toEqual([
      200, 200, 403,
    ])
  })

  it("lets a listed one ask first, and read answers and errors", async () => {
    const { nobody } = await inMemory({ cors })
    const page = nobody.with({ origin: cors[0]! })
    const allowed = { "access-control-allow-origin": cors[0] }
    const asked = "authorization,x-opencode-ticket"
    expect(
      await page.with({ "access-control-request-headers": asked }).call("OPTIONS", "/pty/x/connect-token"),
    ).toMatchObject({
      status: 204,
      headers: { ...allowed, "access-control-allow-headers": asked },
    })
    expect(await page.as("alice").call("GET", "/pty")).toMatchObject({ status: 200, headers: allowed })
    expect(await page.call("GET", "/pty")).toMatchObject({ status: 401, headers: allowed })
    expect((await page.as("alice").events()).response.headers).toMatchObject(allowed)
  })

  it.each(["*", "https://*.example.com", "https://app.example.com/", "localhost:3000"])(
    "will not start with %s on the list, which no browser sends",
    (origin) => expect(inMemory({ cors: [origin] })).rejects.toThrow("is not an origin"),
  )
})

describe("a ticket", () => {
  it("is given only with its header, under either name", async () => {
    const { alice } = await inMemory()
    const path = `/pty/${(await alice.create()).id}/connect-token`
    expect(await alice.status("POST", path)).toBe(403)
    expect(await alice.with({ "x-opencode-ticket": "0" }).status("POST", path)).toBe(403)
    expect(await alice.with({ "x-mendcode-ticket": "1" }).ok("POST", path)).toEqual({
      ticket: expect.stringMatching(/^[\w-]{43}$/),
      expires_in: 60,
    })
  })

  it("opens one socket, however many race for it, and nothing else", async () => {
    const { alice, nobody } = await inMemory()
    const { id } = await alice.create()
    const ticket = await alice.ticket(id)
    expect(await nobody.status("GET", `/pty/${id}?ticket=${ticket}`)).toBe(401)
    expect(await nobody.as(ticket).status("GET", "/pty")).toBe(401)
    const statuses = await Promise.all([1, 2, 3, 4].map(() => nobody.upgradeStatus(id, { ticket })))
    expect(statuses.sort()).toEqual([101, 403, 403, 403])
  })

  it("is for one owner, project and terminal, and a bad one is not saved by a token", async () => {
    const { alice, bob, nobody } = await inMemory()
    const [{ id }, other] = [await alice.create(), await alice.create()]
    const ticket = await alice.ticket(id)
    expect(await nobody.upgradeStatus(other.id, { ticket })).toBe(403)
    expect(await nobody.upgradeStatus(id, { ticket, directory: "/other project" })).toBe(403)
    expect(await bob.upgradeStatus(id, { ticket })).toBe(403)
    expect(await alice.upgradeStatus(id, { ticket: "made-up" })).toBe(403)
    expect(await nobody.upgradeStatus(id, { ticket, directory: "/app" })).toBe(101)
  })

  it("is enough by itself in any project", async () => {
    const { alice, nobody } = await inMemory()
    const elsewhere = alice.in("/other project")
    const { id } = await elsewhere.create()
    expect(await nobody.upgradeStatus(id, { ticket: await elsewhere.ticket(id) })).toBe(101)
  })

  it("is not used up by a request that is refused for its origin, its cursor or its lack of an upgrade", async () => {
    const { alice, nobody } = await inMemory()
    const { id } = await alice.create()
    const ticket = await alice.ticket(id)
    expect(await nobody.with({ origin: "https://elsewhere.test" }).upgradeStatus(id, { ticket })).toBe(403)
    expect(await nobody.upgradeStatus(id, { ticket, cursor: "soon" })).toBe(400)
    expect(await nobody.status("GET", `/pty/${id}/connect?ticket=${ticket}`)).toBe(426)
    expect(await nobody.upgradeStatus(id, { ticket })).toBe(101)
  })

  it("lasts 60 seconds, and is one of at most 1,024", async () => {
    const { alice, nobody, advance } = await inMemory({ testClock: true })
    const { id } = await alice.create()
    const tickets = await Promise.all(Array.from({ length: 1_024 }, () => alice.ticket(id)))
    expect((await alice.askForTicket(id)).status).toBe(409)
    await advance(59_999)
    expect(await nobody.upgradeStatus(id, { ticket: tickets[0]! })).toBe(101)
    await advance(1)
    expect(await nobody.upgradeStatus(id, { ticket: tickets[1]! })).toBe(403)
    await Promise.all([alice.ticket(id), alice.ticket(id)])
  })

  it("dies with its terminal", async () => {
    const { alice, nobody } = await inMemory()
    const { id } = await alice.create()
    const ticket = await alice.ticket(id)
    await alice.ok("DELETE", `/pty/${id}`)
    expect(await nobody.upgradeStatus(id, { ticket })).toBe(403)
  })
})

describe("the end of access", () => {
  it.each(["none", "read-only"] as const)("ends all that a token has when its grant becomes %s", async (grant) => {
    const { alice, bob, nobody, fake, setGrant } = await inMemory()
    const [{ id }, , kept] = [await alice.create(), await alice.in("/other project").create(), await bob.create()]
    const [viewer, events, ticket] = [await alice.view(id), await alice.events(), await alice.ticket(id)]
    await setGrant("alice", grant)
    expect((await viewer.closed).code).toBe(1008)
    await events.ended
    await eventually(() => expect(fake.live.map(({ pid }) => pid)).toEqual([kept.pid]))

    await setGrant("alice", "full")
    expect(await nobody.upgradeStatus(id, { ticket })).toBe(403)
    expect((await alice.ok("GET", "/overview")).terminals).toEqual([])
    await alice.create()
  })

  it("ends the terminals of a project that is removed, and serves one that is added", async () => {
    const { alice, local, fake, projects, run } = await inMemory()
    const kept = await alice.create()
    const viewer = await alice.in("/other project").view((await alice.in("/other project").create()).id)
    await local.in("/other project").create()
    await run(projects.remove("/other project"))
    expect((await viewer.closed).code).toBe(1008)
    await eventually(() => expect(fake.live.map(({ pid }) => pid)).toEqual([kept.pid]))
    expect(await alice.in("/other project").status("GET", "/pty")).toBe(403)

    await run(projects.add("/new"))
    expect((await alice.in("/new").create()).cwd).toBe("/new")
  })

  it("ends every terminal, socket and event stream when the server stops", async () => {
    const { alice, local, fake, stop } = await inMemory()
    const viewers = [await alice.view((await alice.create()).id), await local.view((await local.create()).id)]
    const events = await alice.events()
    await stop()
    expect(fake.live).toEqual([])
    for (const viewer of viewers) expect((await viewer.closed).code).toBe(1001)
    await events.ended
  })
})
