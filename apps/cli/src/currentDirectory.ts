import { isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import type { Invocation, Options } from "./arguments.js"
import { type Command, type CommandError, checked } from "./Command.js"

/** What an option takes, in its help, when that is a path. */
const pathKinds = ["DIR", "FILE", "PATH", "DATA", "PROJECT"]

const needsCurrentDirectory = ({ options }: Command, { sequence }: Invocation<Options>): boolean => {
  // With a supervisor, a program's directory is one of the supervisor's machine.
  if (sequence.some(({ name, value }) => name === "driver" && value === "supervisor")) return false
  if ("cwd" in options && !sequence.some(({ name }) => name === "cwd")) return true
  return sequence.some(({ name, value }) => pathKinds.includes(options[name]?.value ?? "") && !isAbsolute(value))
}

/** Fails if the command would work in the current directory, or from it, and that is gone. */
export const checkCurrentDirectory = (
  command: Command,
  invocation: Invocation<Options>,
): Effect.Effect<void, CommandError> =>
  needsCurrentDirectory(command, invocation) ? Effect.asVoid(checked(() => process.cwd())) : Effect.void
