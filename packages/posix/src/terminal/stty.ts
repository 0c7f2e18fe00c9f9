import { spawn } from "node:child_process"
import { closeSync, constants, existsSync, openSync } from "node:fs"
import type { TerminalModes } from "@ptyard/core"
import { ensureDescriptors } from "../descriptors.js"
import { systemPath } from "../systemPath.js"

/** Opens the program's side of a terminal, without making it the host's controlling terminal. */
export const openDevice = (device: string): number =>
  openSync(device, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK)

/**
 * Left to itself, uutils' `stty` before 0.6 acts on the host's own terminal. BSD's has no `-F`, and needs none.
 * /dev/stdin is a link into /proc, which a sandbox may lack.
 */
const onStandardInput = process.platform === "linux" && existsSync("/proc/self/fd") ? ["-F", "/dev/stdin"] : []

/** Runs `stty` on a terminal, which is opened at once: by the time `stty` runs, its name could be another's. */
export const stty = (device: string, args: ReadonlyArray<string>): Promise<string> =>
  new Promise((resolve, reject) => {
    const fd = openDevice(device)
    try {
      ensureDescriptors(4)
      const child = spawn("stty", [...onStandardInput, ...args], {
        cwd: "/",
        env: { PATH: systemPath() },
        stdio: [fd, "pipe", "ignore"],
      })
      let text = ""
      child.on("error", reject)
      child.on("close", (code) => (code === 0 ? resolve(text) : reject(new Error(`stty exited with ${code}`))))
      child.stdout?.on("data", (chunk) => {
        text += chunk
      })
    } finally {
      closeSync(fd)
    }
  })

/** Reads the output of `stty -a`. Undefined unless it names both flags, as set or as cleared. */
export const parseModes = (settings: string): TerminalModes | undefined => {
  const words = settings.split(/\s+/)
  const flag = (name: string) => (words.includes(name) ? true : words.includes(`-${name}`) ? false : undefined)
  const [echo, lineMode] = [flag("echo"), flag("icanon")]
  return echo === undefined || lineMode === undefined ? undefined : { echo, lineMode }
}

export const modesOf = async (device: string): Promise<TerminalModes | undefined> =>
  parseModes(await stty(device, ["-a"]))
