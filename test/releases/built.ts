// Earlier releases, built from their commits.
import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { online } from "../../scripts/peers.js"
import { root } from "../../scripts/workspace.js"

export const releases = { "0.1.0": "cfa0f08", "0.2.0": "d689989" }

/** Puts a commit's files in a folder. */
export const unpack = (commit: string, folder: string) => {
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  const archive = execFileSync("git", ["archive", commit], { cwd: root, maxBuffer: 2 ** 28 })
  execFileSync("tar", ["-x"], { cwd: folder, input: archive })
}

/** The folder of a release. It is outside the checkout, so that none of today's modules can stand in for its own. */
export const built = (version: keyof typeof releases) => {
  const folder = join(tmpdir(), `ptyard-release-${process.getuid()}-${releases[version]}`)
  if (existsSync(join(folder, "dist/bin/ptyard.js"))) return folder
  unpack(releases[version], folder)
  execFileSync("npx", ["-y", "pnpm@10", "install", "--frozen-lockfile"], { cwd: folder, env: online })
  return folder
}
