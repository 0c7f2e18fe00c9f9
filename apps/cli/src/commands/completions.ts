import * as Effect from "effect/Effect"
import type { Declaration } from "../arguments.js"
import { type Command, CommandError, defineCommand } from "../Command.js"
import { type Candidate, candidatesAfter, type Terminals } from "../completions/candidates.js"
import bash from "../completions/ptyard.bash.generated.js"
import fish from "../completions/ptyard.fish.generated.js"
import zsh from "../completions/ptyard.zsh.generated.js"
import { Daemon } from "../named/Daemon.js"
import { namedCommands } from "../named/index.js"

type Subcommands = Readonly<Record<string, readonly [summary: string, load: () => Promise<{ command: Declaration }>]>>

const scripts = new Map(Object.entries({ bash, zsh, fish }))

/** A shell has nowhere to show an error while it completes. */
const terminals: Terminals = async (project) => {
  try {
    return (await new Daemon(project).list()).map(({ id, status }) => [id, status])
  } catch {
    return []
  }
}

/** The last of the words is the one being typed. */
const complete = async (subcommands: Subcommands, words: ReadonlyArray<string>): Promise<ReadonlyArray<Candidate>> => {
  const all: Subcommands = {
    ...Object.fromEntries(
      Object.entries(namedCommands).map(([name, command]) => [name, [command.summary, async () => ({ command })]]),
    ),
    ...subcommands,
  }
  const [[name = "", ...args], start = ""] = [words.slice(0, -1), words.at(-1)]
  const load = Object.hasOwn(all, name) ? all[name]?.[1] : undefined
  const candidates =
    words.length === 1
      ? Object.entries(all).map(([word, [summary]]): Candidate => [word, summary])
      : load && (await candidatesAfter((await load()).command, args, start, terminals))
  return (candidates ?? []).filter(([word]) => word.startsWith(start))
}

/** It is given the table of subcommands, of which it is one itself. */
export const completions = (subcommands: Subcommands): Command =>
  defineCommand({
    usage: "completions bash|zsh|fish",
    description:
      "Prints a script with which Tab completes commands, options and terminals' names. In zsh, load it after compinit.\n" +
      "In fish: ptyard completions fish | source",
    example: 'eval "$(ptyard completions bash)"',
    operands: "command",
    options: {},
    run: ({ operands: [shell = "", ...words] }) =>
      Effect.gen(function* () {
        const script = scripts.get(shell)
        if (script === undefined) return yield* new CommandError({ message: "Name the shell: bash, zsh or fish." })
        // The script comes back with the words of a command line.
        const candidates = words.length === 0 ? undefined : yield* Effect.promise(() => complete(subcommands, words))
        process.stdout.write(candidates?.map((candidate) => `${candidate.join("\t")}\n`).join("") ?? script)
        return 0
      }),
  })
