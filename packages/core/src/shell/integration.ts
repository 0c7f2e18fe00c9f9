import * as Effect from "effect/Effect"
import type { Machine } from "../driver/Machine.js"
import type { SpawnSpec } from "../driver/PtyDriver.js"
import { randomHex } from "../runtime.js"
import bashrc from "./startup/bashrc.bash.generated.js"
import zprofile from "./startup/zprofile.zsh.generated.js"
import zshenv from "./startup/zshenv.zsh.generated.js"
import zshrc from "./startup/zshrc.zsh.generated.js"

const zshFiles = { ".zshenv": zshenv, ".zprofile": zprofile, ".zshrc": zshrc }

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
