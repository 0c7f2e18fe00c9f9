import type { PtyEvent } from "../src/api/schemas.js"
import { backOffMs, isFinal, open, type Remote, type RemoteError } from "../src/client/Remote.js"
import { hasNoDaemon, openEvents } from "./api.js"
import { mayListen } from "./mayListen.js"

/** The server pings every 8 s, so this much silence is a dead connection. */
const silenceMs = 12_000

/** How long typing may go unanswered before the server is asked whether it is there, and how long it has to say so. */
const patienceMs = { echo: 1_000, probe: 3_000 }

/** `stopped` is `lost`, after the server has said that it is stopping. With `noDaemon` it answers, and its daemon does not. */
export type LinkState = "connecting" | "connected" | "lost" | "stopped" | "noDaemon" | "refused"

interface Watcher {
  /** The first is `server.connected`. A rejection counts as a lost connection. */
  onEvents(events: ReadonlyArray<PtyEvent>): Promise<void>
  onState(): void
  onRefused(error: RemoteError): void
}

const visibilityChange = (): Promise<unknown> =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }))

/** The events in each piece of a stream. A ping has none. */
async function* eventsIn({ body }: Response): AsyncIterable<ReadonlyArray<PtyEvent>> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ""
  for (let text = (await reader?.read())?.value; text !== undefined; text = (await reader?.read())?.value) {
    const lines = (unfinished + text).split("\n")
    unfinished = lines.pop() ?? ""
    yield lines.flatMap((line) => (line.startsWith("data:") ? [JSON.parse(line.slice("data:".length))] : []))
  }
}

/** Follows the server's events, and knows whether the server can be reached. */
export class ServerLink {
  state: LinkState = "connecting"
  /** With `noDaemon`, what the server says has become of it. */
  notice = ""
  readonly #remote: Remote
  #watcher: Watcher | undefined
  #stream = new AbortController()
  #failures = 0
  #suspicion: ReturnType<typeof setTimeout> | undefined

  constructor(remote: Remote) {
    this.#remote = remote
  }

  /** Runs for as long as the token is good. */
  async watch(watcher: Watcher): Promise<void> {
    this.#watcher = watcher
    document.addEventListener("visibilitychange", async () => (await mayListen()) || this.#stream.abort())
    // Firefox cuts the stream as a reload begins, and leaves open the one that the page then makes in its place.
    addEventListener("pagehide", () => this.#stream.abort())
    for (;;) {
      while (!(await mayListen())) {
        if (this.state === "connected") this.#become("connecting")
        await visibilityChange()
      }
      const error: unknown = await this.#readEvents(watcher).catch((error: unknown) => error)
      if (isFinal(error)) {
        this.#become("refused")
        return watcher.onRefused(error)
      }
      if (!(await mayListen())) continue
      // A server that ends the stream in good order is still there, and its next answer says how things stand.
      const isInOrder = error === undefined && this.#failures === 0
      if (hasNoDaemon(error)) this.#become("noDaemon", error.message)
      else if (this.state !== "stopped" && !isInOrder) this.#become("lost")
      await new Promise((resolve) => setTimeout(resolve, backOffMs(this.#failures++)))
    }
  }

  /** The event stream, or a terminal's socket, has been told that the server is stopping. */
  serverStopped(): void {
    this.#become("stopped")
    this.#stream.abort()
  }

  /** Something was typed. A connection that died without a word shows only in that nothing comes back. */
  expectOutput(): void {
    this.#suspicion ??= setTimeout(async () => {
      const stream = this.#stream
      const probe = open(this.#remote, "GET", "/pty", { signal: AbortSignal.timeout(patienceMs.probe) })
      const answered = await probe.then((response) => response.text()).catch(() => undefined)
      if (answered === undefined && this.#suspicion !== undefined) stream.abort()
      this.heard()
    }, patienceMs.echo)
  }

  heard(): void {
    clearTimeout(this.#suspicion)
    this.#suspicion = undefined
  }

  #become(state: LinkState, notice = ""): void {
    if (state === this.state && notice === this.notice) return
    Object.assign(this, { state, notice })
    this.#watcher?.onState()
  }

  async #readEvents(watcher: Watcher): Promise<void> {
    const stream = new AbortController()
    this.#stream = stream
    const abort = () => stream.abort()
    let watchdog = setTimeout(abort, silenceMs)
    try {
      for await (const events of eventsIn(await openEvents(this.#remote, stream.signal))) {
        clearTimeout(watchdog)
        watchdog = setTimeout(abort, silenceMs)
        if (events.some(({ type }) => type === "server.stopping")) return this.serverStopped()
        if (events.length === 0) continue
        await watcher.onEvents(events)
        stream.signal.throwIfAborted()
        this.#failures = 0
        this.#become("connected")
      }
    } finally {
      clearTimeout(watchdog)
      abort()
    }
  }
}
