import { execFile } from "node:child_process"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { ptyardBin } from "./contenders.js"

/** What a command printed, and its status. */
export interface Ran {
  readonly stdout: string
  readonly stderr: string
  readonly status: number
}

export const runCommand = (
  [program = "", ...args]: ReadonlyArray<string>,
  options: { readonly cwd: string; readonly env: NodeJS.ProcessEnv },
  input = "",
): Promise<Ran> =>
  new Promise((resolve) => {
    const child = execFile(program, args, { ...options, maxBuffer: 2 ** 26 }, (_, stdout, stderr) =>
      resolve({ stdout, stderr, status: child.exitCode ?? -1 }),
    )
    child.stdin?.on("error", () => {}).end(input)
  })

export const builtPtyard: ReadonlyArray<string> = [process.execPath, ptyardBin]

/** A daemon's place, which is also the project of its commands. */
export interface OwnDaemon {
  readonly cwd: string
  readonly env: { readonly PATH: string; readonly PTYARD_HOME: string }
  /** Throws unless the command succeeds. */
  ptyard(...args: Array<string>): Promise<string>
}

/** Runs `work` with a daemon of its own, and stops that afterwards. */
export const withDaemon = async <A>(work: (daemon: OwnDaemon) => Promise<A>): Promise<A> => {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-bench-")))
  const env = { PATH: process.env.PATH ?? "", PTYARD_HOME: join(cwd, "home") }
  const ptyard = async (...args: Array<string>): Promise<string> => {
    const { stdout, stderr, status } = await runCommand([...builtPtyard, ...args], { cwd, env })
    if (status !== 0) throw new Error(`ptyard ${args.join(" ")} gave ${status}: ${stderr}`)
    return stdout
  }
  try {
    return await work({ cwd, env, ptyard })
  } finally {
    await ptyard("daemon", "stop", "--force")
    rmSync(cwd, { recursive: true, maxRetries: 5 })
  }
}
