// The outside programs that system tests and benchmarks run. Each is installed on first use, or the caller fails.
import { execFile, execFileSync, spawnSync } from "node:child_process"
import { existsSync, mkdirSync } from "node:fs"
import { delimiter, join } from "node:path"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"

const cache = fileURLToPath(new URL("../.cache/peers", import.meta.url))

/** The environment for a program that reaches a registry, with the certificates that test/setup.ts puts aside. */
export const online = { NODE_EXTRA_CA_CERTS: process.env.PTYARD_TEST_CA_CERTS, ...process.env }

type Command = ReadonlyArray<string>

/** A package manager: its name, and the commands that install what is wanted of it. */
interface Installer {
  readonly name: string
  readonly commands: (wanted: ReadonlyArray<Peer>) => ReadonlyArray<Command>
}

interface Peer {
  readonly find: () => string | undefined
  readonly installer: Installer
  readonly packages: ReadonlyArray<string>
  /** Where it goes, if not into the system. */
  readonly prefix?: string
}

const onPath = (program: string): string | undefined =>
  [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"].map((folder) => join(folder, program)).find(existsSync)

const ifPresent = (path: string): string | undefined => (existsSync(path) ? path : undefined)

/** A version manager leaves a shim on the PATH even for a version that is not selected. */
const ifItRuns = (path: string | undefined): string | undefined =>
  path !== undefined && spawnSync(path, ["--version"]).status === 0 ? path : undefined

const aptGet = [...(process.getuid?.() === 0 ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]

const apt: Installer = {
  name: "apt",
  commands: (wanted) => [
    [...aptGet, "update", "-qq"],
    [...aptGet, "install", "-qq", "--yes", "--no-install-recommends", ...wanted.flatMap(({ packages }) => packages)],
  ],
}

const npm: Installer = {
  name: "npm",
  commands: (wanted) =>
    wanted.map(({ prefix, packages }) => [
      "npm",
      "install",
      `--prefix=${prefix}`,
      "--no-audit",
      "--no-fund",
      ...packages,
    ]),
}

const micromamba: Installer = {
  name: "micromamba",
  commands: (wanted) => {
    const specs = wanted.flatMap(({ packages }) => packages).join(", ")
    if (onPath("micromamba") === undefined) throw new Error(`Put ${specs}, or micromamba to install it, on the PATH.`)
    const create = ["micromamba", "create", "--quiet", "--yes", "-c", "conda-forge"]
    return wanted.map(({ prefix, packages }) => [...create, `--prefix=${prefix}`, ...packages])
  },
}

const fromDebian = (program: string, ...packages: Array<string>): Peer => ({
  // The distribution's own comes first: a version manager's shim needs more of the environment than tests give.
  find: () => ifPresent(`/usr/bin/${program}`) ?? onPath(program),
  installer: apt,
  packages,
})

const fromNpm = (folder: string, spec: string, program: string): Peer => ({
  find: () => ifPresent(join(cache, folder, "node_modules/.bin", program)),
  installer: npm,
  packages: [spec],
  prefix: join(cache, folder),
})

/** Libraries, and not a program: it gives their `node_modules`. */
const npmModules = (folder: string, ...packages: Array<string>): Peer => ({
  find: () => ifPresent(join(cache, folder, "node_modules/.package-lock.json")) && join(cache, folder, "node_modules"),
  installer: npm,
  packages,
  prefix: join(cache, folder),
})

const fromCondaForge = (program: string, spec: string): Peer => ({
  find: () => ifPresent(join(cache, program, "bin", program)) ?? ifItRuns(onPath(program)),
  installer: micromamba,
  packages: [spec],
  prefix: join(cache, program),
})

/** A second version of a program, which the one on the PATH cannot stand in for. */
const versionFromCondaForge = (folder: string, program: string, spec: string): Peer => ({
  ...fromCondaForge(folder, spec),
  find: () => ifPresent(join(cache, folder, "bin", program)),
})

const peers = {
  actionlint: fromCondaForge("actionlint", "actionlint"),
  asciinema: fromDebian("asciinema", "asciinema"),
  "bash4.4": versionFromCondaForge("bash4.4", "bash", "bash=4.4"),
  busybox: fromDebian("busybox", "busybox"),
  bwrap: fromDebian("bwrap", "bubblewrap"),
  cc: fromDebian("cc", "gcc", "libc6-dev"),
  // The same engine as the full browser, which spends half as much again on a window that nobody sees.
  chromium: fromDebian("chromium-headless-shell", "chromium-headless-shell", "fonts-dejavu-core"),
  bc: fromDebian("bc", "bc"),
  dialog: fromDebian("dialog", "dialog"),
  direnv: fromDebian("direnv", "direnv"),
  emojiFont: {
    ...fromDebian("emojiFont", "fonts-noto-color-emoji"),
    find: () => ifPresent("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"),
  },
  fish: fromDebian("fish", "fish"),
  fish4: versionFromCondaForge("fish4", "fish", "fish=4"),
  firefox: fromDebian("firefox-esr", "firefox-esr"),
  fzf: fromDebian("fzf", "fzf"),
  gdb: fromDebian("gdb", "gdb"),
  git: fromDebian("git", "git"),
  gpg: fromDebian("gpg", "gpg", "gpg-agent"),
  jest: fromNpm("jest", "jest@30", "jest"),
  less: fromDebian("less", "less"),
  lsof: fromDebian("lsof", "lsof"),
  lua: fromDebian("lua5.4", "lua5.4"),
  luit: {
    ...fromDebian("luit", "x11-utils", "xfonts-encodings"),
    // Without the tables of encodings, luit prints nothing.
    find: () => ifPresent("/usr/share/fonts/X11/encodings/large") && onPath("luit"),
  },
  newestNode: versionFromCondaForge("newestNode", "node", "nodejs>=26"),
  nano: fromDebian("nano", "nano"),
  nvim: fromDebian("nvim", "neovim"),
  nu: fromCondaForge("nu", "nushell"),
  opencode1: fromNpm("opencode1", "opencode-ai@1.19", "opencode"),
  opencode2: fromNpm("opencode2", "@opencode/cli@2.2", "opencode"),
  pinentry: fromDebian("pinentry-curses", "pinentry-curses"),
  playwright: fromNpm("playwright", "@playwright/test@1.66", "playwright"),
  promptLibraries: npmModules("prompts", "@clack/prompts@1", "ink@5", "react@18"),
  ps: fromDebian("ps", "procps"),
  pwsh: fromCondaForge("pwsh", "powershell"),
  python3: fromDebian("python3", "python3"),
  "python3.13": fromCondaForge("python3.13", "python=3.13"),
  redis: fromDebian("redis-server", "redis-server"),
  shellcheck: fromDebian("shellcheck", "shellcheck"),
  sqlite3: fromDebian("sqlite3", "sqlite3"),
  ssh: fromDebian("ssh", "openssh-client"),
  sshd: fromDebian("sshd", "openssh-server"),
  starship: fromCondaForge("starship", "starship=1"),
  sudo: fromDebian("sudo", "sudo"),
  tmux: fromDebian("tmux", "tmux"),
  vim: fromDebian("vim", "vim"),
  whiptail: fromDebian("whiptail", "whiptail"),
  zsh: fromDebian("zsh", "zsh"),
}

/** These are for checks outside CI, so `installPeers` leaves them to their first use. */
const rarePeers = {
  emacs: fromDebian("emacs", "emacs-nox"),
  kubectl: fromCondaForge("kubectl", "kubernetes-client"),
  runnersTypes: npmModules(
    "runnersTypes",
    "vitest@5",
    "jest@30",
    "@types/jest@30",
    "@types/bun@1",
    "@types/node@24",
    "@playwright/test@1.66",
  ),
  tuistory: fromNpm("tuistory", "tuistory@0.10", "tuistory"),
  ninja: fromDebian("ninja", "ninja-build"),
  // The programs of bench/waits/unseen.ts.
  deno: fromCondaForge("deno", "deno"),
  morePromptLibraries: npmModules("morePrompts", "@inquirer/prompts@7", "enquirer@2", "ora@8"),
  elvish: fromDebian("elvish", "elvish"),
  fdisk: fromDebian("fdisk", "fdisk"),
  gnuplot: fromDebian("gnuplot", "gnuplot-nox"),
  guile: fromDebian("guile", "guile-3.0"),
  htop: fromDebian("htop", "htop"),
  ipython3: fromDebian("ipython3", "ipython3"),
  irb: fromDebian("irb", "ruby"),
  jshell: fromDebian("jshell", "default-jdk-headless"),
  mc: fromDebian("mc", "mc"),
  micro: fromDebian("micro", "micro"),
  mksh: fromDebian("mksh", "mksh"),
  php: fromDebian("php", "php-cli"),
  ranger: fromDebian("ranger", "ranger"),
  "redis-cli": fromDebian("redis-cli", "redis-tools"),
  "redis-server": fromDebian("redis-server", "redis-server"),
  screen: fromDebian("screen", "screen"),
  sftp: fromDebian("sftp", "openssh-sftp-server", "openssh-client"),
  tcsh: fromDebian("tcsh", "tcsh"),
  tig: fromDebian("tig", "tig"),
}

const options = { cwd: cache, env: online, maxBuffer: 2 ** 26 }

/** The arguments with which `flock` runs a command, one at a time for each installer across test workers. */
const locked = ({ name }: Installer, command: Command): Array<string> => [join(cache, `${name}.lock`), ...command]

/** The `flock` runs that install those of an installer's peers that are missing. */
const plan = (installer: Installer, wanted: ReadonlyArray<Peer>): Array<Array<string>> => {
  mkdirSync(cache, { recursive: true })
  // Another worker may be half-way through an install, with the program's file there and its libraries not.
  execFileSync("flock", locked(installer, ["true"]))
  const missing = wanted.filter((one) => one.installer === installer && one.find() === undefined)
  return missing.length === 0 ? [] : installer.commands(missing).map((command) => locked(installer, command))
}

/** The path of an outside program. */
export const peer = (name: keyof typeof peers | keyof typeof rarePeers): string => {
  const wanted = { ...peers, ...rarePeers }[name]
  for (const args of plan(wanted.installer, [wanted])) execFileSync("flock", args, options)
  const path = wanted.find()
  if (path === undefined) throw new Error(`${name} is still missing after its install. Put it on the PATH.`)
  return path
}

/** Installs all that CI needs, so that no test spends its time limit on a download. The installers work side by side. */
export const installPeers = async (): Promise<void> => {
  const all = Object.values(peers)
  const installFrom = async (installer: Installer) => {
    for (const args of plan(installer, all)) await promisify(execFile)("flock", args, options)
  }
  await Promise.all([...new Set(all.map(({ installer }) => installer))].map(installFrom))
}
