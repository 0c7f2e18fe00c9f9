import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { findDefaultSocket } from "../src/socketPath.js"

it("finds the login's daemon without XDG_RUNTIME_DIR, unless the state folder has one", () => {
  const base = mkdtempSync(join(tmpdir(), "ptyard-"))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(base, { recursive: true })
  })
  const socketIn = (folder: string) => join(base, folder, "ptyard/supervisor.sock")
  const listenIn = (folder: string) => {
    mkdirSync(join(base, folder, "ptyard"), { recursive: true })
    writeFileSync(socketIn(folder), "")
  }
  const found = () => findDefaultSocket(join(base, "login"))
  vi.stubEnv("XDG_RUNTIME_DIR", undefined).stubEnv("XDG_STATE_HOME", join(base, "state"))
  expect(found()).toBe(socketIn("state"))
  listenIn("login")
  expect(found()).toBe(socketIn("login"))
  listenIn("state")
  expect(found()).toBe(socketIn("state"))
  vi.stubEnv("XDG_RUNTIME_DIR", join(base, "chosen"))
  expect(found()).toBe(socketIn("chosen"))
})
