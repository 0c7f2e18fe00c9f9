import type { IncomingMessage, ServerResponse } from "node:http"
import type { Duplex } from "node:stream"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Logger from "effect/Logger"
import * as Scope from "effect/Scope"
import { guardSocket, serverOf } from "../socket/upgradeGuard.js"
import { checkOptions, type HandlerOptions } from "./HandlerOptions.js"
import { mount } from "./mount.js"

/** The terminal routes, as listeners for any server that is built on `node:http`. */
export interface Handler<Request extends IncomingMessage = IncomingMessage> extends AsyncDisposable {
  /** Answers a request for one of the routes. Any other goes to `next`, or gets a 404 if there is none. It tells which. */
  readonly request: (request: Request, response: ServerResponse, next?: () => void) => boolean
  /** For the server's `upgrade` event. It tells whether the socket was for one of the routes. */
  readonly upgrade: (request: IncomingMessage, socket: Duplex, head: Buffer) => boolean
  /** Closes the sockets and streams, and ends the terminals unless they are in your `yard`. */
  close(): Promise<void>
}

/** Effect logs to standard output, which is the host's. */
const toStderr = Logger.replace(Logger.defaultLogger, Logger.withConsoleError(Logger.stringLogger))

/** Once a server has a listener for upgrades, Node leaves each such socket open for one of them to take. */
const isOnlyListener = (listener: unknown, socket: Duplex): boolean => {
  const listeners = serverOf(socket)?.listeners("upgrade")
  return listeners?.length === 1 && listeners[0] === listener
}

/** The routes of `ptyard serve`, for a server of your own and with its own users. */
export const createHandler = async <Request extends IncomingMessage = IncomingMessage>(
  options: HandlerOptions<Request>,
): Promise<Handler<Request>> => {
  checkOptions(options ?? {})
  const scope = Effect.runSync(Scope.make())
  const closeScope = Scope.close(scope, Exit.void)
  const mounted = await mount(options as HandlerOptions).pipe(
    Effect.provide(toStderr),
    Scope.extend(scope),
    Effect.onError(() => closeScope),
    Effect.either,
    Effect.runPromise,
  )
  if (mounted._tag === "Left") throw mounted.left
  const routes = mounted.right
  const answering = new Set<ServerResponse>()
  let closing: Promise<void> | undefined

  const isOurs = (request: IncomingMessage): boolean => closing === undefined && routes.has(request)

  const upgrade: Handler["upgrade"] = (request, socket) => {
    if (isOurs(request)) {
      guardSocket(socket)
      routes.upgrade(request, socket)
      return true
    }
    if (isOnlyListener(upgrade, socket)) {
      guardSocket(socket)
      socket.end("HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
    }
    return false
  }

  const close = (): Promise<void> => {
    // A wait on a session of the host's yard would go on, and hold up the closing of the host's server.
    closing ??= Effect.runPromise(closeScope).finally(() => {
      for (const response of answering) response.destroy()
    })
    return closing
  }

  return {
    request: (request, response, next = () => response.writeHead(404).end()) => {
      if (!isOurs(request)) {
        next()
        return false
      }
      answering.add(response.once("close", () => answering.delete(response)))
      routes.request(request, response)
      return true
    },
    upgrade,
    close,
    [Symbol.asyncDispose]: close,
  }
}
