/** The part of a WebSocket that the client uses. Browsers, Bun, Node 22 and `ws` all have it. */
export interface WebSocketLike {
  binaryType: string
  send(data: string): void
  close(code?: number): void
  addEventListener(type: "open" | "error", listener: () => void): void
  addEventListener(type: "message", listener: (event: { readonly data: unknown }) => void): void
  addEventListener(type: "close", listener: (event: { readonly code: number; readonly reason: string }) => void): void
}

/** A server, and who is calling it. */
export interface Remote {
  /** Such as `http://127.0.0.1:4096`. A path in it is kept, for a server behind a proxy. */
  readonly url: string
  readonly token?: string | undefined
  /** The project. By default the server's first. */
  readonly directory?: string | undefined
  /** By default the global one. */
  readonly fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined
  /** By default the global one, or on Node 20 that of `ws`. */
  readonly WebSocket?: (new (url: string) => WebSocketLike) | undefined
}

/** The server refused a request, or could not be reached. */
export class RemoteError extends Error {
  override readonly name = "RemoteError"
  /** The HTTP status, or 0 if no answer came. */
  readonly status: number
  /** The server's code, such as `unknown_session`; `unreachable`; or `bad_response` for an answer not of this API. */
  readonly code: string
  /** The part of the request that is at fault, such as `size.rows`, if the server names one. */
  readonly field?: string | undefined

  constructor(status: number, code: string, message: string, options?: ErrorOptions & { field?: string | undefined }) {
    super(message, options)
    this.status = status
    this.code = code
    this.field = options?.field
  }
}

/** What every request takes. */
export interface RequestOptions {
  /** The project, in place of the remote's. */
  readonly directory?: string | undefined
  readonly signal?: AbortSignal | undefined
}

interface Call extends RequestOptions {
  readonly body?: unknown
  readonly query?: Readonly<Record<string, string | number | undefined>>
  readonly headers?: Readonly<Record<string, string>>
}

export const urlOf = (
  remote: Remote,
  path: string,
  query: Readonly<Record<string, string | number | undefined>>,
): URL => {
  const url = new URL(remote.url)
  url.pathname = url.pathname.replace(/\/$/, "") + path
  url.hash = ""
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value))
  return url
}

const notThisApi = ({ status }: Response): RemoteError =>
  new RemoteError(status, "bad_response", `The answer (HTTP ${status}) is not a ptyard server's. Check the URL.`)

const refusalOf = async (response: Response): Promise<RemoteError> => {
  const body = (await response.json().catch(() => undefined)) as {
    field?: string
    error?: { code?: unknown; message?: unknown }
  } | null
  const { code, message } = body?.error ?? {}
  if (typeof code !== "string") return notThisApi(response)
  return new RemoteError(response.status, code, String(message), { field: body?.field })
}

/** Gives a successful response, with its body still to be read. */
export const open = async (remote: Remote, method: string, path: string, call: Call = {}): Promise<Response> => {
  const url = urlOf(remote, path, { ...call.query, directory: call.directory ?? remote.directory })
  const headers = {
    ...call.headers,
    ...(remote.token === undefined ? {} : { authorization: `Bearer ${remote.token}` }),
    ...(call.body === undefined ? {} : { "content-type": "application/json" }),
  }
  // Firefox holds back a request that it might cache until an earlier one for that URL has ended, and a stream never ends.
  const init = { method, headers, body: JSON.stringify(call.body), signal: call.signal, cache: "no-store" as const }
  const response = await (remote.fetch ?? fetch)(url.href, init).catch((cause: unknown) => {
    call.signal?.throwIfAborted()
    throw new RemoteError(0, "unreachable", `The server at ${url.origin} cannot be reached.`, { cause })
  })
  if (!response.ok) throw await refusalOf(response)
  return response
}

export const request = async <Result>(remote: Remote, method: string, path: string, call?: Call): Promise<Result> => {
  const response = await open(remote, method, path, call)
  return (await response.json().catch((cause: unknown) => {
    call?.signal?.throwIfAborted()
    if (cause instanceof SyntaxError) throw notThisApi(response)
    throw new RemoteError(0, "unreachable", "The connection was lost during the answer.", { cause })
  })) as Result
}

/** Whether trying again cannot help. A success is an error when its body is not this API's, as from a wrong URL. */
export const isFinal = (error: unknown): error is RemoteError =>
  error instanceof RemoteError && [200, 400, 401, 403, 404, 405, 410, 501].includes(error.status)

/** Doubles from 100 ms to 5 s. The jitter keeps many terminals from coming back in step. */
export const backOffMs = (failures: number): number => Math.min(100 * 2 ** failures, 5_000) * (1 - Math.random() / 4)
