import { closeSync, readFileSync, readlinkSync } from "node:fs"
import { createRequire } from "node:module"
import { Master, openDevice, stty } from "@ptyard/posix"
import * as nodePty from "node-pty"
import { expect, it, onTestFinished, vi } from "vitest"
import manifest from "../package.json" with { type: "json" }
import { bindingOf, supportedVersion } from "../src/binding.js"

it("is written for the node-pty that is pinned and installed", () => {
  expect(manifest.dependencies["node-pty"]).toBe(supportedVersion)
  expect(createRequire(import.meta.url)("node-pty/package.json").version).toBe(supportedVersion)
})

it("gets from the native half a non-blocking UTF-8 terminal, the exact environment, and the signal", async () => {
  const binding = bindingOf(nodePty)
  const launch = {
    command: "/bin/cat",
    file: "/bin/cat",
    args: [],
    cwd: "/",
    env: { A: "1" },
    size: { cols: 9, rows: 7 },
  }
  let onExit = (..._: Array<number>) => {}
  const exited = new Promise((resolve) => {
    onExit = (...status) => resolve(status)
  })
  const { fd, pid, pty } = binding.fork(launch, (code, signal) => onExit(code, signal))
  const held = openDevice(pty)
  try {
    expect(readlinkSync(`/proc/self/fd/${fd}`)).toMatch(/ptmx$/)
    expect(new Master(fd, () => {}).read()).toBe(0)
    expect(await stty(pty, ["-a"])).toMatch(/rows 7; columns 9;.* iutf8/s)
    binding.resize(fd, { cols: 30, rows: 20 })
    expect(await stty(pty, ["size"])).toBe("20 30\n")
    await expect.poll(() => readFileSync(`/proc/${pid}/environ`, "utf8"), { timeout: 30_000 }).toBe("A=1\0")
  } finally {
    process.kill(pid, "SIGKILL")
    closeSync(held)
    closeSync(fd)
  }
  expect(await exited).toEqual([0, 9])
})

it("refuses a node-pty whose native half is missing or different", () => {
  expect(() => bindingOf({ native: null })).toThrow("native interface")
  expect(() => bindingOf({ native: { fork() {} } })).toThrow("native interface")
})

it("refuses the prebuilt binary where the runtime reports no glibc, with the command that builds one", () => {
  const report = vi.spyOn(process.report, "getReport").mockReturnValue({ header: {} })
  onTestFinished(() => report.mockRestore())
  expect(() => bindingOf(nodePty)).toThrow(/musl.*npm rebuild node-pty/)
})

it.each([
  ["posix_openpt failed: Device not configured", "EAGAIN"],
  ["posix_spawn failed: Resource temporarily unavailable", "EAGAIN"],
  ["posix_spawn failed: Argument list too long", undefined],
])("knows whether macOS has run out of something when it says %j", (message, code) => {
  const error = new Error(message)
  const fork = () => {
    throw error
  }
  expect(() => bindingOf({ native: { fork, resize() {} } }).fork({ env: {}, size: {} }, () => {})).toThrow(message)
  expect(error.code).toBe(code)
})
