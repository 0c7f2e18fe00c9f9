// Each folder of stored/ is a data directory as that release wrote it. Add one when a format changes; edit none.
import { cpSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { TokenFile } from "@ptyard/server"
import { FakeDriver } from "@ptyard/testing"
import { describe, expect, it } from "vitest"
import { readSettings } from "../src/host/settings.js"
import { onDisk, scratch } from "./rig/scratch.js"
import { served } from "./rig/served.js"

const stored = fileURLToPath(new URL("stored", import.meta.url))

const tokens = {
  full: "faKyykXVbAw39_kO5YSndTBzDKAiGIEoMsVkG8GPPyk",
  readOnly: "5fM_9DrR9FPyPiCtP4f-EPP2GN5-zYz2ue8L5Dt0nBQ",
}

describe.each(readdirSync(stored))("a data directory of release %s", (release) => {
  const copy = () => {
    const dir = scratch()
    cpSync(join(stored, release), dir, { recursive: true })
    return dir
  }

  it("has the same settings", async () =>
    expect(await onDisk(readSettings(copy()))).toEqual({ pty: true, port: 4096, cors: ["https://app.example.com"] }))

  it("lets the same tokens in, with the same rights", async () => {
    const { caller } = await served({ dir: copy(), driver: new FakeDriver().layer, port: 0 })
    const page = caller.with({ origin: "https://app.example.com" })
    expect(await page.as(tokens.full).ok("GET", "/pty")).toEqual([])
    expect((await page.as(tokens.readOnly).call("GET", "/pty")).body.message).toContain("read-only")
  })

  it("keeps its tokens as they were when another comes and goes", async () => {
    const dir = copy()
    const records = () => JSON.parse(readFileSync(join(dir, "remote-tokens.json"), "utf8"))
    const before = records()
    await onDisk(TokenFile.create(dir, "new"))
    expect((await onDisk(TokenFile.list(dir))).map(({ name }) => name)).toEqual(["laptop", "café dashboard", "new"])
    await onDisk(TokenFile.revoke(dir, "new"))
    expect(records()).toEqual(before)
  })
})
