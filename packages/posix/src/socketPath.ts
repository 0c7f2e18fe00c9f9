import { lstatSync, mkdirSync, rmSync } from "node:fs"
import { connect } from "node:net"
import { dirname } from "node:path"

/** Whether anything listens on a Unix socket. One whose queue is full is alive. */
export const probeSocket = (path: string): Promise<"live" | "dead" | "unknown"> =>
  new Promise((resolve) => {
    const probe = connect(path, () => {
      probe.destroy()
      resolve("live")
    }).on("error", ({ code }: NodeJS.ErrnoException) =>
      resolve(code === "EAGAIN" ? "live" : code === "ECONNREFUSED" || code === "ENOENT" ? "dead" : "unknown"),
    )
  })

/** Makes way for a `listener`, such as "server", by removing the socket that a killed one left, and nothing else. */
export const clearSocketPath = async (path: string, listener: string): Promise<void> => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const existing = lstatSync(path, { throwIfNoEntry: false })
  if (existing === undefined) return
  if (!existing.isSocket()) throw new Error("a file is there already.")
  if ((await probeSocket(path)) !== "dead")
    throw new Error(`another ${listener} is listening there. Use it, or choose another path.`)
  // A listener that started during the probe has replaced the file with a live one.
  if (lstatSync(path, { throwIfNoEntry: false })?.ctimeMs === existing.ctimeMs) rmSync(path)
}
