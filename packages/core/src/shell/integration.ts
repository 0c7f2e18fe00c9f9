import * as Effect from "effect/Effect"
import type { Machine } from "../driver/Machine.js"
import type { SpawnSpec } from "../driver/PtyDriver.js"
import { randomHex } from "../runtime.js"
import bashrc from "./startup/bashrc.bash.generated.js"
import envSh from "./startup/env.sh.generated.js"
import marksBash from "./startup/marks.bash.generated.js"
import marksFish from "./startup/marks.fish.generated.js"
import marksNu from "./startup/marks.nu.generated.js"
import marksPs1 from "./startup/marks.ps1.generated.js"
import marksSh from "./startup/marks.sh.generated.js"
import marksZsh from "./startup/marks.zsh.generated.js"
import zshenv from "./startup/zshenv.zsh.generated.js"

const files = {
  "bashrc.bash": bashrc,
  "marks.bash": marksBash,
  "env.sh": envSh,
  "marks.fish": marksFish,
  "marks.nu": marksNu,
  "marks.ps1": marksPs1,
  "marks.sh": marksSh,
  "marks.zsh": marksZsh,
  ".zshenv": zshenv,
}

type Invocation = Pick<SpawnSpec, "command" | "args" | "env">

/** What came of integration for one program. It is empty for a program that is no shell of ours. */
export interface Integration {
  /** What the shell's marks will carry. */
  readonly nonce?: string | undefined
  /** Why it could not be set up. */
  readonly fault?: string | undefined
}

/** The same, with what the program must be started with. */
export type Integrated = Integration & Pick<Invocation, "args" | "env">

/** One start of a shell. */
interface ShellStart extends Omit<Invocation, "command"> {
  /** Where our files are. */
  readonly folder: string
  readonly nonce: string
  readonly isLogin: boolean
  /** Apple's bash, unlike any other, does not read `$ENV` in POSIX mode. */
  readonly isApples: boolean
}

interface Shell {
  /** The arguments that leave it an interactive shell whose start-up we can follow. */
  readonly accepts: RegExp
  readonly start: (start: ShellStart) => Omit<Invocation, "command">
}

/** A shell expands $ENV as if it stood between double quotes. */
const unexpanded = (path: string): string => path.replace(/[$`\\]/g, "\\$&")

const bash: Shell = {
  accepts: /^(-[il]+|--login|--norc|--noprofile|--noediting)$/,
  start: ({ args, env, folder, nonce, isLogin, isApples }) => {
    const skips = args.includes(isLogin ? "--noprofile" : "--norc")
    const PTYARD_SHELL_STARTUP = skips ? "none" : isLogin ? "profile" : "rc"
    const marked = { ...env, PTYARD_SHELL_NONCE: nonce, PTYARD_SHELL_STARTUP }
    const file = `${folder}/bashrc.bash`
    // A login shell ignores `--rcfile`, and any other reads the system's bashrc before it. In POSIX mode, only $ENV is read.
    if ((isLogin || skips) && !isApples)
      return { args: ["--posix", ...args], env: { ...marked, ENV: unexpanded(file), PTYARD_SHELL_ENV: env.ENV ?? "" } }
    return { args: [...args.filter((arg) => arg === "--noediting"), "--rcfile", file, "-i"], env: marked }
  },
}

const zsh: Shell = {
  accepts: /^(-[ildf]+|--login|--interactive|--no-?(global)?rcs)$/,
  start: ({ args, env, folder, nonce }) => {
    const users = env.ZDOTDIR !== undefined && { PTYARD_SHELL_ZDOTDIR: env.ZDOTDIR }
    // With `-f` it would not read our file, so that file does what `-f` asks.
    const kept = args.map((arg) => arg.replace(/^--no-?rcs$/, "-f").replaceAll("f", "i"))
    const PTYARD_SHELL_STARTUP = kept.some((arg, index) => arg !== args[index]) ? "none" : "rc"
    return { args: kept, env: { ...env, ...users, PTYARD_SHELL_NONCE: nonce, PTYARD_SHELL_STARTUP, ZDOTDIR: folder } }
  },
}

const fish: Shell = {
  accepts: /^(-[ilNP]+|--login|--interactive|--no-config|--private)$/,
  start: ({ args, env, folder, nonce }) => {
    const file = `'${folder.replace(/['\\]/g, "\\$&")}/marks.fish'`
    return { args: [...args, "--init-command", `source ${file} ${nonce}`], env }
  },
}

const nu: Shell = {
  accepts: /^(-[iln]+|--login|--interactive|--no-config-file|--no-history|--no-std-lib)$/,
  start: ({ args, env, folder, nonce }) => ({
    args: [...args, "--execute", `source ${JSON.stringify(`${folder}/marks.nu`)}; __ptyard_install "${nonce}"`],
    env,
  }),
}

const pwsh: Shell = {
  accepts: /^-(l|login|i|interactive|nol|nologo|nop|noprofile|noprofileloadtime|noexit)$/i,
  start: ({ args, env, folder, nonce }) => ({
    args: [...args, "-NoExit", "-Command", `& '${folder.replaceAll("'", "''")}/marks.ps1' '${nonce}'`],
    env,
  }),
}

const sh: Shell = {
  accepts: /^(-[il]+|--login)$/,
  // A profile may set $ENV, so ours must come first, and it reads the profile.
  start: ({ args, env, folder, nonce, isLogin }) => ({
    args: isLogin ? ["-i"] : args,
    env: {
      ...env,
      ENV: unexpanded(`${folder}/env.sh`),
      PTYARD_SHELL_ENV: env.ENV ?? "",
      PTYARD_SHELL_NONCE: nonce,
      PTYARD_SHELL_STARTUP: isLogin ? "profile" : "rc",
    },
  }),
}

const shells = new Map(Object.entries({ bash, zsh, fish, nu, pwsh, sh, dash: sh, ash: sh }))

const isApplesBash = (machine: Machine["Type"], { command, env }: Invocation): Effect.Effect<boolean> =>
  machine.platform === "darwin"
    ? machine.resolveExecutable(command, { cwd: "/", path: env.PATH }).pipe(
        Effect.map((path) => path === "/bin/bash"),
        Effect.orElseSucceed(() => false),
      )
    : Effect.succeed(false)

/** Arranges for a shell to mark its commands. Any other program gets nothing. */
export const integrate = (machine: Machine["Type"], invocation: Invocation): Effect.Effect<Integrated | undefined> =>
  Effect.gen(function* () {
    const program = invocation.command.slice(invocation.command.lastIndexOf("/") + 1)
    // busybox is told which of its programs to be by its first argument.
    const applet = invocation.args.slice(0, program === "busybox" ? 1 : 0)
    const args = invocation.args.slice(applet.length)
    const shell = shells.get(applet[0] ?? program)
    if (shell === undefined || !args.every((arg) => shell.accepts.test(arg))) return undefined
    const nonce = randomHex(32)
    const started = shell.start({
      args,
      env: invocation.env,
      folder: yield* machine.stage(files),
      nonce,
      isLogin: args.some((arg) => /^(-\w*l\w*|--login)$/.test(arg)),
      isApples: shell === bash && (yield* isApplesBash(machine, invocation)),
    })
    return { nonce, args: [...applet, ...started.args], env: started.env }
  }).pipe(
    // The shell is still of use, and each of its commands will say why it has no code.
    Effect.catchAll(({ message }) => Effect.succeed({ fault: message, args: invocation.args, env: invocation.env })),
  )
