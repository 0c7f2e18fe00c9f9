// What a command can tell of an agent's sandbox around it. This guards against mistakes, and is no security boundary.
import { existsSync, readFileSync, readlinkSync } from "node:fs"
import { basename } from "node:path"
import { orUndefined } from "@ptyard/posix/internal"
import { DaemonError } from "./DaemonError.js"

const waysOut =
  "An agent can use the tools of ptyard mcp, which its host runs outside the sandbox. Or its user can exempt the " +
  'command, and so all that it starts: in Claude Code with "ptyard *" in sandbox.excludedCommands, and in Codex with ' +
  'the rule prefix_rule(pattern=["ptyard"], decision="allow").'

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

/** Flatpak uses bubblewrap too, but its sandbox lasts as long as the application. */
const isInSandbox = (): boolean =>
  sandboxPrograms.includes(orUndefined(firstProcess) ?? "") && !existsSync("/.flatpak-info")

/** Throws if a daemon that was started here would end with this command. */
export const checkDaemonCanStay = (): void => {
  if (process.pid === 1 || isInSandbox())
    throw sandboxError(
      "No terminal would stay: this command runs in a sandbox or container, whose processes all end with it. " +
        "If this one lasts, first run `ptyard daemon run &` in it.",
    )
}

let namespaces: string | undefined

/** The Linux namespaces that decide what a program can see and reach. */
export const ownNamespaces = (): string => {
  namespaces ??= ["mnt", "net", "pid", "user"]
    .map((kind) => orUndefined(() => readlinkSync(`/proc/self/ns/${kind}`)) ?? "unknown")
    .join(" ")
  return namespaces
}
