// The servers of opencode's PTY API, each as a process of its own, and the one client that measures them all.
import { execFileSync, spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { WebSocket } from "ws"
import { peer } from "../scripts/peers.js"
import { ptyardBin, root } from "./contenders.js"

interface Launch {
  readonly program: string
  readonly args: ReadonlyArray<string>
  readonly env?: Readonly<Record<string, string>>
  readonly password: string
}

const ptyardOn =
  (program: string) =>
  (home: string): Launch => ({
    program,
    args: [ptyardBin, "serve", "--pty", "--dir", home],
    password: `${execFileSync(program, [ptyardBin, "token", "create", "bench", "--dir", home])}`.trim(),
  })

const opencode = (): Launch => {
  const password = randomUUID()
  const downloads = ["MODELS_FETCH", "FREE_MODELS", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "EXTERNAL_SKILLS"]
  const offline = Object.fromEntries(downloads.map((name) => [`OPENCODE_DISABLE_${name}`, "1"]))
  return {
    program: peer("opencode1"),
    args: ["serve", "--pure", "--hostname", "127.0.0.1", "--port", "0"],
    env: { ...offline, npm_config_offline: "true", OPENCODE_SERVER_PASSWORD: password },
    password,
  }
}

/** Not the script in .bin, which stays as the parent: it would be measured, and signalled, in Bun's place. */
const bun = join(root, "node_modules/bun/bin/bun.exe")

const servers = { "ptyard on Node": ptyardOn(process.execPath), "ptyard on Bun": ptyardOn(bun), opencode }

export type ServerName = keyof typeof servers

/** What a script prints to say that it is waiting. No log file has it. */
export const prompt = ">"

/** Gives the number of bytes that come before the next prompt. */
export const untilPrompt = (socket: WebSocket): Promise<number> =>
  new Promise((resolve, reject) => {
    let bytes = 0
    const onClose = (code: number): void => reject(new Error(`A socket closed as ${code} after ${bytes} bytes.`))
    const onMessage = (data: Buffer, isBinary: boolean): void => {
      if (isBinary) return
      bytes += data.length
      if (data.at(-1) !== prompt.charCodeAt(0)) return
      socket.off("message", onMessage).off("close", onClose)
      resolve(bytes - prompt.length)
    }
    socket.on("message", onMessage).on("close", onClose)
  })

export interface Server {
  /** Starts a shell script, and gives the terminal's id. */
  start(script: string): Promise<string>
  /** A socket that has had its cursor frame, and its terminal's first prompt. */
  connect(id: string): Promise<WebSocket>
  peakMegabytes(): number
}

/** Starts a server in an empty home, and leaves nothing of it or of its terminals afterwards. */
export const withServer = async <A>(name: ServerName, use: (server: Server) => Promise<A>): Promise<A> => {
  const home = mkdtempSync(join(tmpdir(), "ptyard-bench-"))
  const { program, args, env, password } = servers[name](home)
  const child = spawn(program, args, {
    cwd: home,
    env: { ...env, HOME: home, TMPDIR: home, PATH: process.env.PATH },
    stdio: ["ignore", "pipe", "inherit"],
  })
  const ended = once(child, "exit")
  const address = new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (text) => {
      const [found] = /127\.0\.0\.1:\d+/.exec(text) ?? []
      if (found !== undefined) resolve(found)
    })
    ended.then(() => reject(new Error(`${name} ended before it listened.`)), reject)
  })
  const headers = { authorization: `Basic ${btoa(`opencode:${password}`)}`, "content-type": "application/json" }
  const sockets: Array<WebSocket> = []
  try {
    const pty = `${await address}/pty`
    return await use({
      start: async (script) => {
        const body = JSON.stringify({ command: "sh", args: ["-c", script] })
        const response = await fetch(`http://${pty}`, { method: "POST", headers, body })
        if (!response.ok) throw new Error(`${name} answered ${response.status}: ${await response.text()}`)
        return ((await response.json()) as { id: string }).id
      },
      connect: async (id) => {
        const socket = new WebSocket(`ws://${pty}/${id}/connect`, { headers, perMessageDeflate: false })
        sockets.push(socket)
        const live = new Promise((resolve) => socket.on("message", (_, isBinary) => isBinary && resolve(undefined)))
        await Promise.all([once(socket, "open"), live, untilPrompt(socket)])
        return socket
      },
      peakMegabytes: () =>
        Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1_024,
    })
  } finally {
    for (const socket of sockets) socket.terminate()
    child.kill()
    await ended
    rmSync(home, { recursive: true, force: true })
  }
}
