import { isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type Command, CommandError, type Invocation, type Options } from "./Command.js"

/** What ptyard says in a directory that was deleted while the user's shell stood in it. */
export const directoryIsGone =
  "The current directory no longer exists. Change to another, or to the new one of the same name, or give absolute paths."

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
  needsCurrentDirectory(command, invocation) && Either.isLeft(Either.try(() => process.cwd()))
    ? Effect.fail(new CommandError({ message: directoryIsGone }))
    : Effect.void
