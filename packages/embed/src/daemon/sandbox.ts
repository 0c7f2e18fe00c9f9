// What a command can tell of an agent's sandbox around it. This guards against mistakes, and is no security boundary.
import { existsSync, readFileSync, readlinkSync } from "node:fs"
import { basename } from "node:path"
import { DaemonError } from "./DaemonError.js"

const waysOut =
  "Give the agent ptyard mcp, which its host runs outside the sandbox. Or exempt the command: in Claude Code add " +
  '"ptyard *" to sandbox.excludedCommands, and in Codex add prefix_rule(pattern=["ptyard"], decision="allow") to your rules.'

/** The error for a command that cannot do its work from where it runs. */
export const sandboxError = (cause: string): DaemonError => new DaemonError("unusable", `${cause} ${waysOut}`)

/** Claude Code's sandbox and Codex's start each command under one of these, in a pid namespace of its own. */
const sandboxPrograms = ["bwrap", "apply-seccomp", "codex-linux-sandbox"]

/** The name of the ancestor that is process 1 of this pid namespace. A sandbox may show the outer `/proc`. */
const firstProcess = (pid = "self"): string | undefined => {
  const status = readFileSync(`/proc/${pid}/status`, "utf8")
  if (/^NSpid:.*\t1$/m.test(status)) return basename(readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[0] ?? "")
  const parent = /^PPid:\t([1-9]\d*)/m.exec(status)?.[1]
  return parent === undefined ? undefined : firstProcess(parent)
}

const isInSandbox = (): boolean => {
  try {
    // Flatpak uses bubblewrap too, and its sandbox lasts as long as the application.
    return sandboxPrograms.includes(firstProcess() ?? "") && !existsSync("/.flatpak-info")
  } catch {
    // There is no `/proc`, or it hides our ancestors.
    return false
  }
}

/** Throws if a daemon that was started here would end with this command. */
export const checkDaemonCanStay = (): void => {
  if (process.pid === 1 || isInSandbox())
    throw sandboxError(
      "No terminal would stay: this command runs in a sandbox or container, whose processes all end with it. " +
        "If it does last, start the daemon in it first, with: ptyard daemon run &. Otherwise:",
    )
}

/** The Linux namespaces that decide what a program can see and reach. Empty where the system does not say. */
export const ownNamespaces = (): string => {
  try {
    return ["mnt", "net", "pid", "user"].map((kind) => readlinkSync(`/proc/self/ns/${kind}`)).join(" ")
  } catch {
    return ""
  }
}
