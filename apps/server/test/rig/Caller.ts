import { type IncomingMessage, request } from "node:http"
import type { Duplex } from "node:stream"
import { expect } from "vitest"
import { WebSocket } from "ws"
import { eventually } from "../../../../test/eventually.js"

export { eventually }

export interface Reply {
  status: number
  headers: IncomingMessage["headers"]
  body: any
}

const replyOf = async (response: IncomingMessage): Promise<Reply> => {
  const text = Buffer.concat(await response.toArray()).toString()
  const isJson = response.headers["content-type"]?.includes("json") && text !== ""
  return { status: response.statusCode!, headers: response.headers, body: isJson ? JSON.parse(text) : text }
}

/** Everything that came down one socket. */
export class Viewer {
  readonly frames: Array<string> = []
  meta: { cursor: number; dropped?: number } | undefined
  readonly snapshots: Array<any> = []
  /** Or the last snapshot. */
  replay = ""
  live = ""
  readonly closed: Promise<{ code: number; reason: string }>

  constructor(readonly socket: WebSocket) {
    socket.on("message", (data: Buffer, binary) => {
      if (binary && data[0] === 1) {
        this.snapshots.push(JSON.parse(data.subarray(1).toString()))
        Object.assign(this, { meta: undefined, replay: "", live: "" })
        return
      }
      if (binary) {
        expect([data[0], this.meta]).toEqual([0, undefined])
        this.meta = JSON.parse(data.subarray(1).toString())
        return
      }
      const text = data.toString()
      this.frames.push(text)
      if (this.meta === undefined) this.replay += text
      else this.live += text
    })
    this.closed = new Promise((resolve) => socket.on("close", (code, why) => resolve({ code, reason: `${why}` })))
  }

  get text() {
    return this.replay + this.live
  }

  get cursor() {
    return this.meta!.cursor + this.live.length
  }

  sees(text: string) {
    return eventually(() => expect(this.text).toContain(text))
  }
}

/** A client that speaks the protocol by hand, over whatever `dial` connects. */
export class Caller {
  constructor(
    readonly dial: () => Duplex,
    readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Caller(this.dial, { ...this.headers, ...headers })
  }

  as(token: string) {
    return this.with({ authorization: `Bearer ${token}` })
  }

  in(directory: string) {
    return this.with({ "x-opencode-directory": encodeURIComponent(directory) })
  }

  get anonymous() {
    const { authorization: _, ...rest } = this.headers
    return new Caller(this.dial, rest)
  }

  start(method: string, path: string) {
    const headers = { host: "127.0.0.1:4096", ...this.headers }
    return request({ method, path, headers, createConnection: this.dial as any })
  }

  /** A string or bytes are sent as they are, anything else as JSON. */
  call(method: string, path: string, body?: unknown): Promise<Reply> {
    const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array
    return new Promise((resolve, reject) =>
      this.start(method, path)
        .on("response", (response) => resolve(replyOf(response)))
        .on("error", reject)
        .end(isRaw ? body : JSON.stringify(body)),
    )
  }

  async ok(method: string, path: string, body?: unknown) {
    const reply = await this.call(method, path, body)
    expect(reply.status, JSON.stringify(reply.body)).toBe(200)
    return reply.body
  }

  async status(method: string, path: string, body?: unknown) {
    return (await this.call(method, path, body)).status
  }

  create(body?: unknown) {
    return this.ok("POST", "/pty", body)
  }

  askForTicket(id: string) {
    return this.with({ "x-opencode-ticket": "1" }).call("POST", `/pty/${id}/connect-token`)
  }

  async ticket(id: string): Promise<string> {
    const { status, body } = await this.askForTicket(id)
    expect(status).toBe(200)
    return body.ticket
  }

  /** The open socket, or the reply that refused it. */
  upgrade(id: string, query: Record<string, string | number> = {}): Promise<Viewer | Reply> {
    const url = `ws://127.0.0.1:4096/pty/${id}/connect?${new URLSearchParams(query as any)}`
    const socket = new WebSocket(url, { headers: this.headers, createConnection: this.dial as any })
    const viewer = new Viewer(socket)
    return new Promise((resolve, reject) => {
      socket.on("open", () => resolve(viewer)).on("error", reject)
      socket.on("unexpected-response", (_, response) => resolve(replyOf(response)))
    })
  }

  /** 101 if the socket opens. */
  async upgradeStatus(id: string, query?: Record<string, string | number>) {
    const result = await this.upgrade(id, query)
    return result instanceof Viewer ? 101 : result.status
  }

  /** An open socket that has had its replay. */
  async view(id: string, query?: Record<string, string | number>) {
    const viewer = await this.upgrade(id, query)
    if (!(viewer instanceof Viewer)) throw new Error(`The socket was refused: ${JSON.stringify(viewer.body)}`)
    await eventually(() => expect(viewer.meta).toBeDefined())
    return viewer
  }

  /** Subscribes, and collects what comes. */
  async events() {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      this.start("GET", "/event").on("response", resolve).on("error", reject).end(),
    )
    let text = ""
    response.setEncoding("utf8").on("data", (chunk) => {
      text += chunk
    })
    const ended = new Promise<void>((resolve) => response.on("close", resolve).on("error", () => {}))
    const all = () => [...text.matchAll(/^data: (.*)\n\n/gm)].map(([, json]) => JSON.parse(json!))
    await eventually(() => expect(all()[0]?.type).toBe("server.connected"))
    return { all, types: () => all().map(({ type }) => type), ended, response }
  }
}
