// A version 1 client written from docs/opty-protocol.md. It imports nothing of ours, and tolerates nothing.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { connect, type Socket } from "node:net"

export const frame = (type: number, payload: string | Uint8Array = "") => {
  const body = Buffer.from(payload)
  const header = Buffer.from("4f505459" + "01" + "00" + "0000" + "00000000", "hex")
  header[5] = type
  header.writeUInt32BE(body.length, 8)
  return Buffer.concat([header, body])
}

export const word = (text: string) => `a${Buffer.from(text).toString("base64url")}`

const text = (bytes: Uint8Array) => new TextDecoder("utf-8", { fatal: true }).decode(bytes)

const demand = (holds: boolean, rule: string) => {
  if (!holds) throw new Error(`The daemon broke a rule: ${rule}`)
}

type Ending = { code: number; status: number; result: string } | { error: string } | "closed"

export class StrictClient {
  output = ""
  unit: string | undefined
  /** The last word, once the daemon has hung up. Rejects if it broke a rule. */
  readonly ending: Promise<Ending>
  #last: Ending | undefined
  #stopped = false

  private constructor(readonly socket: Socket) {
    let unread = Buffer.alloc(0)
    this.ending = new Promise((resolve, reject) => {
      socket.on("data", (chunk) => {
        unread = Buffer.concat([unread, chunk])
        try {
          while (unread.length >= 12) {
            demand(unread.toString("latin1", 0, 5) === "OPTY\x01" && unread.readUInt16BE(6) === 0, "the header")
            const end = 12 + unread.readUInt32BE(8)
            demand(end - 12 <= 70 * 1024, "the payload's limit")
            if (unread.length < end) break
            this.#take(unread[5]!, unread.subarray(12, end))
            unread = unread.subarray(end)
          }
        } catch (error) {
          reject(error)
          socket.destroy()
        }
      })
      socket.on("error", () => {})
      socket.on("close", () => resolve(this.#last ?? "closed"))
    })
  }

  static async connect(path: string) {
    const socket = connect(path)
    await once(socket, "connect")
    return new StrictClient(socket)
  }

  /** Runs a helper on this connection, with an open directory. */
  async runHelper(helper: string, directory: number, args: Array<string>) {
    const child = spawn(helper, args, {
      stdio: ["ignore", "ignore", "pipe", (this.socket as any)._handle.fd, directory],
    })
    let stderr = ""
    child.stderr!.on("data", (chunk) => (stderr += chunk))
    const [code] = await once(child, "close")
    return { code, stderr }
  }

  start(script: string, more: object = {}) {
    this.socket.write(frame(1, JSON.stringify({ command: "sh", args: ["-c", script], cwd: "/", ...more })))
  }

  input(data: string | Uint8Array) {
    this.socket.write(frame(2, data))
  }

  stop() {
    this.#stopped = true
    this.socket.write(frame(7))
  }

  #take(type: number, payload: Buffer) {
    demand(this.#last === undefined, "nothing follows EXIT, ERROR or STOPPED")
    if (type === 3 || type === 5) demand(payload.length >= 1 && payload.length <= 32_768, "1 to 32,768 bytes")
    if (type === 3) this.output += payload.toString("latin1")
    else if (type === 4) {
      demand(this.unit !== undefined && payload.length === 9 + payload.readUInt32BE(5), "EXIT's lengths add up")
      this.#last = { code: payload[0]!, status: payload.readUInt32BE(1), result: text(payload.subarray(9)) }
    } else if (type === 5) this.#last = { error: text(payload) }
    else if (type === 6) {
      demand(this.unit === undefined, "STARTED comes once")
      this.unit = text(payload)
      demand(/^opencode-pty-[0-9a-f]{32}\.service$/.test(this.unit), "the unit's name")
    } else if (type === 8) {
      demand(this.#stopped && payload.length === 0, "STOPPED is empty, and follows STOP")
      this.#last = { code: 2, status: 15, result: "stopped" }
    } else demand(false, `frame ${type} is not of version 1`)
  }
}
