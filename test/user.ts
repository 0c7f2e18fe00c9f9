// An ordinary user with an empty home, an empty package cache and no compiler.
import { execFile, execFileSync } from "node:child_process"
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { promisify } from "node:util"
import { online } from "../scripts/peers.js"

const buildTools = /^(.*-)?(cc|gcc|c\+\+|g\+\+|clang|ld|make|python)([-.\d].*|\+\+.*)?$/
const nobody = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : undefined

const output = (command: string, ...args: Array<string>) => execFileSync(command, args, { encoding: "utf8" }).trim()

export const newUser = () => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-user-")))
  chmodSync(home, 0o755)
  const bin = join(home, "bin")
  mkdirSync(bin)
  // Copies, since Node and npm may be in a folder that only their owner can enter.
  copyFileSync(process.execPath, join(bin, "node"))
  output("cp", "-r", dirname(dirname(realpathSync(output("which", "npm")))), join(home, "npm"))
  for (const name of ["npm", "npx"]) symlinkSync(join(home, `npm/bin/${name}-cli.js`), join(bin, name))
  for (const name of readdirSync("/usr/bin"))
    if (!buildTools.test(name) && !["node", "npm", "npx"].includes(name))
      symlinkSync(join("/usr/bin", name), join(bin, name))

  const network = Object.entries(online).filter(([name]) =>
    /^(NODE_EXTRA_CA_CERTS|SSL_CERT_|(https?|no)_proxy)/i.test(name),
  )
  const env = {
    ...Object.fromEntries(network),
    HOME: home,
    PATH: bin,
    LANG: "C.UTF-8",
    npm_config_registry: output("npm", "config", "get", "registry"),
    npm_config_audit: "false",
    npm_config_fund: "false",
    // The cache starts empty, so whatever it has is fresh.
    npm_config_prefer_offline: "true",
  }
  /** Hands over what the test has put in the home. */
  const own = (path = home) => void (nobody && output("chown", "-hR", `${nobody.uid}:${nobody.gid}`, path))
  own()

  return {
    home,
    own,
    spawnOptions: (cwd: string) => ({ cwd, env, ...nobody }),
    /** Runs a command line, and gives its stdout. It rejects unless the status is 0. */
    sh: async (cwd: string, line: string) =>
      (
        await promisify(execFile)("/bin/sh", ["-c", line], { cwd, env, maxBuffer: 2 ** 26, ...nobody }).catch(
          (error) => {
            throw new Error(`${error.message}\n${error.stdout.slice(-4_000)}`)
          },
        )
      ).stdout,
    /** A new folder with these files. */
    folder: (name: string, files: Record<string, string> = {}) => {
      const folder = join(home, name)
      for (const [path, content] of Object.entries({ "package.json": '{ "type": "module" }', ...files })) {
        mkdirSync(dirname(join(folder, path)), { recursive: true })
        writeFileSync(join(folder, path), content)
      }
      own(folder)
      return folder
    },
    /** Not `rmSync`, which would hold the worker up for longer than vitest allows. */
    remove: async () => void (await promisify(execFile)("rm", ["-rf", home])),
  }
}
