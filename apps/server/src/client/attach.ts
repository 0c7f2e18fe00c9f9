import { bytesOf, maxInputBytes, Outbox } from "./Outbox.js"
import { backOffMs, isFinal, open, type Remote, type RemoteError } from "./Remote.js"
import { ptyConnectToken, ptyPath } from "./routes.js"
import { openSocket, type PtySocket, type SnapshotStart } from "./socket.js"

/** Why an attachment ended. */
export type AttachmentEnd =
  /** After the last output. The code is 128+n for signal n, and `null` if the server does not say. */
  | { readonly reason: "exited"; readonly exitCode: number | null }
  /** Someone removed the terminal. */
  | { readonly reason: "deleted" }
  /** Trying again cannot help: the terminal is unknown, the token is no longer good, or the server takes no sockets. */
  | { readonly reason: "refused"; readonly error: RemoteError }
  /** `close` was called. */
  | { readonly reason: "closed" }

/** Which terminal to stay attached to, and what to do with what it sends. */
export interface AttachOptions {
  readonly ptyId: string
  readonly directory?: string | undefined
  /** Where to start. By default all that is kept is replayed; -1 starts live. */
  readonly cursor?: number | undefined
  /** Each piece of output, once and in order. A `replay` is from before this connection: answer no query in it. */
  onData(text: string, origin: "replay" | "live"): void
  /**
   * Asks for snapshots in place of replays. Reset your emulator to the size, and write
   * the text to it. One comes at each connection and resize. Answer no query: the server does.
   */
  onSnapshot?(snapshot: SnapshotStart & { readonly text: string }): void
  /** The server no longer kept this many UTF-16 units before the next output. */
  onDropped?(length: number): void
  /** True once caught up. False when the connection is lost, with the close code if there was one. */
  onConnection?(connected: boolean, closeCode?: number): void
}

/** A terminal that stays attached. */
export interface Attachment {
  /** Resolves when the attachment is over. It never rejects. */
  readonly ended: Promise<AttachmentEnd>
  /** The end of the output given so far. */
  readonly cursor: number | undefined
  /**
   * Types into the terminal, or holds the text until it is connected again. Gives false, and sends none of it,
   * if the attachment is over or more than 128 KiB would be waiting.
   */
  send(text: string): boolean
  /** Drops the connection and makes a new one now, as when the network has changed. */
  reconnect(): void
  /** Detaches. The terminal goes on. */
  close(): void
}

/** For a ticket and the first frame. A connection that is only slow still gets to finish its replay. */
const silenceMs = 15_000

const endOf = (closeReason: string): AttachmentEnd => {
  const exitCode = /^exited (\d+)$/.exec(closeReason)?.[1]
  return closeReason === "deleted"
    ? { reason: "deleted" }
    : { reason: "exited", exitCode: exitCode ? Number(exitCode) : null }
}

/**
 * Stays attached to a terminal until it ends. After a lost connection it comes back with a fresh ticket and the last
 * cursor, backing off up to 5 s, so that no output or input is lost or repeated.
 */
export const attachPty = (remote: Remote, options: AttachOptions): Attachment => {
  const { ptyId, directory } = options
  let cursor = options.cursor
  let failures = 0
  let held = ""
  const outbox = new Outbox()
  let live: PtySocket | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  let attempt = new AbortController()
  let over = false
  let resolveEnded: (end: AttachmentEnd) => void
  const ended = new Promise<AttachmentEnd>((resolve) => {
    resolveEnded = resolve
  })

  const sendHeld = (): void => {
    if (live === undefined || held === "") return
    outbox.add(held)
    live.send(held)
    held = ""
  }
  const after = (ms: number, task: () => void): void => {
    clearTimeout(timer)
    timer = setTimeout(task, ms)
  }
  const disconnect = (): void => {
    clearTimeout(timer)
    attempt.abort()
    live = undefined
  }
  const finish = (end: AttachmentEnd): void => {
    over = true
    disconnect()
    resolveEnded(end)
  }
  const retry = (closeCode?: number, delayMs = backOffMs(failures++)): void => {
    if (over) return
    disconnect()
    after(delayMs, connect)
    options.onConnection?.(false, closeCode)
  }

  /** A WebSocket does not tell why its handshake failed. The route gives the same refusal to a plain request. */
  const askWhy = (closeCode: number, signal: AbortSignal): void => {
    const decide = (error?: unknown): void => {
      if (signal.aborted) return
      if (isFinal(error) && error.code !== "bad_response") finish({ reason: "refused", error })
      else retry(closeCode)
    }
    open(remote, "GET", `${ptyPath(ptyId)}/connect`, { directory, signal, query: { cursor } }).then(decide, decide)
  }

  const follow = (ticket: string, signal: AbortSignal): void => {
    // A replay's place in the output is known only at its end, so one that is cut short must count for nothing.
    let replay: string | undefined = ""
    let snapshot: SnapshotStart | undefined
    const onSnapshotStart = (start: SnapshotStart): void => {
      snapshot = start
      replay = ""
    }
    const socket = openSocket(remote, {
      ptyId,
      ticket,
      directory,
      cursor,
      writer: outbox.writer,
      onWriter: (state) => {
        held = outbox.takeLost(state) + held
      },
      ...(options.onSnapshot && { onSnapshotStart }),
      onData: (text) => {
        if (replay !== undefined) {
          replay += text
          return after(silenceMs, retry)
        }
        cursor = (cursor ?? 0) + text.length
        options.onData(text, "live")
      },
      onCursor: (next, dropped) => {
        cursor = next
        if (dropped > 0) options.onDropped?.(dropped)
        if (replay === undefined || signal.aborted) return
        const [text, isFirst] = [replay, live === undefined]
        replay = undefined
        clearTimeout(timer)
        live = socket
        failures = 0
        sendHeld()
        if (snapshot !== undefined) options.onSnapshot?.({ ...snapshot, text })
        else if (text !== "") options.onData(text, "replay")
        if (isFirst && !signal.aborted) options.onConnection?.(true)
      },
      onClose: ({ code, reason }) => {
        if (code === 1000) finish(endOf(reason))
        else if (code === 1006 && replay === "" && live === undefined) askWhy(code, signal)
        else retry(code)
      },
    })
    signal.addEventListener("abort", socket.close)
  }

  const connect = (): void => {
    attempt = new AbortController()
    const { signal } = attempt
    after(silenceMs, retry)
    ptyConnectToken(remote, ptyId, { directory, signal }).then(
      ({ ticket }) => signal.aborted || follow(ticket, signal),
      (error: unknown) => signal.aborted || (isFinal(error) ? finish({ reason: "refused", error }) : retry()),
    )
  }

  // A malformed URL is the caller's mistake, which no retry would mend.
  new URL(remote.url)
  connect()
  return {
    ended,
    get cursor() {
      return cursor
    },
    send: (text) => {
      if (over || bytesOf(held + text) > maxInputBytes) return false
      held += text
      sendHeld()
      return true
    },
    reconnect: () => retry(undefined, 0),
    close: () => finish({ reason: "closed" }),
  }
}
