import type { Command } from "./Command.js"

/** Each subcommand loads only its own code. */
export const subcommands: Readonly<
  Record<string, readonly [summary: string, load: () => Promise<{ command: Command }>]>
> = {
  run: ["Run a program in a terminal, and hold a dialogue with it", () => import("./commands/run.js")],
  render: ["Make a GIF, a picture or a player of a recording", () => import("./commands/render.js")],
  mcp: ["Give an AI agent terminals, as an MCP server", () => import("./commands/mcp.js")],
  web: ["Open terminals in a browser", () => import("./commands/web.js")],
  serve: ["Serve the HTTP and WebSocket API", () => import("./commands/serve.js")],
  token: ["Create, list and revoke the server's tokens", () => import("./commands/token.js")],
  commands: ["List or run the project's commands", () => import("./commands/commands.js")],
  supervisor: ["Run the daemon that keeps terminals for other processes", () => import("./commands/supervisor.js")],
  doctor: ["Check which drivers work here", () => import("./commands/doctor.js")],
  conformance: ["Run the conformance suite on a driver", () => import("./commands/conformance.js")],
  completions: [
    "Print completions for bash, zsh or fish",
    async () => ({ command: (await import("./commands/completions.js")).completions(subcommands) }),
  ],
}
