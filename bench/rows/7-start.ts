import { spawn } from "node:child_process"
import { once } from "node:events"
import type { Comparison, Sample } from "../Comparison.js"
import { ptyardBin } from "../contenders.js"

/** Some variables, such as NODE_EXTRA_CA_CERTS, slow every start of Node, which would flatter the ratio. */
const env = { PATH: process.env.PATH }

const initialize = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } },
})

/** The time until Node exits or, if it is sent a request, until it replies. */
const startNode = async (args: ReadonlyArray<string>, request?: string): Promise<Sample> => {
  const start = performance.now()
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "inherit"] })
  const exited = once(child, "exit")
  if (request !== undefined) child.stdin.write(`${request}\n`)
  const reply = String(await (request === undefined ? exited : Promise.race([once(child.stdout, "data"), exited])))
  const value = performance.now() - start
  child.stdin.end()
  const [status] = await exited
  if (status !== 0 || (request !== undefined && !reply.includes("serverInfo"))) throw new Error(`${args}: ${reply}`)
  return { value }
}

const importing = (...modules: Array<string>): Promise<Sample> =>
  startNode(["--input-type=module", "-e", modules.map((name) => `import "${name}"`).join("\n")])

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "Start-up",
    unit: "ms",
    rounds: 15,
    contenders: {
      "`node -e 0`": () => startNode(["-e", "0"]),
      "`run -- true`": () => startNode([ptyardBin, "run", "--", "true"]),
      "`mcp` to its first reply": () => startNode([ptyardBin, "mcp"], initialize),
      '`import "ptyard"`': () => importing("ptyard"),
      "Effect's `Stream` and `Layer`": () => importing("effect/Stream", "effect/Layer"),
      '`import "ptyard/node-pty"`': () => importing("ptyard/node-pty"),
      '`import "node-pty"`': () => importing("node-pty"),
    },
    ratios: [
      { of: "`run -- true`", to: "`node -e 0`", atMost: 6 },
      { of: "`mcp` to its first reply", to: "`node -e 0`", atMost: 10 },
      { of: '`import "ptyard"`', to: "`node -e 0`" },
      { of: '`import "ptyard"`', to: "Effect's `Stream` and `Layer`", atMost: 1.5 },
      { of: '`import "ptyard/node-pty"`', to: '`import "node-pty"`', atMost: 1.5 },
    ],
  },
]
