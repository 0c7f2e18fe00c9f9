// One request to the daemon, on a connection of its own, and the meaning of each way in which it can fail.

import { type ClientRequest, type IncomingMessage, request } from "node:http"
import { connect, type Socket } from "node:net"
import { setTimeout } from "@ptyard/core/internal"
import { DaemonError } from "./DaemonError.js"
import type { Home } from "./home.js"
import { expectation, headers, proofOf, refusalStatuses } from "./protocol.js"
import { ownNamespaces, sandboxError } from "./sandbox.js"

/** A socket's queue of new connections is full for only a moment. */
const busyMs = 10

/** Options for `http.request`. */
export interface Target {
  readonly socketPath: string
  readonly path: string
  readonly headers: Readonly<Record<string, string>>
  /** Set if the request must go on a connection that is already open. */
  readonly createConnection?: () => Socket
}

/** Makes a request for a target, and hands it to `finish`, with its body if it has one. */
export type Open = (target: Target, finish: (request: ClientRequest, body?: unknown) => void) => void

export const post =
  (body: string, options: { readonly signal?: AbortSignal | undefined; readonly headers?: object } = {}): Open =>
  (target, finish) => {
    const own = { method: "POST", headers: { ...target.headers, ...options.headers }, signal: options.signal }
    finish(request({ ...target, ...own, ...(target.createConnection === undefined && { agent: false }) }), body)
  }

export const lost = ({ log }: Home): DaemonError =>
  new DaemonError(
    "lost",
    `The daemon has ended, and its terminals were lost. They can still be read. Its log is ${log}.`,
  )

const absent = (): DaemonError => new DaemonError("absent", "No daemon is running.")

const unreachable = ({ socket }: Home, { code }: NodeJS.ErrnoException): DaemonError => {
  // A connection is reset before it is made if the daemon has died with it in its queue.
  if (code === "ENOENT" || code === "ECONNREFUSED" || code === "ECONNRESET") return absent()
  if (code === "EPERM" && process.platform !== "win32")
    return sandboxError(
      "Named terminals need a Unix socket, and this command runs in a sandbox that forbids those (EPERM).",
    )
  return new DaemonError("unusable", `The daemon's socket ${socket} cannot be opened (${code}).`)
}

/**
 * The kernel resets a connection only if its other end closes with data unread, as in the queue of a daemon that is dying.
 * So nothing was done, and the next daemon can be asked. A daemon that had read the request leaves a plain end of file.
 */
const wasUnread = ({ code, syscall }: NodeJS.ErrnoException): boolean =>
  syscall !== undefined && (code === "ECONNRESET" || code === "EPIPE")

export const textOf = (home: Home, response: IncomingMessage): Promise<string> =>
  new Promise((resolve, reject) => {
    let text = ""
    response.setEncoding("utf8").on("data", (piece) => {
      text += piece
    })
    response.on("end", () => resolve(text)).on("error", () => reject(lost(home)))
  })

const refuse = async (home: Home, response: IncomingMessage): Promise<never> => {
  const status = response.statusCode
  // The body of a refusal that has acted on nothing does not matter, and a daemon that is leaving may cut it short.
  const text = await textOf(home, response).catch(() => "")
  if (status === refusalStatuses.leaving) throw absent()
  if (status === refusalStatuses.otherProtocol)
    throw new DaemonError("foreign", "Another release of ptyard keeps starting its own daemon. Use one release.")
  if (status === refusalStatuses.otherNamespaces)
    throw sandboxError(
      "This command and the daemon are in different sandboxes or containers, and a terminal would run in the daemon's. " +
        "Its owner can allow that, by starting it with PTYARD_OTHER_NAMESPACES=allow.",
    )
  const { message, cause }: { message?: string; cause?: DaemonError["fields"] } =
    text[0] === "{" ? JSON.parse(text) : {}
  throw new DaemonError("refused", message ?? `The daemon failed with status ${status}. Its log is ${home.log}.`, cause)
}

const exchange = (home: Home, target: Target, open: Open): Promise<IncomingMessage> =>
  new Promise((resolve, reject) =>
    open(target, (sent, body) => {
      sent.on("response", (response) => resolve(response.statusCode === 200 ? response : refuse(home, response)))
      sent.on("upgrade", resolve)
      sent.on("error", (error: NodeJS.ErrnoException) => {
        if (error.code === "EAGAIN") setTimeout(() => resolve(exchange(home, target, open)), busyMs)
        else if (error.syscall === "connect") reject(unreachable(home, error))
        else reject(wasUnread(error) ? absent() : lost(home))
      })
      sent.end(typeof body === "string" ? body : undefined)
    }),
  )

/**
 * A connection to a named pipe that is the user's own daemon's. Any user can make a pipe of any name, but a name has one
 * server at a time. So the connection is made first, and is that server's if a second one then brings the proof.
 */
const provenConnection = async (home: Home): Promise<Socket> => {
  const socket = await new Promise<Socket>((resolve, reject) => {
    const opening = connect(home.socket, () => resolve(opening)).on("error", (error) =>
      reject(unreachable(home, error)),
    )
  })
  try {
    const challenge = crypto.randomUUID()
    const answer = await send(home, "/daemon/status", post("{}", { headers: { [headers.challenge]: challenge } }))
    answer.on("error", () => {}).resume()
    const proof = await proofOf(home, challenge).catch(() => undefined)
    if (proof !== undefined && answer.headers[headers.proof] === proof) return socket
    const way = "Nothing was sent to it. Another user may have made it: set PTYARD_HOME, which gives another pipe."
    throw new DaemonError("foreign", `The pipe ${home.socket} is not your daemon's. ${way}`)
  } catch (error) {
    socket.destroy()
    throw error
  }
}

/** Resolves once the daemon has begun to answer with a success. */
export const send = async (home: Home, path: string, open: Open): Promise<IncomingMessage> => {
  const target = { socketPath: home.socket, path, headers: { [headers.namespaces]: ownNamespaces() } }
  // Any release's daemon takes these, and they carry nothing of the user's.
  if (path.startsWith("/daemon/")) return exchange(home, target, open)
  const proven = home.isPipe ? await provenConnection(home) : undefined
  const own = { headers: { ...target.headers, expect: expectation }, ...(proven && { createConnection: () => proven }) }
  return exchange(home, { ...target, ...own }, open)
}
