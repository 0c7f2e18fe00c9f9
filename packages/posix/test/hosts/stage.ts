// Runs a host as a process of its own, on any local driver, as this user or as an ordinary one.
import { spawn } from "node:child_process"
import { chmodSync, copyFileSync, cpSync, linkSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { createRequire } from "node:module"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { build } from "esbuild"
import { afterAll, beforeAll, onTestFinished } from "vitest"

const { resolve } = createRequire(import.meta.url)
const nobody = "65534"

export const drivers = ["node-pty", "script", "bun"] as const
/** Only root can be someone else. For anyone else, "this user" is the ordinary one. */
export const users = process.getuid!() === 0 ? (["root", "nobody"] as const) : (["this user"] as const)
export const settings = drivers.flatMap((driver) => users.map((user) => ({ driver, user })))

export interface Setting {
  driver: string
  user?: string
  /** A command that runs the host, given as its last arguments. */
  within?: Array<string>
}

const place = (from: string, to: string) => {
  try {
    linkSync(realpathSync(from), to)
  } catch {
    copyFileSync(from, to)
  }
}

/** Bundles the host `name` into a folder that every user can read, with the runtimes that it needs. */
export const stageHost = (name: string) => {
  let folder = ""
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "ptyard-test-"))
    chmodSync(folder, 0o755)
    await build({
      entryPoints: [fileURLToPath(new URL(`${name}.ts`, import.meta.url))],
      outfile: join(folder, "host.mjs"),
      bundle: true,
      platform: "node",
      format: "esm",
      external: ["node-pty"],
      banner: {
        js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
      },
      logLevel: "error",
    })
    place(process.execPath, join(folder, "node"))
    const bunPackage = resolve("bun/package.json")
    place(join(dirname(bunPackage), createRequire(import.meta.url)(bunPackage).bin.bun), join(folder, "bun"))
    for (const part of ["package.json", "lib", `prebuilds/${process.platform}-${process.arch}`])
      cpSync(join(dirname(resolve("node-pty/package.json")), part), join(folder, "node_modules/node-pty", part), {
        recursive: true,
      })
    mkdirSync(join(folder, "tmp"))
    chmodSync(join(folder, "tmp"), 0o1777)
  })
  afterAll(() => rmSync(folder, { recursive: true, force: true }))

  /** The command line of a host, which finds `plan` in its first argument. */
  const command = ({ driver, user, within = [] }: Setting, plan: object) => [
    ...within,
    ...(user === "nobody" ? ["setpriv", "--reuid", nobody, "--regid", nobody, "--clear-groups"] : []),
    join(folder, driver === "bun" ? "bun" : "node"),
    join(folder, "host.mjs"),
    JSON.stringify({ driver, ...plan }),
  ]

  /** Starts a host, and waits for the line of JSON that it prints. It is killed when the test ends. */
  const start = async (setting: Setting, plan: object) => {
    const [file, ...args] = command(setting, plan)
    const temporary = join(folder, "tmp")
    const env = { PATH: "/usr/bin:/bin", HOME: temporary, TMPDIR: temporary, LANG: "C.UTF-8" }
    const host = spawn(file!, args, { cwd: temporary, env, stdio: ["pipe", "pipe", "inherit"] })
    const ended = new Promise((resolve) => host.on("exit", (code, signal) => resolve(signal ?? code)))
    onTestFinished(() => void host.kill("SIGKILL"))
    let text = ""
    for await (const chunk of host.stdout.iterator({ destroyOnReturn: false })) {
      text += chunk
      if (text.endsWith("\n")) return { host, ended, report: JSON.parse(text) }
    }
    throw new Error(`The host ended with ${await ended} before its report.`)
  }

  return { command, start, folder: () => folder }
}
