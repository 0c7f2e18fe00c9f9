import { spawn } from "node:child_process"
import { closeSync, constants, openSync } from "node:fs"
import type { TerminalModes } from "@ptyard/core"
import { ensureDescriptors } from "../descriptors.js"

/** Opens the program's side of a terminal, without making it the host's controlling terminal. */
export const openDevice = (device: string): number =>
  openSync(device, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK)

/** The host's `PATH`, after the places where the base system's tools are. */
export const systemPath = (): string => `/usr/bin:/bin:${process.env.PATH ?? ""}`

/** Runs `stty` on a terminal, which is opened at once: by the time `stty` runs, its name could be another's. */
export const stty = (device: string, args: ReadonlyArray<string>): Promise<string> =>
  new Promise((resolve, reject) => {
    const fd = openDevice(device)
    try {
      ensureDescriptors(4)
      const child = spawn("stty", args, { cwd: "/", env: { PATH: systemPath() }, stdio: [fd, "pipe", "ignore"] })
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

export const modesOf = async (device: string): Promise<TerminalModes> => {
  const flags = (await stty(device, ["-a"])).split(/\s+/)
  return { echo: flags.includes("echo"), lineMode: flags.includes("icanon") }
}
