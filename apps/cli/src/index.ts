import { columns } from "./arguments.js"
import { findNamedCommand, namedCommands } from "./named/index.js"
import { subcommands } from "./subcommands.js"

const overview = `Usage: ptyard COMMAND [options]

Terminals for programs.

Named terminals, which stay from one command to the next:
${columns(Object.entries(namedCommands).map(([name, { summary }]) => [name, summary]))}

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
  const named = findNamedCommand([name ?? "", ...args])
  if (named !== undefined) return named()
  const { execute } = await import("./execute.js")
  if (name === "daemon") return execute((await import("./daemon/run.js")).command, args)
  if (name === "screen") return execute((await import("./commands/picture.js")).command, args)
  const entry = name !== undefined && Object.hasOwn(subcommands, name) ? subcommands[name] : undefined
  if (entry === undefined) {
    const complaint = name === undefined ? overview : `ptyard: Unknown command "${name}". See ptyard --help.\n`
    return say(process.stderr, complaint, 125)
  }
  return execute((await entry[1]()).command, args)
}
