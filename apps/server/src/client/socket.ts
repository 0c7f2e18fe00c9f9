import { type Remote, urlOf, type WebSocketLike } from "./Remote.js"
import { ptyPath } from "./routes.js"

/** What is known of a snapshot before its text. */
export interface SnapshotStart {
  /** Its text redraws the terminal in a fresh one of this size. */
  readonly size: { readonly cols: number; readonly rows: number }
  /** Earlier lines are left out of its scrollback. */
  readonly truncated: boolean
}

/** What the server knows of a client's input. */
export interface WriterState {
  readonly writer: string
  /** How many of its messages have come, over all its earlier sockets. */
  readonly received: number
}

/** Which terminal to connect to, and what to do with what it sends. */
export interface PtySocketOptions {
  readonly ptyId: string
  /** From `ptyConnectToken`. */
  readonly ticket: string
  readonly directory?: string | undefined
  /** Where to resume. By default all that is kept is replayed; -1 starts live. */
  readonly cursor?: number | undefined
  onData(text: string): void
  /**
   * Asks for snapshots in place of the replay. The data from this call to the next
   * `onCursor` is one. Another comes after each resize, and in place of output that this client is too slow for.
   */
  onSnapshotStart?(start: SnapshotStart): void
  /**
   * Called first at the end of the replay, with how much before it was no longer kept, and then after each piece
   * of live output. Connect with the last cursor to go on with no gap or repeat.
   */
  onCursor?(cursor: number, dropped: number): void
  /** Called once, also if the connection could not be made (code 1006), but not after `close`. */
  onClose?(event: { readonly code: number; readonly reason: string }): void
}

/** One connection to a terminal. */
export interface PtySocket {
  /** Types into the terminal. What is sent before the connection opens waits for it. */
  send(text: string): void
  /** Disconnects. The terminal goes on. */
  close(): void
}

type Constructor = NonNullable<Remote["WebSocket"]>

const webSocketOf = async (remote: Remote): Promise<Constructor> =>
  remote.WebSocket ?? (globalThis as { WebSocket?: Constructor }).WebSocket ?? (await import("ws")).default

type ControlFrame = { readonly cursor: number; readonly dropped?: number } | SnapshotStart | WriterState

/** A binary frame is a byte for its kind, and JSON. Other kinds are left for later versions. */
const readControlFrame = (frame: Uint8Array): ControlFrame | undefined => {
  try {
    const body = JSON.parse(new TextDecoder().decode(frame.subarray(1)))
    const isWhole = [Number.isSafeInteger(body.cursor), body.size, body.writer][frame[0] ?? -1]
    return isWhole ? body : undefined
  } catch {
    return undefined
  }
}

/** Opens one connection to a terminal. To stay attached through lost connections, use `attachPty`. */
export const connectPtySocket = (remote: Remote, options: PtySocketOptions): PtySocket => openSocket(remote, options)

/** The same for a client that comes back. `writer` is its name at the server. */
export const openSocket = (
  remote: Remote,
  options: PtySocketOptions & { readonly writer?: string; onWriter?(state: WriterState): void },
): PtySocket => {
  const { ptyId, ticket, writer, directory = remote.directory } = options
  const snapshot = options.onSnapshotStart && "true"
  const query = { ticket, directory, cursor: options.cursor, snapshot, writer }
  const url = urlOf(remote, `${ptyPath(ptyId)}/connect`, query)
  url.protocol = url.protocol.replace("http", "ws")
  let socket: WebSocketLike | undefined
  let waiting: Array<string> | undefined = []
  let cursor: number | undefined
  let closed = false

  const receive = ({ data }: { readonly data: unknown }): void => {
    if (closed) return
    if (typeof data === "string") {
      options.onData(data)
      if (cursor === undefined || closed) return
      cursor += data.length
      options.onCursor?.(cursor, 0)
      return
    }
    const frame = readControlFrame(new Uint8Array(data as ArrayBuffer))
    if (frame === undefined) return
    cursor = "cursor" in frame ? frame.cursor : undefined
    if ("cursor" in frame) options.onCursor?.(frame.cursor, frame.dropped ?? 0)
    else if ("writer" in frame) options.onWriter?.(frame)
    else options.onSnapshotStart?.(frame)
  }
  const finish = ({ code, reason }: { readonly code: number; readonly reason: string }): void => {
    if (closed) return
    closed = true
    options.onClose?.({ code, reason })
  }

  webSocketOf(remote)
    .then((WebSocket) => {
      if (closed) return
      socket = new WebSocket(url.href)
      socket.binaryType = "arraybuffer"
      socket.addEventListener("open", () => {
        for (const text of waiting ?? []) socket?.send(text)
        waiting = undefined
      })
      socket.addEventListener("message", receive)
      socket.addEventListener("close", finish)
      // Node 22's WebSocket reports a refused upgrade with no close event.
      socket.addEventListener("error", () => finish({ code: 1006, reason: "" }))
    })
    .catch((error: unknown) => finish({ code: 1006, reason: String(error) }))

  return {
    send: (text) => {
      if (closed) return
      if (waiting === undefined) socket?.send(text)
      else waiting.push(text)
    },
    close: () => {
      closed = true
      socket?.close(1000)
    },
  }
}
