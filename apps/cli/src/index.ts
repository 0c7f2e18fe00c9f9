import { columns } from "./Command.js"
import { execute } from "./execute.js"
import { subcommands } from "./subcommands.js"

const overview = `Usage: ptyard COMMAND [options]

Terminals for programs.

Commands:
${columns(Object.entries(subcommands).map(([name, [summary]]) => [name, summary]))}

Each takes --help. ptyard --version gives the release.
`

const say = (stream: NodeJS.WriteStream, text: string, status: number): Promise<number> =>
  new Promise((resolve) => stream.write(text, () => resolve(status)))

/** Runs the `ptyard` command with these arguments, and gives its exit status once its output has been taken. */
export const main = async ([name, ...args]: ReadonlyArray<string>): Promise<number> => {
  if (name === "--help" || name === "-h" || name === "help") return say(process.stdout, overview, 0)
  if (name === "--version") return say(process.stdout, `${(await import("@ptyard/core")).version}\n`, 0)
  const entry = name !== undefined && Object.hasOwn(subcommands, name) ? subcommands[name] : undefined
  if (entry === undefined) {
    const complaint = name === undefined ? overview : `ptyard: Unknown command "${name}". See ptyard --help.\n`
    return say(process.stderr, complaint, 125)
  }
  return execute((await entry[1]()).command, args)
}
