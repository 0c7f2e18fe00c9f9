import { backOffMs, isFinal, open, type Remote, type RemoteError } from "../src/client/Remote.js"

/** The server pings every 8 s, so this much silence is a dead connection. */
const silenceMs = 12_000

/** How long typing may go unanswered before the server is asked whether it is there, and how long it has to say so. */
const patienceMs = { echo: 1_000, probe: 3_000 }

/** `stopped` is `lost`, after the server has said that it is stopping. */
export type LinkState = "connecting" | "connected" | "lost" | "stopped" | "refused"

interface Watcher {
  /** The stream has opened, or something has happened to a terminal. A rejection counts as a lost connection. */
  refresh(): Promise<void>
  onState(): void
  onRefused(error: RemoteError): void
}

const visibilityChange = (): Promise<unknown> =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }))

/** Follows the server's events, and knows whether the server can be reached. */
export class ServerLink {
  state: LinkState = "connecting"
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
    for (;;) {
      // A browser has six connections to a host for all its tabs, so a hidden page gives its own up.
      while (document.hidden) await visibilityChange()
      const error: unknown = await this.#readEvents(watcher).catch((error: unknown) => error)
      if (isFinal(error)) {
        this.#become("refused")
        return watcher.onRefused(error)
      }
      if (document.hidden) continue
      if (this.state !== "stopped") this.#become("lost")
      await new Promise((resolve) => setTimeout(resolve, backOffMs(this.#failures++)))
    }
  }

  /** A terminal's socket has been told that the server is stopping. */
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

  #become(state: LinkState): void {
    if (state === this.state) return
    this.state = state
    this.#watcher?.onState()
  }

  async #readEvents(watcher: Watcher): Promise<void> {
    const stream = new AbortController()
    this.#stream = stream
    const abort = () => stream.abort()
    let watchdog = setTimeout(abort, silenceMs)
    document.addEventListener("visibilitychange", abort, { signal: stream.signal })
    try {
      const { body } = await open(this.#remote, "GET", "/event", { signal: stream.signal })
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
      for (let text = (await reader?.read())?.value; text !== undefined; text = (await reader?.read())?.value) {
        clearTimeout(watchdog)
        watchdog = setTimeout(abort, silenceMs)
        const isPing = /^(:.*\n+)+$/.test(text)
        if (isPing) continue
        await watcher.refresh()
        if (stream.signal.aborted) return
        this.#failures = 0
        this.#become("connected")
      }
    } finally {
      clearTimeout(watchdog)
      abort()
    }
  }
}
