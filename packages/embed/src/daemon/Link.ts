import { type IncomingMessage, request } from "node:http"
import type { Socket } from "node:net"
import { DaemonError } from "./DaemonError.js"
import type { Home } from "./home.js"

/** In each of the daemon's responses. */
export const releaseHeader = "ptyard-release"

/** A socket's queue of new connections is full for only a moment. */
const busyMs = 10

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
    return this.#text(await this.#send(path, body, signal))
  }

  /** Posts JSON, and resolves once the daemon has begun to answer, to the answer's lines in batches. */
  async follow(path: string, body = "{}", signal?: AbortSignal): Promise<AsyncIterable<ReadonlyArray<string>>> {
    return this.#lines(await this.#send(path, body, signal, { accept: "application/x-ndjson" }))
  }

  /** Posts JSON to a route that is in force while its request is open. The connection does not keep this process alive. */
  async hold(path: string, body: string): Promise<Socket> {
    const response = await this.#send(path, body, undefined)
    response.on("error", () => {}).resume()
    return response.socket.unref()
  }

  /** Turns a connection into a plain stream of bytes, both ways. */
  async upgrade(path: string): Promise<Socket> {
    return (await this.#send(path, undefined, undefined)).socket
  }

  #send(
    path: string,
    body: string | undefined,
    signal: AbortSignal | undefined,
    headers = {},
  ): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const sent = request({
        socketPath: this.home.socket,
        path: `${path}${path.includes("?") ? "&" : "?"}directory=${encodeURIComponent(this.project)}`,
        agent: false,
        ...(body === undefined
          ? { headers: { connection: "upgrade", upgrade: "ptyard" } }
          : { method: "POST", headers }),
        ...(signal && { signal }),
      })
      sent.on("response", (response) => resolve(response.statusCode === 200 ? response : this.#refuse(response)))
      sent.on("upgrade", (response, socket, head) => {
        socket.unshift(head)
        resolve(response)
      })
      sent.on("error", (error: NodeJS.ErrnoException) => {
        if (error.code === "EAGAIN") setTimeout(() => resolve(this.#send(path, body, signal, headers)), busyMs)
        else reject(error.syscall === "connect" ? this.#unreachable(error) : this.#lost())
      })
      sent.end(body)
    })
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
