import { spawn } from "node:child_process"
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, onTestFinished } from "vitest"
import { outcome, ptyardLine } from "../cli.js"

export { isRunning } from "../../../../packages/embed/test/rig.js"
export { eventually } from "../../../../test/eventually.js"

/** A user with a daemon of their own, which is stopped when `until` says. */
export const user = (until: (end: () => Promise<void>) => void = onTestFinished) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-")))
  const home = join(root, "home")
  const env = { PATH: process.env.PATH, HOME: root, SHELL: "/bin/bash", LANG: "C.UTF-8", PTYARD_HOME: home }

  /** Commands in a new checkout. */
  const project = () => {
    const directory = mkdtempSync(join(root, "project-"))
    mkdirSync(join(directory, ".git"))
    const begin = (args: Array<string>, options: any = {}) =>
      spawn(ptyardLine[0], [ptyardLine[1], ...args], { cwd: directory, ...options, env: { ...env, ...options.env } })
    const runWith = (options: any, ...args: Array<string>) => {
      const child = begin(args, options)
      child.stdin.on("error", () => {}).end(options.input)
      return outcome(child)
    }
    const run = (...args: Array<string>) => runWith({}, ...args)
    const listed = async () => JSON.parse((await run("list", "--json")).stdout)
    return { directory, begin, run, runWith, listed }
  }
  const first = project()
  until(async () => {
    await first.run("daemon", "stop", "--force")
    rmSync(root, { recursive: true, force: true })
  })
  const status = async () => JSON.parse((await first.run("daemon", "status", "--json")).stdout)
  return { ...first, root, home, env, project, status }
}

/** One daemon for a whole file, whose tests each take a project. */
export const userOfFile = () => user(afterAll)
