import { readlinkSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { bunRuntime } from "../src/bun.js"
import { findMaster, nextDescriptor } from "../src/findMaster.js"
import { loadLibc } from "../src/libc.js"

const open = () => {
  const expected = nextDescriptor()
  const terminal = { cols: 80, rows: 24, data() {} }
  const child = bunRuntime()!.spawn(["/bin/cat"], { argv0: "cat", cwd: "/", env: {}, terminal })
  onTestFinished(() => child.terminal.close())
  return { expected, device: readlinkSync(`/proc/${child.pid}/fd/0`) }
}

it("finds the master of the terminal just opened, also when another thread took its number", () => {
  const libc = loadLibc()
  const first = open()
  expect(findMaster(libc, first.expected, new Set())).toEqual({ fd: first.expected, device: first.device })
  const second = open()
  expect(findMaster(libc, 0, new Set([first.device]))?.device).toBe(second.device)
})
