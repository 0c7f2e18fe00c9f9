import * as Effect from "effect/Effect"
import type { Machine } from "../driver/Machine.js"
import type { SpawnSpec } from "../driver/PtyDriver.js"
import { randomHex } from "../runtime.js"

// Each start-up file takes the nonce out of the environment first, so that no child of the shell can forge a mark.

const bashrc = String.raw`__ptyard_nonce=$PTYARD_SHELL_NONCE __ptyard_startup=$PTYARD_SHELL_STARTUP
unset PTYARD_SHELL_NONCE PTYARD_SHELL_STARTUP

case $__ptyard_startup in
  rc) [ -r ~/.bashrc ] && . ~/.bashrc ;;
  profile)
    [ -r /etc/profile ] && . /etc/profile
    if [ -r ~/.bash_profile ]; then . ~/.bash_profile
    elif [ -r ~/.bash_login ]; then . ~/.bash_login
    elif [ -r ~/.profile ]; then . ~/.profile
    fi ;;
esac
unset __ptyard_startup

__ptyard_start=$'\e]133;C;ptyard='$__ptyard_nonce$'\a'
__ptyard_end() {
  local status=$?
  printf '\e]133;D;%s;ptyard=%s\a' "$status" "$__ptyard_nonce"
  return "$status"
}
__ptyard_keep_start() {
  local status=$?
  [[ ${"$"}{PS0-} == *"$__ptyard_start"* ]] || PS0=${"$"}{PS0-}$__ptyard_start
  return "$status"
}
PROMPT_COMMAND=__ptyard_end$'\n'${"$"}{PROMPT_COMMAND-}$'\n'__ptyard_keep_start
export -n PS0 PROMPT_COMMAND
`

/** Runs the user's own file of this name from their own ZDOTDIR, which that file may change. */
const usersZshFile = (name: string): string => `__ptyard_restore_zdotdir
[[ -r \${ZDOTDIR:-$HOME}/${name} ]] && source \${ZDOTDIR:-$HOME}/${name}
`

const backToOurZdotdir = `__ptyard_users_zdotdir=\${ZDOTDIR-}
ZDOTDIR=$__ptyard_zdotdir
`

const zshFiles = {
  ".zshenv": `__ptyard_nonce=$PTYARD_SHELL_NONCE __ptyard_users_zdotdir=$PTYARD_SHELL_ZDOTDIR __ptyard_zdotdir=$ZDOTDIR
unset PTYARD_SHELL_NONCE PTYARD_SHELL_ZDOTDIR
__ptyard_restore_zdotdir() {
  if [[ -n $__ptyard_users_zdotdir ]]; then export ZDOTDIR=$__ptyard_users_zdotdir; else unset ZDOTDIR; fi
}
${usersZshFile(".zshenv")}if [[ -o rcs ]]; then
${backToOurZdotdir}fi
`,
  ".zprofile": usersZshFile(".zprofile") + backToOurZdotdir,
  ".zshrc": `[[ \${HISTFILE-} == $__ptyard_zdotdir/* ]] && HISTFILE=\${__ptyard_users_zdotdir:-$HOME}/\${HISTFILE:t}
${usersZshFile(".zshrc")}__ptyard_start() { printf '\\e]133;C;ptyard=%s\\a' "$__ptyard_nonce" }
__ptyard_end() { printf '\\e]133;D;%s;ptyard=%s\\a' "$?" "$__ptyard_nonce" }
preexec_functions+=(__ptyard_start)
precmd_functions=(__ptyard_end \${precmd_functions[@]-})
`,
}

type Launch = Pick<SpawnSpec, "command" | "args" | "env">

/** What a shell needs in order to mark its commands, and the nonce that its marks will carry. */
export interface Integrated extends Pick<Launch, "args" | "env"> {
  readonly nonce: string
}

const startupFlags = new Set(["-i", "-l", "--norc", "--noprofile"])

/** Which of the user's files bash would have read. `--rcfile` has no effect on a login shell, so ours reads them. */
const bashStartup = (args: ReadonlyArray<string>): string => {
  if (args.includes("-l")) return args.includes("--noprofile") ? "none" : "profile"
  return args.includes("--norc") ? "none" : "rc"
}

/** Arranges for bash or zsh to mark its commands. Any other program, or a machine with nowhere to stage, gets nothing. */
export const integrate = (
  machine: Machine["Type"],
  { command, args, env }: Launch,
): Effect.Effect<Integrated | undefined> =>
  Effect.gen(function* () {
    const shell = command.slice(command.lastIndexOf("/") + 1)
    if ((shell !== "bash" && shell !== "zsh") || !args.every((arg) => startupFlags.has(arg))) return undefined
    const nonce = randomHex(32)
    const marked = { ...env, PTYARD_SHELL_NONCE: nonce }
    if (shell === "zsh") {
      const ZDOTDIR = yield* machine.stage(zshFiles)
      return { nonce, args, env: { ...marked, ZDOTDIR, PTYARD_SHELL_ZDOTDIR: env.ZDOTDIR ?? "" } }
    }
    const folder = yield* machine.stage({ bashrc })
    return {
      nonce,
      args: ["--rcfile", `${folder}/bashrc`, "-i"],
      env: { ...marked, PTYARD_SHELL_STARTUP: bashStartup(args) },
    }
  }).pipe(Effect.orElseSucceed(() => undefined))
