import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { onTestFinished } from "vitest"
import { ptyardFile } from "../../../test/bundled.js"
import { root, temporaryDirectory } from "./system.js"

export const revisions = ["2025-11-25", "2026-07-28"] as const

/** The program and arguments that run `ptyard` with these. */
export const ptyard = (args: Array<string>, runtime: "node" | "bun" = "node"): [string, Array<string>] => [
  runtime === "bun" ? join(root, "node_modules/bun/bin/bun.exe") : process.execPath,
  [ptyardFile(), ...args],
]

interface HostOptions {
  revision?: (typeof revisions)[number]
  runtime?: "node" | "bun"
  env?: Record<string, string>
  elicit?: (message: string) => "accept" | "decline" | "cancel"
  /** What the client calls itself. */
  name?: string
  /** Starts the server there, without `--cwd`. */
  startIn?: string
  roots?: () => Array<string>
}

/** The official client, connected to a new `ptyard mcp` in an empty project. */
export const connect = async (flags: Array<string> = [], options: HostOptions = {}) => {
  const { revision, runtime, env, elicit, name = "test", startIn, roots } = options
  const directory = temporaryDirectory()
  const [command, args] = ptyard(["mcp", ...(startIn ? [] : ["--cwd", directory]), ...flags], runtime)
  const transport = new StdioClientTransport({
    command,
    args,
    env,
    cwd: startIn,
    stderr: "pipe",
  })
  let stderr = ""
  transport.stderr!.on("data", (chunk) => {
    stderr += chunk
  })
  const client = new Client(
    { name, version: "1" },
    {
      capabilities: { ...(elicit && { elicitation: { form: {} } }), ...(roots && { roots: {} }) },
      versionNegotiation: { mode: revision === "2026-07-28" ? { pin: revision } : "legacy" },
    },
  )
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => ({ action: elicit(params.message) }))
  if (roots)
    client.setRequestHandler("roots/list", () => ({
      roots: roots().map((path) => ({ uri: pathToFileURL(path).href })),
    }))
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
