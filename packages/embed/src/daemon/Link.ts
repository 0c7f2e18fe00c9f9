import { existsSync } from "node:fs"
import type { IncomingMessage } from "node:http"
import { connect, type Socket } from "node:net"
import type { WebSocket } from "ws"
import { DaemonError, isDaemonError } from "./DaemonError.js"
import type { Home } from "./home.js"
import { hasRecords } from "./records.js"
import { lost, type Open, post, send, textOf } from "./send.js"
import { delay, startDaemon } from "./start.js"

/** The requests that are worth starting a daemon for, even if there are no records for it to show. */
const startingPaths = ["/pty-sessions", "/pty-sessions/check", "/pty-sessions/events"]

/** A daemon that answered a moment ago may be leaving, and another release may start its own in between. */
const maxTries = 6
const retryMs = 50

const ignore = (): void => {}

/** Requests to the daemon about one project. Each has a connection of its own, so closing that gives it up. */
export class Link {
  constructor(
    readonly home: Home,
    readonly project: string,
    /** The command line that runs `ptyard`, should the daemon need starting. A link with none only watches. */
    readonly command: (() => ReadonlyArray<string>) | undefined,
  ) {}

  /** Posts JSON, and gives the whole answer. */
  async call(path: string, body = "{}", signal?: AbortSignal): Promise<string> {
    return textOf(this.home, await this.#reach(path, post(body, { signal })))
  }

  /** Posts JSON, and resolves once the daemon has begun to answer, to the answer's lines in batches. */
  async follow(path: string, body = "{}", signal?: AbortSignal): Promise<AsyncIterable<ReadonlyArray<string>>> {
    return this.#lines(await this.#reach(path, post(body, { signal, headers: { accept: "application/x-ndjson" } })))
  }

  /** Posts JSON to a route that is in force while its request is open. The connection does not keep this process alive. */
  async hold(path: string, body: string): Promise<Socket> {
    const response = await this.#reach(path, post(body))
    response.on("error", ignore).resume()
    return response.socket.unref()
  }

  /** Opens a WebSocket, which gives no message until it is resumed. */
  async socket(path: string): Promise<WebSocket> {
    const { WebSocket } = await import("ws")
    let socket: WebSocket | undefined
    await this.#reach(path, ({ path, socketPath, headers, createConnection = () => connect(socketPath) }, finish) => {
      const opened = new WebSocket(`ws://daemon${path}`, { headers, createConnection, finishRequest: finish })
      // `send` reports a failed handshake, and a later failure closes the socket.
      socket = opened
        .on("open", () => opened.pause())
        .on("error", ignore)
        .on("unexpected-response", ignore)
    })
    return socket as WebSocket
  }

  /** Stops any release's daemon. It never answers a stop that it accepts: the connection closes when it has gone. */
  async stop({ force }: { readonly force: boolean }): Promise<void> {
    await this.call("/daemon/stop", JSON.stringify({ force })).catch((error: unknown) => {
      if (!isDaemonError(error, "lost")) throw error
    })
  }

  /** Sends a request to a daemon of this release's protocol. It tries again only if nothing can have acted on it. */
  async #reach(path: string, open: Open): Promise<IncomingMessage> {
    if (path.startsWith("/daemon/")) return send(this.home, path, open)
    const query = `${path.includes("?") ? "&" : "?"}directory=${encodeURIComponent(this.project)}`
    for (let tries = 1; ; tries++) {
      try {
        return await send(this.home, path + query, open)
      } catch (error) {
        if (tries === maxTries || !isDaemonError(error, "absent", "foreign")) throw error
        if (this.command === undefined) throw error.kind === "absent" ? this.#whyAbsent : error
        if (tries > 1) await delay(retryMs * tries)
        if (error.kind === "foreign") await this.#stopForeign(error)
        else if (startingPaths.includes(path) || hasRecords(this.home)) await startDaemon(this.home, this.command())
        else throw error
      }
    }
  }

  /** A daemon that stops removes its socket, and one that is killed cannot. */
  get #whyAbsent(): DaemonError {
    const what = existsSync(this.home.socket) ? lost(this.home).message : "The daemon has stopped."
    return new DaemonError("unusable", `${what} The next ptyard command starts another.`)
  }

  /** The one rule for versions: a daemon of another protocol is stopped if nothing runs in it, and else left alone. */
  async #stopForeign(why: DaemonError): Promise<void> {
    await this.stop({ force: false }).catch((error: unknown) => {
      if (isDaemonError(error, "absent")) return
      if (!isDaemonError(error, "refused")) throw error
      // A released daemon cannot be taught a new field, and 0.2.0's names its terminals only in this sentence.
      const names = /^Terminals are running: (.+?)\. /.exec(error.message)?.[1]
      if (names === undefined) throw why
      throw new DaemonError(
        "foreign",
        `The daemon is of another release, which this one cannot use, and these terminals run in it: ${names}. ` +
          "Reach them with that release; or once you can spare them, run ptyard daemon stop --force.",
      )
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
      throw lost(this.home)
    }
  }
}
