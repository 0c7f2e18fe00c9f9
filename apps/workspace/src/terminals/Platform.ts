import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { win32 } from "node:path"

/** What a workspace needs to know of its host. Replace it to test another system's branches. */
export interface Platform {
  /** As `process.platform`. */
  readonly os: string
  readonly parentPid: number
  readonly home: string
  readonly env: Readonly<Record<string, string | undefined>>
  exists(path: string): boolean
}

export const hostPlatform = (): Platform => ({
  os: process.platform,
  parentPid: process.ppid,
  home: homedir(),
  env: process.env,
  exists: existsSync,
})

const gitBash = ({ env, exists }: Platform): string | undefined =>
  [env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA && win32.join(env.LOCALAPPDATA, "Programs")]
    .flatMap((folder) => (folder ? [win32.join(folder, "Git", "bin", "bash.exe")] : []))
    .find((path) => exists(path))

/** Unverified on Windows. */
const windowsShell = (platform: Platform): string => {
  const { SHELL, COMSPEC } = platform.env
  return SHELL && platform.exists(SHELL) ? SHELL : (gitBash(platform) ?? (COMSPEC || "powershell.exe"))
}

/** The kind of command line that a shell reads. */
export const dialectOf = (shell = ""): "posix" | "cmd" | "powershell" => {
  const name = win32.basename(shell.toLowerCase(), ".exe")
  return name === "cmd" ? "cmd" : name === "pwsh" || name === "powershell" ? "powershell" : "posix"
}

/** An interactive shell. With no `command`, the registry looks up the user's. */
export const chooseShell = (
  platform: Platform,
  setting?: string,
  forceBash = false,
): { readonly command: string | undefined; readonly args: ReadonlyArray<string> } => {
  const onWindows = platform.os === "win32"
  const bash = () => (onWindows && gitBash(platform)) || "bash"
  const command = forceBash ? bash() : (setting ?? (onWindows ? windowsShell(platform) : undefined))
  return { command, args: dialectOf(command) === "posix" ? ["-i"] : [] }
}

/** What the first terminal should explain. Unverified on macOS. */
export const firstTerminalNote = ({ os, parentPid }: Platform): string | undefined =>
  os === "darwin" && parentPid === 1
    ? "This host was started by launchd, so macOS will deny its programs the camera and the microphone without " +
      "asking. To use them, start the host from a terminal app."
    : undefined
