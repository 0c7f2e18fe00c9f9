import { type Command, columns } from "./Command.js"
import { execute } from "./execute.js"

/** Each subcommand loads only its own code. */
const commands: Readonly<Record<string, readonly [summary: string, load: () => Promise<{ command: Command }>]>> = {
  run: ["Run a program in a terminal, and hold a dialogue with it", () => import("./commands/run.js")],
  mcp: ["Give an AI agent terminals, as an MCP server", () => import("./commands/mcp.js")],
  web: ["Open terminals in a browser", () => import("./commands/web.js")],
  serve: ["Serve the HTTP and WebSocket API", () => import("./commands/serve.js")],
  token: ["Create, list and revoke the server's tokens", () => import("./commands/token.js")],
  commands: ["List or run the project's commands", () => import("./commands/commands.js")],
  supervisor: ["Run the daemon that keeps terminals for other processes", () => import("./commands/supervisor.js")],
  doctor: ["Check which drivers work here", () => import("./commands/doctor.js")],
  conformance: ["Run the conformance suite on a driver", () => import("./commands/conformance.js")],
}

const overview = `Usage: ptyard COMMAND [options]

Terminals for programs.

Commands:
${columns(Object.entries(commands).map(([name, [summary]]) => [name, summary]))}

Each takes --help.
`

/** Runs the `ptyard` command with these arguments, and gives its exit status. */
export const main = async ([name, ...args]: ReadonlyArray<string>): Promise<number> => {
  if (name === "--help" || name === "-h" || name === "help") {
    process.stdout.write(overview)
    return 0
  }
  const entry = name !== undefined && Object.hasOwn(commands, name) ? commands[name] : undefined
  if (entry === undefined) {
    process.stderr.write(name === undefined ? overview : `ptyard: Unknown command "${name}". See ptyard --help.\n`)
    return 125
  }
  return execute((await entry[1]()).command, args)
}
