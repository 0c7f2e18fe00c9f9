import { join } from "node:path"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { onTestFinished } from "vitest"
import { root, temporaryDirectory } from "./system.js"

export const revisions = ["2025-11-25", "2026-07-28"] as const

/** The command line of `ptyard`, run from its sources. */
export const ptyard = (runtime: "node" | "bun" = "node"): [string, ...Array<string>] => {
  const main = join(root, "apps/cli/src/bin/ptyard.ts")
  return runtime === "bun" ? [join(root, "node_modules/.bin/bun"), main] : [process.execPath, "--import", "tsx", main]
}

interface HostOptions {
  revision?: (typeof revisions)[number]
  runtime?: "node" | "bun"
  env?: Record<string, string>
  elicit?: (message: string) => "accept" | "decline" | "cancel"
}

/** The official client, connected to a new `ptyard mcp` in an empty project. */
export const connect = async (flags: Array<string> = [], { revision, runtime, env, elicit }: HostOptions = {}) => {
  const directory = temporaryDirectory()
  const [command, ...args] = ptyard(runtime)
  const transport = new StdioClientTransport({
    command,
    args: [...args, "mcp", "--cwd", directory, ...flags],
    cwd: root,
    env,
    stderr: "pipe",
  })
  let stderr = ""
  transport.stderr!.on("data", (chunk) => {
    stderr += chunk
  })
  const client = new Client(
    { name: "test", version: "1" },
    {
      capabilities: elicit ? { elicitation: { form: {} } } : {},
      versionNegotiation: { mode: revision === "2026-07-28" ? { pin: revision } : "legacy" },
    },
  )
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => ({ action: elicit(params.message) }))
  onTestFinished(() => client.close())
  await client.connect(transport).catch((error) => {
    throw new Error(`${error.message}\n${stderr}`)
  })
  const call = async (name: string, args: object = {}, options?: object) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args } }, options)
    const [text, ...notices] = content.map((part: any): string => part.text)
    return { text: text!, notices, isError }
  }
  return { client, call, directory, stderr: () => stderr }
}
