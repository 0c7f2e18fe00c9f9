import { existsSync } from "node:fs"
import { bunTerminals } from "@ptyard/driver-bun"
import { loadFailure, nodePtyTerminals, unfitRuntime, usesKoffi } from "@ptyard/driver-node-pty"
import { errnoOf, type OpenTerminal } from "@ptyard/posix"
import { load, loadOriginal } from "./original.js"

const underNode = (): OpenTerminal => {
  if (unfitRuntime !== undefined) throw new Error(unfitRuntime)
  const optional = (name: string) => {
    try {
      return load(name)
    } catch {
      return undefined
    }
  }
  try {
    return nodePtyTerminals(loadOriginal(), usesKoffi ? optional("koffi") : undefined)
  } catch (cause) {
    throw new Error(loadFailure(cause), { cause })
  }
}

const reasons: Readonly<Record<string, string>> = { ENOENT: "No such file or directory", EACCES: "Permission denied" }

/** Bun throws for a missing program or directory. Programs written for node-pty expect a message and exit code 1. */
const underBun = (): OpenTerminal => {
  const open = bunTerminals()
  return (launch, events) => {
    try {
      return open(launch, events)
    } catch (error) {
      const reason = reasons[errnoOf(error) ?? ""]
      if (reason === undefined) throw error
      const args = [
        "-c",
        'echo "$0"; exit 1',
        `${existsSync(launch.cwd) ? "execvp(3)" : "chdir(2)"} failed.: ${reason}`,
      ]
      return open({ ...launch, command: "sh", file: "/bin/sh", args, cwd: "/" }, events)
    }
  }
}

let loaded: OpenTerminal | undefined

/** This runtime's terminals. Throws, with the remedy, if it has none. */
export const backend = (): OpenTerminal => {
  loaded ??= process.versions.bun === undefined ? underNode() : underBun()
  return loaded
}
