import { once } from "node:events"
import { expect, it } from "vitest"
import { inMemory } from "./rig/inMemory.js"

it("spawns, sends, waits and searches over HTTP", async () => {
  const { alice, fake } = await inMemory()
  const call = (member: string, body?: unknown) => alice.ok("POST", `/pty-sessions/repl/${member}`, body)
  expect(await alice.ok("POST", "/pty-sessions", { name: "repl", command: "repl" })).toMatchObject({ cwd: "/app" })
  fake.spawned[0].print("ready\r\n")
  expect(await call("wait", { pattern: { $: ["regexp", "^READY", "i"] } })).toMatchObject({ reason: "pattern" })
  expect(await call("send", { input: { text: "hi" }, timeoutMs: 0 })).toMatchObject({ reason: "timeout" })
  expect(await call("write", { data: { $: ["bytes", "IQ=="] } })).toBe(null)
  expect(fake.spawned[0].input).toBe("hi!")
  expect((await call("search", { pattern: "rea" })).matches).toMatchObject([{ number: 1, text: "ready" }])
  expect((await call("snapshot")).text).toContain("ready")
  expect(await alice.ok("GET", "/pty")).toMatchObject([{ id: "repl" }])
})

it("holds the session routes to the server's rules of access", async () => {
  const { alice, bob, nobody } = await inMemory()
  await alice.ok("POST", "/pty-sessions", { name: "dev", command: "dev" })
  const strangers = [nobody, nobody.as("reader"), alice.with({ origin: "https://elsewhere.example" }), alice.in("/etc")]
  for (const path of ["", "/list", "/events", "/first", "/dev/screen", "/dev/bytes"])
    expect(await Promise.all(strangers.map((caller) => caller.status("POST", `/pty-sessions${path}`)))).toEqual([
      401, 403, 403, 403,
    ])
  for (const other of [bob, alice.in("/other project")])
    expect(await other.status("POST", "/pty-sessions/dev/kill")).toBe(404)
  // Neither a project nor answers of the caller's own get it out of the request's project.
  const outside = { command: "dev", project: "/other project", cwd: "/other project" }
  for (const path of ["/pty-sessions", "/pty-sessions/dev/restart"]) {
    expect(await alice.status("POST", path, outside)).toBe(403)
    expect(await alice.status("POST", path, { ...outside, answers: [] })).toBe(400)
  }
})

it("keeps two owners' sessions of one name apart", async () => {
  const { alice, bob, fake } = await inMemory()
  for (const caller of [alice, bob]) await caller.ok("POST", "/pty-sessions", { name: "dev", command: "dev" })
  const [viewer, ticket] = [await bob.view("dev"), await bob.ticket("dev")]
  await alice.ok("DELETE", "/pty/dev")
  fake.spawned[1].print("still here")
  await viewer.sees("still here")
  await (await bob.anonymous.view("dev", { ticket })).sees("still here")
})

it("names a mistake in the server's usual shape, with the library's error as its cause", async () => {
  const { alice } = await inMemory()
  await alice.ok("POST", "/pty-sessions", { name: "dev", command: "dev" })
  expect(await alice.call("POST", "/pty-sessions/dev/wait", { pattern: "(" })).toMatchObject({
    status: 400,
    body: { error: { code: "invalid_command" }, cause: { _tag: "PatternError", reason: "Syntax" } },
  })
  for (const [member, body] of [
    ["send", {}],
    ["resize", {}],
    ["write", { data: { $: ["bytes", "?"] } }],
    ["lines", "[1]"],
    ["run", {}],
    ["findOnScreen", {}],
  ])
    expect(await alice.status("POST", `/pty-sessions/dev/${member}`, body), `${member}`).toBe(400)
  expect(await alice.status("POST", "/pty-sessions/dev/info?createdAt=-1")).toBe(404)
})

it("ends a stream when its token is revoked", async () => {
  const { alice, setGrant } = await inMemory()
  const [response] = await once(alice.start("POST", "/pty-sessions/events").end(), "response")
  await setGrant("alice", "none")
  expect(
    Buffer.concat(await response.toArray())
      .toString()
      .trim(),
  ).toBe("")
})
