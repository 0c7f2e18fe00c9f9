// What 0.1.0 stores, and the check that it opens whole.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import type { Release } from "./Release.js"

const origin = "https://app.example.com"
const commands = [
  { name: "dev", command: "npm run dev", cwd: "${pwd}" },
  { name: "café ☕", command: `echo "it's" '\\' $((6 * 7))\nexit 3` },
  { name: "api", command: "cargo run", cwd: "services/api" },
]

const call = async (url: string, token: string, init: RequestInit = {}) => {
  const response = await fetch(url, { ...init, headers: { authorization: `Bearer ${token}`, origin } })
  return { status: response.status, body: await response.json() }
}

/** Has a release fill a folder. No release writes `remote.json`, but this one must accept it to serve the request. */
export const store = async (release: Release, home: string) => {
  const token = async (...args) => (await release.run(home, "token", ...args, "--dir", "data")).stdout.trim()
  const tokens = {
    full: await token("create", "Zoë's laptop"),
    readOnly: await token("create", "wall", "--read-only"),
    revoked: await token("create", "lost"),
  }
  await token("revoke", "lost")
  mkdirSync(join(home, "printed"))
  writeFileSync(join(home, "printed/tokens.json"), `${JSON.stringify(tokens, null, 2)}\n`)
  writeFileSync(join(home, "printed/token-list.txt"), `${await token("list")}\n`)

  const settings = `\ufeff{\r\n  // ours\r\n  "server": { "pty": true, "port": 0, "cors": ["${origin}"], },\r\n  "other": 1\r\n}\r\n`
  writeFileSync(join(home, "data/remote.json"), settings)
  const save = { method: "PUT", body: JSON.stringify({ commands }) }
  expect(await call(`${await release.serve(home)}/commands`, tokens.full, save)).toMatchObject({ status: 200 })
}

export const expectToOpen = async (release: Release, home: string) => {
  const read = (path: string) => readFileSync(join(home, path), "utf8")
  const tokens = JSON.parse(read("printed/tokens.json"))
  const before = { tokens: JSON.parse(read("data/remote-tokens.json")), commands: read(".pi/commands.json") }

  const url = await release.serve(home)
  expect(await call(`${url}/pty`, tokens.full)).toEqual({ status: 200, body: [] })
  expect(await call(`${url}/pty`, tokens.readOnly)).toMatchObject({ status: 403 })
  expect(await call(`${url}/pty`, tokens.revoked)).toMatchObject({ status: 401 })
  expect((await release.run(home, "token", "list", "--dir", "data")).stdout).toBe(read("printed/token-list.txt"))
  expect((await call(`${url}/commands`, tokens.full)).body).toEqual({
    commands,
    path: expect.any(String),
    warnings: [],
  })
  expect(await release.run(home, "commands", "run", "café ☕")).toMatchObject({
    stdout: expect.stringContaining("it's \\ 42"),
    status: 3,
  })

  // Writing to them loses nothing.
  await release.run(home, "token", "create", "new", "--dir", "data")
  expect(JSON.parse(read("data/remote-tokens.json"))).toEqual([
    ...before.tokens,
    expect.objectContaining({ name: "new" }),
  ])
  const save = { method: "PUT", body: JSON.stringify({ commands }) }
  expect(await call(`${url}/commands`, tokens.full, save)).toMatchObject({ status: 200 })
  expect(read(".pi/commands.json")).toBe(before.commands)
}
