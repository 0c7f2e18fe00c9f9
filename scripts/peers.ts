// The outside programs that system tests and benchmarks run. Each is installed on first use, or the caller fails.
import { execFileSync, spawnSync } from "node:child_process"
import { existsSync, mkdirSync } from "node:fs"
import { delimiter, join } from "node:path"
import { fileURLToPath } from "node:url"

const cache = fileURLToPath(new URL("../.cache/peers", import.meta.url))

/** Runs an installer, one at a time across test workers. */
const install = (...command: Array<string>): void => {
  mkdirSync(cache, { recursive: true })
  execFileSync("flock", [join(cache, "lock"), ...command], { stdio: ["ignore", 2, 2], cwd: cache })
}

const onPath = (program: string): string | undefined =>
  [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"].map((folder) => join(folder, program)).find(existsSync)

const installed = (program: string, find: () => string | undefined, installIt: () => void): string => {
  // Another worker may be half-way through an install, with the program's file there and its libraries not.
  install("true")
  if (find() === undefined) installIt()
  const path = find()
  if (path === undefined) throw new Error(`${program} is still missing after its install. Put it on the PATH.`)
  return path
}

const ifPresent = (path: string): string | undefined => (existsSync(path) ? path : undefined)

/** A version manager leaves a shim on the PATH even for a version that is not selected. */
const ifItRuns = (path: string | undefined): string | undefined =>
  path !== undefined && spawnSync(path, ["--version"]).status === 0 ? path : undefined

const fromDebian =
  (program: string, ...packages: Array<string>) =>
  (): string =>
    installed(
      program,
      // The distribution's own comes first: a version manager's shim needs more of the environment than tests give.
      () => ifPresent(`/usr/bin/${program}`) ?? onPath(program),
      () => {
        const apt = [...(process.getuid?.() === 0 ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        install(...apt, "update", "-qq")
        install(...apt, "install", "-qq", "--yes", "--no-install-recommends", ...packages)
      },
    )

const fromNpm = (folder: string, spec: string, program: string) => (): string =>
  installed(
    program,
    () => ifPresent(join(cache, folder, "node_modules/.bin", program)),
    () => install("npm", "install", "--prefix", join(cache, folder), "--no-audit", "--no-fund", spec),
  )

const fromCondaForge = (program: string, spec: string) => (): string =>
  installed(
    program,
    () => ifPresent(join(cache, program, "bin", program)) ?? ifItRuns(onPath(program)),
    () => {
      if (onPath("micromamba") === undefined)
        throw new Error(`Put ${program}, or micromamba to install it, on the PATH.`)
      install("micromamba", "create", "--quiet", "--yes", "-p", join(cache, program), "-c", "conda-forge", spec)
    },
  )

const peers = {
  asciinema: fromDebian("asciinema", "asciinema"),
  cc: fromDebian("cc", "gcc", "libc6-dev"),
  chromium: fromDebian("chromium", "chromium", "fonts-dejavu-core"),
  fish: fromDebian("fish", "fish"),
  git: fromDebian("git", "git"),
  less: fromDebian("less", "less"),
  opencode1: fromNpm("opencode1", "opencode-ai@1.19", "opencode"),
  opencode2: fromNpm("opencode2", "@opencode/cli@2.2", "opencode"),
  python3: fromDebian("python3", "python3"),
  "python3.13": fromCondaForge("python3.13", "python=3.13"),
  shellcheck: fromDebian("shellcheck", "shellcheck"),
  ssh: fromDebian("ssh", "openssh-client"),
  sshd: fromDebian("sshd", "openssh-server"),
  tmux: fromDebian("tmux", "tmux"),
  vim: fromDebian("vim", "vim"),
  zsh: fromDebian("zsh", "zsh"),
}

/** The path of an outside program. */
export const peer = (name: keyof typeof peers): string => peers[name]()

/** Installs every one, so that no test spends its time limit on a download. */
export const installPeers = (): void => {
  for (const locate of Object.values(peers)) locate()
}
