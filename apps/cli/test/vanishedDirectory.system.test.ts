import { spawn } from "node:child_process"
import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { it } from "vitest"
import { outcome } from "./cli.js"

const built = fileURLToPath(new URL("../../../dist/bin/ptyard.js", import.meta.url))

const inVanishedDirectory = (line: string) => {
  const cwd = mkdtempSync(join(tmpdir(), "ptyard-gone-"))
  const words = ['rmdir "$PWD" && exec "$@"', "sh", process.execPath, built, ...line.split(" ")]
  return outcome(spawn("sh", ["-c", ...words], { cwd, stdio: ["ignore", "pipe", "pipe"] }))
}

it.concurrent.for([
  ["run -- pwd", 125],
  ["run --cwd / --record a.cast -- pwd", 125],
  ["commands list", 125],
  ["commands run dev --driver supervisor", 125],
  ["mcp", 1],
  ["web", 1],
  ["serve", 1],
  ["token list --dir data", 1],
  ["supervisor --socket a.sock", 1],
  ["doctor --supervisor-socket a.sock", 1],
] as const)("ptyard %s says that the directory is gone", async ([line, status], { expect }) => {
  const stderr = expect.stringMatching(/^ptyard: The current directory no longer exists\. .*\n$/)
  expect(await inVanishedDirectory(line)).toEqual({ stdout: "", stderr, status })
})

it.concurrent("a command that does not need the directory works", async ({ expect }) => {
  expect(await inVanishedDirectory("run --cwd / -- pwd")).toEqual({ stdout: "/\r\n", stderr: "", status: 0 })
})
