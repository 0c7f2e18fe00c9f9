import { type ExecFileSyncOptions, execFileSync } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { peer } from "../scripts/peers.js"

export type Tmux = (...args: Array<string>) => string

/** The arguments that start a program in the pane that later commands address. */
export const newPane = (...command: Array<string>): Array<string> => ["new", "-d", "-x", "120", "-y", "40", ...command]

/** Runs `work` with a tmux server of its own, already started. Its panes get the `cwd` and `env` of `options`. */
export const withTmuxServer = async <A>(
  work: (tmux: Tmux) => A | Promise<A>,
  options: ExecFileSyncOptions = {},
): Promise<A> => {
  const folder = mkdtempSync(join(tmpdir(), "ptyard-bench-"))
  const program = peer("tmux")
  const tmux: Tmux = (...args) =>
    execFileSync(program, ["-S", join(folder, "s"), "-f", "/dev/null", ...args], { ...options, encoding: "utf8" })
  tmux("start", ";", "set", "-g", "exit-empty", "off", ";", "set", "-g", "status", "off")
  try {
    return await work(tmux)
  } finally {
    tmux("kill-server")
    rmSync(folder, { recursive: true })
  }
}
