import { columns } from "./Command.js"
import { execute } from "./execute.js"
import { subcommands } from "./subcommands.js"

const overview = `Usage: ptyard COMMAND [options]

Terminals for programs.

Commands:
${columns(Object.entries(subcommands).map(([name, [summary]]) => [name, summary]))}

Each takes --help. ptyard --version gives the release.
`

/** Runs the `ptyard` command with these arguments, and gives its exit status. */
export const main = async ([name, ...args]: ReadonlyArray<string>): Promise<number> => {
  if (name === "--help" || name === "-h" || name === "help") {
    process.stdout.write(overview)
    return 0
  }
  if (name === "--version") {
    process.stdout.write(`${(await import("@ptyard/core")).version}\n`)
    return 0
  }
  const entry = name !== undefined && Object.hasOwn(subcommands, name) ? subcommands[name] : undefined
  if (entry === undefined) {
    process.stderr.write(name === undefined ? overview : `ptyard: Unknown command "${name}". See ptyard --help.\n`)
    return 125
  }
  return execute((await entry[1]()).command, args)
}
