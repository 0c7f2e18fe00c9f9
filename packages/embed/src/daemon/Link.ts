import { type ClientRequest, type IncomingMessage, request } from "node:http"
import { connect, type Socket } from "node:net"
import type { WebSocket } from "ws"
import { DaemonError } from "./DaemonError.js"
import type { Home } from "./home.js"

/** A socket's queue of new connections is full for only a moment. */
const busyMs = 10

interface Target {
  readonly socketPath: string
  readonly path: string
}

/** ws gives its socket in place of a body. */
type Send = (request: ClientRequest, body: string | WebSocket) => void

const ignore = (): void => {}

interface Refusal {
  readonly message?: string
  readonly cause?: DaemonError["fields"]
}

/** Requests to the daemon about one project. Each has a connection of its own, so closing that gives it up. */
export class Link {
  constructor(
    readonly home: Home,
    readonly project: string,
  ) {}

  /** Posts JSON, and gives the whole answer. */
  async call(path: string, body = "{}", signal?: AbortSignal): Promise<string> {
    return this.#text(await this.#post(path, body, signal))
  }

  /** Posts JSON, and resolves once the daemon has begun to answer, to the answer's lines in batches. */
  async follow(path: string, body = "{}", signal?: AbortSignal): Promise<AsyncIterable<ReadonlyArray<string>>> {
    return this.#lines(await this.#post(path, body, signal, { accept: "application/x-ndjson" }))
  }

  /** Posts JSON to a route that is in force while its request is open. The connection does not keep this process alive. */
  async hold(path: string, body: string): Promise<Socket> {
    const response = await this.#post(path, body)
    response.on("error", ignore).resume()
    return response.socket.unref()
  }

  /** Opens a WebSocket, which gives no message until it is resumed. */
  async socket(path: string): Promise<WebSocket> {
    const { WebSocket } = await import("ws")
    let socket: WebSocket | undefined
    await this.#send(path, ({ path, socketPath }, finishRequest) => {
      const opened = new WebSocket(`ws://daemon${path}`, { createConnection: () => connect(socketPath), finishRequest })
      // `#send` reports a failed handshake, and a later failure closes the socket.
      socket = opened
        .on("open", () => opened.pause())
        .on("error", ignore)
        .on("unexpected-response", ignore)
    })
    return socket as WebSocket
  }

  #post(path: string, body: string, signal?: AbortSignal, headers = {}): Promise<IncomingMessage> {
    const options = { method: "POST", agent: false, headers, ...(signal && { signal }) }
    return this.#send(path, (target, send) => send(request({ ...target, ...options }), body))
  }

  /** Every request goes through here. `open` makes it for a target, and hands it to `send`. */
  #send(path: string, open: (target: Target, send: Send) => void): Promise<IncomingMessage> {
    const query = `${path.includes("?") ? "&" : "?"}directory=${encodeURIComponent(this.project)}`
    return new Promise((resolve, reject) =>
      open({ socketPath: this.home.socket, path: path + query }, (sent, body) => {
        sent.on("response", (response) => resolve(response.statusCode === 200 ? response : this.#refuse(response)))
        sent.on("upgrade", resolve)
        sent.on("error", (error: NodeJS.ErrnoException) => {
          if (error.code === "EAGAIN") setTimeout(() => resolve(this.#send(path, open)), busyMs)
          else reject(error.syscall === "connect" ? this.#unreachable(error) : this.#lost())
        })
        sent.end(typeof body === "string" ? body : undefined)
      }),
    )
  }

  #unreachable({ code }: NodeJS.ErrnoException): DaemonError {
    return code === "ENOENT" || code === "ECONNREFUSED"
      ? new DaemonError("absent", "No daemon is running.")
      : new DaemonError("unusable", `The daemon's socket ${this.home.socket} cannot be opened (${code}).`)
  }

  /** The error for a connection that broke. */
  #lost(): DaemonError {
    return new DaemonError("lost", `The daemon has ended, and its terminals were lost. Its log is ${this.home.log}.`)
  }

  async #refuse(response: IncomingMessage): Promise<never> {
    const text = await this.#text(response)
    const { message, cause }: Refusal = text.startsWith("{") ? JSON.parse(text) : {}
    const said = message ?? `The daemon failed with status ${response.statusCode}. Its log is ${this.home.log}.`
    throw new DaemonError("refused", said, cause)
  }

  #text(response: IncomingMessage): Promise<string> {
    return new Promise((resolve, reject) => {
      let text = ""
      response.setEncoding("utf8").on("data", (piece) => {
        text += piece
      })
      response.on("end", () => resolve(text)).on("error", () => reject(this.#lost()))
    })
  }

  async *#lines(response: IncomingMessage): AsyncIterable<ReadonlyArray<string>> {
    let unfinished = ""
    try {
      for await (const piece of response.setEncoding("utf8")) {
        const [first, ...rest] = (piece as string).split("\n")
        const lines = [unfinished + first, ...rest]
        unfinished = lines.pop() ?? ""
        yield lines.filter((line) => line !== "")
      }
    } catch {
      throw this.#lost()
    }
  }
}
