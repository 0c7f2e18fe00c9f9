import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { presets } from "ptyard"
import { peer } from "../../../../scripts/peers.js"
import { openYard, scratch } from "../rig.js"

/** The command line of each shell that can be adopted. */
export const shells = {
  bash: () => ["bash"],
  "bash 4.4": () => [peer("bash4.4")],
  zsh: () => [peer("zsh")],
  dash: () => ["dash"],
  busybox: () => [peer("busybox"), "sh"],
  "fish 3": () => [peer("fish")],
  "fish 4": () => [peer("fish4")],
}

/** Without these, zsh offers a menu and fish starts a job that reads every manual page. */
const quietHome = {
  ".zshrc": "",
  ".config/fish/config.fish": "set -g fish_greeting",
  ".local/share/fish/generated_completions/none": "",
  ".cache/fish/generated_completions/none": "",
}

/** A program at its first prompt, in a home directory of its own that holds `files`. */
export const start = async ([command, ...args]: Array<string>, files: Record<string, string> = {}, options = {}) => {
  const home = scratch()
  for (const [name, text] of Object.entries({ ...quietHome, ...files })) {
    mkdirSync(dirname(join(home, name)), { recursive: true })
    writeFileSync(join(home, name), `${text}\n`)
  }
  const yard = await openYard(presets.agent)
  const session = await yard.spawn({ command, args, project: home, env: { HOME: home, SHELL: "/bin/sh" }, ...options })
  await session.wait({ until: "input" })
  return Object.assign(session, {
    home,
    enter: (...lines: Array<string>) => session.send({ lines }),
    has: (name: string) => existsSync(join(home, name)),
    file: (name: string) => readFileSync(join(home, name), "utf8"),
    allText: async () => (await session.lines({ limit: 10_000 })).lines.map(({ text }) => text).join("\n"),
  })
}

export const exitWith = (code: number) => `sh -c 'exit ${code}'`

/** What a result says of a command that the call entered, and that exited. */
export const exited = (exitCode: number) => ({ command: { outcome: "exited", exitCode }, commandExit: exitCode })
