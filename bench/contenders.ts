// What several rows need: inputs, the C baseline, and a fresh process for each sample.
import { execFile, execFileSync } from "node:child_process"
import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import { buildSync } from "esbuild"
import { bundling } from "../scripts/bundling.js"
import { peer } from "../scripts/peers.js"
import type { Sample } from "./Comparison.js"

export const root = fileURLToPath(new URL("..", import.meta.url))

/** The built command. `pnpm bench` builds first. */
export const ptyardBin = join(root, "dist/bin/ptyard.js")

export const bunBin = join(root, "node_modules/bun/bin/bun.exe")

export const localDrivers = ["node-pty", "script", "bun"] as const

export const allDrivers = [...localDrivers, "supervisor"] as const

export const runtimeOf = (driver: string): "node" | "bun" => (driver === "bun" ? "bun" : "node")

const cache = join(root, ".cache/bench")
const made = new Set<string>()

/** A file in the cache, made once in each run. */
export const cached = (name: string, make: (path: string) => void): string => {
  const path = join(cache, name)
  if (!made.has(name)) {
    mkdirSync(cache, { recursive: true })
    make(path)
    made.add(name)
  }
  return path
}

/** A file of 80-byte lines, like a build's log. `coloured` puts two colour changes in each. */
export const logFile = (megabytes = 50, style: "plain" | "coloured" = "plain"): string =>
  cached(`${style}-${megabytes}.log`, (path) => {
    if (existsSync(path)) return
    const line = (_: unknown, index: number): string => {
      const label = style === "plain" ? "info" : "\x1b[32minfo\x1b[0m"
      return `${`${label} ${index} compiled a module with no errors `.padEnd(79, "abcdefgh")}\n`
    }
    writeFileSync(path, Array.from({ length: megabytes * 12_500 }, line).join(""))
  })

/** Runs a program whose last line of output is a `Sample` as JSON. */
const sampleOf = async (program: string, args: ReadonlyArray<string>): Promise<Sample> => {
  const { stdout } = await promisify(execFile)(program, [...args], { cwd: root, timeout: 1_800_000 })
  return JSON.parse(stdout.trim().split("\n").at(-1) ?? "")
}

/** `forkpty` and a `read` loop, which is as fast as this kernel goes. Its `output` is the number of bytes read. */
export const inC = (command: string, ...args: Array<string>): Promise<Sample> => {
  const source = join(root, "bench/baseline.c")
  return sampleOf(
    cached("baseline", (path) => execFileSync(peer("cc"), ["-O2", "-o", path, source, "-lutil"])),
    [command, ...args],
  )
}

/** The file that runs `workers/NAME.ts`. It is bundled, so no loader is measured. */
export const bundledWorker = (name: string): string =>
  cached(`${name}.mjs`, (outfile) =>
    buildSync({ ...bundling, entryPoints: [join(root, `bench/workers/${name}.ts`)], outfile }),
  )

/** Runs a worker, which prints its `Sample`, in a fresh process. */
export const inWorker = (
  name: string,
  args: ReadonlyArray<string>,
  runtime: "node" | "bun" = "node",
): Promise<Sample> => {
  const script = bundledWorker(name)
  return runtime === "bun"
    ? sampleOf(bunBin, [script, ...args])
    : sampleOf(process.execPath, ["--expose-gc", script, ...args])
}

/** The same for a worker that finds files by its own place, which a bundle would move. */
export const inUnbundledWorker = (name: string, args: ReadonlyArray<string>): Promise<Sample> =>
  sampleOf(process.execPath, ["--expose-gc", "--import", "tsx", join(root, `bench/workers/${name}.ts`), ...args])
