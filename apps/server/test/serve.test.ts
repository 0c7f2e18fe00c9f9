import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { connect } from "node:net"
import { join } from "node:path"
import { DriverError } from "@ptyard/core"
import { TokenFile } from "@ptyard/server"
import { FakeDriver } from "@ptyard/testing"
import * as Layer from "effect/Layer"
import { describe, expect, it } from "vitest"
import { Caller, eventually } from "./rig/Caller.js"
import { sha256 } from "./rig/inMemory.js"
import { onDisk, scratch } from "./rig/scratch.js"
import { served } from "./rig/served.js"

const onFake = async (options: Parameters<typeof served>[0] = {}) => {
  const fake = new FakeDriver()
  return { fake, ...(await served({ driver: fake.layer, ...options })) }
}

const withSettings = (content: string | Buffer, options: Parameters<typeof served>[0] = {}) => {
  const dir = scratch()
  writeFileSync(join(dir, "remote.json"), content)
  return onFake({ dir, ...options })
}

describe("terminals", () => {
  it("are off by default, with the driver untouched, and the routes say how to turn them on", async () => {
    const { caller, offBecause } = await served({ driver: Layer.die("built") })
    expect(offBecause).toContain("--pty")
    for (const path of ["/pty", "/pty/shells", "/commands", "/event"])
      expect(await caller.call("GET", path)).toMatchObject({ status: 501, body: { message: offBecause } })
    expect(await caller.anonymous.upgradeStatus("pty_0", { ticket: "any" })).toBe(501)
    expect(await caller.anonymous.status("GET", "/pty")).toBe(401)
  })

  it("are off, with the reason, when the driver cannot run", async () => {
    const driver = Layer.fail(new DriverError({ driver: "test", reason: "Unavailable", message: "Install it." }))
    const { caller, offBecause } = await served({ driver, pty: true })
    expect([await caller.status("POST", "/pty"), offBecause]).toEqual([501, expect.stringContaining("Install it.")])
  })

  it("stay off when the option says so, whatever remote.json says", async () => {
    const { caller } = await withSettings('{"server":{"pty":true}}', { pty: false })
    expect(await caller.status("GET", "/pty")).toBe(501)
  })
})

describe("remote.json", () => {
  const clean =
    '{\n  "theme": 1,\n  "server": {\n    "pty": true,\n    "x": [],\n    "cors": ["http://a.test"]\n  }\n}\n'

  it.each([
    ["plain", clean],
    ["with a BOM and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["as UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["with comments and trailing commas", `// mine\n${clean.replace('test"]', 'test",], /* more */')}`],
  ])("is read %s, unknown keys and all", async (_, content) => {
    const { caller } = await withSettings(content, { cors: ["http://b.test"] })
    for (const origin of ["http://a.test", "http://b.test"])
      expect(await caller.with({ origin }).ok("GET", "/pty")).toEqual([])
  })

  it("gives the port, unless the option does", async () => {
    const { port } = new URL((await onFake()).url)
    await expect(withSettings(`{"server":{"port":${port}}}`)).rejects.toThrow(`Port ${port} is in use`)
    await withSettings(`{"server":{"port":${port}}}`, { port: 0 })
  })

  it.each([
    ['{\n  "server": {\n    "pty": yes\n  }\n}', /remote\.json.*\b3\b/],
    ['{"server":{"pty":"true"}}', /server\.pty in .*remote\.json must be true or false/],
    ['{"server":{"port":70000}}', /server\.port in .*remote\.json.*65535/],
  ])("stops the start when it is broken, and says where: %j", (content, message) =>
    expect(withSettings(content)).rejects.toThrow(message),
  )
})

describe("the token file", () => {
  it("is private, and holds a hash in place of the token", async () => {
    const dir = join(scratch(), "new")
    const token = await onDisk(TokenFile.create(dir, "laptop", { readOnly: true }))
    const path = join(dir, "remote-tokens.json")
    expect(Buffer.from(token, "base64url")).toHaveLength(32)
    expect(JSON.parse(readFileSync(path, "utf8"))).toEqual([
      { name: "laptop", readOnly: true, createdAt: expect.any(String), hash: sha256(token) },
    ])
    expect([statSync(path).mode & 0o777, readdirSync(dir)]).toEqual([0o600, ["remote-tokens.json"]])
  })

  it("keeps a person's comments when a token is created or revoked", async () => {
    const dir = scratch()
    const path = join(dir, "remote-tokens.json")
    await onDisk(TokenFile.create(dir, "old"))
    writeFileSync(path, `// Ours\n${readFileSync(path, "utf8").replace("[\n", "[\n  // Lent to Kim\n")}`)
    await onDisk(TokenFile.create(dir, "new"))
    await onDisk(TokenFile.revoke(dir, "old"))
    expect(readFileSync(path, "utf8")).toMatch(/Ours.*Lent to Kim/s)
    expect(await onDisk(TokenFile.list(dir))).toMatchObject([{ name: "new" }])
  })

  it("loses no change when several are made at once", async () => {
    const dir = scratch()
    await onDisk(TokenFile.create(dir, "old"))
    const names = ["a", "b", "c", "d", "e"]
    await Promise.all([
      ...names.map((name) => onDisk(TokenFile.create(dir, name))),
      onDisk(TokenFile.revoke(dir, "old")),
    ])
    expect((await onDisk(TokenFile.list(dir))).map(({ name }) => name).sort()).toEqual(names)
  })

  it("refuses a name that is taken, unknown or unprintable", async () => {
    const dir = scratch()
    await onDisk(TokenFile.create(dir, "a"))
    await expect(onDisk(TokenFile.create(dir, "a"))).rejects.toThrow("already")
    await expect(onDisk(TokenFile.revoke(dir, "b"))).rejects.toThrow('no token named "b"')
    await expect(onDisk(TokenFile.create(dir, "\x1b[2J"))).rejects.toThrow("printable")
  })

  it("is followed by a running server, to which a new token of an old name is a stranger", async () => {
    const { caller, dir, fake } = await onFake({ pty: true })
    const first = caller.as(await onDisk(TokenFile.create(dir, "laptop")))
    const { id } = await first.create()
    const viewer = await first.view(id)
    await onDisk(TokenFile.revoke(dir, "laptop"))
    expect((await viewer.closed).code).toBe(1008)
    await eventually(() => expect(fake.live).toEqual([]))
    const second = caller.as(await onDisk(TokenFile.create(dir, "laptop")))
    expect([await first.status("GET", "/pty"), await second.upgradeStatus(id)]).toEqual([401, 404])
  })

  it("revokes a token that is commented out by hand, and says where an edit went wrong", async () => {
    const dir = scratch()
    const path = join(dir, "remote-tokens.json")
    const entry = (name: string) => JSON.stringify({ name, readOnly: false, createdAt: 0, hash: sha256(name) })
    writeFileSync(path, `[\n${entry("kept")},\n${entry("lost")}\n]`)
    const { caller } = await onFake({ pty: true, dir })
    await caller.as("lost").create()
    writeFileSync(path, `[\n${entry("kept")},\n// ${entry("lost")}\n]`)
    await eventually(async () => expect(await caller.as("lost").status("GET", "/pty")).toBe(401))
    await caller.as("kept").create()

    writeFileSync(path, `[\n${entry("kept")}\n${entry("lost")}\n]`)
    await expect(onDisk(TokenFile.list(dir))).rejects.toThrow("line 3")
    writeFileSync(path, '[{"name":"a"}]')
    await expect(onDisk(TokenFile.list(dir))).rejects.toThrow("0.readOnly")
  })

  it("lets nobody new in while it is damaged, ends nothing, and is not overwritten", async () => {
    const { caller, dir } = await onFake({ pty: true })
    const known = caller.as(await onDisk(TokenFile.create(dir, "laptop")))
    const info = await known.create()
    const path = join(dir, "remote-tokens.json")
    const entry = JSON.stringify({ name: "new", readOnly: false, createdAt: 0, hash: sha256("new") })
    for (const damaged of ["", "{}", `[${entry}`, `[${entry}, 1]`]) {
      writeFileSync(path, damaged)
      expect(await caller.as("new").status("GET", "/pty")).toBe(401)
      expect(await known.ok("GET", "/pty")).toEqual([info])
      await expect(onDisk(TokenFile.create(dir, "other"))).rejects.toThrow("damaged")
      expect(readFileSync(path, "utf8")).toBe(damaged)
    }
    rmSync(path)
    await eventually(async () => expect(await known.status("GET", "/pty")).toBe(401))
  })
})

describe("the Unix socket", () => {
  it("is private, needs no token, is not taken from a live server, and goes at the end", async () => {
    const socket = join(scratch(), "run", "api.sock")
    const { caller, stop } = await onFake({ pty: true, socket })
    const local = new Caller(() => connect(socket))
    expect(statSync(socket).mode & 0o777).toBe(0o600)
    await expect(onFake({ socket })).rejects.toThrow("another server")
    expect(await local.upgradeStatus((await local.create()).id)).toBe(101)
    expect([await caller.ok("GET", "/pty"), await caller.anonymous.status("GET", "/pty")]).toEqual([[], 401])
    await stop()
    expect(existsSync(socket)).toBe(false)
  })

  it("never takes the place of a file", async () => {
    const socket = join(scratch(), "notes")
    writeFileSync(socket, "mine")
    await expect(onFake({ socket })).rejects.toThrow("a file is there")
    expect(readFileSync(socket, "utf8")).toBe("mine")
  })
})

it("serves the page with no token, under its content security policy", async () => {
  const { caller } = await onFake()
  expect(await caller.anonymous.call("GET", "/")).toMatchObject({
    status: 200,
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": expect.stringContaining("default-src 'none'"),
    },
  })
})
