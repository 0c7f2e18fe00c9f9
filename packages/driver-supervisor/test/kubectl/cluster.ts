// A stand-in for as much of a Kubernetes API server as `kubectl exec` uses. Its one pod is this machine.
import { execFileSync, spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { readFileSync, writeFileSync } from "node:fs"
import type { IncomingMessage } from "node:http"
import { createServer } from "node:https"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import type { Readable } from "node:stream"
import { type WebSocket, WebSocketServer } from "ws"

/** The first byte of each message in `v5.channel.k8s.io`. After `close` comes the channel that has ended. */
const channel = { stdin: 0, stdout: 1, stderr: 2, status: 3, close: 255 }

const podPath = "/api/v1/namespaces/default/pods/box"

const documents = {
  "/api": { kind: "APIVersions", versions: ["v1"] },
  "/apis": { kind: "APIGroupList", groups: [] },
  "/api/v1": {
    kind: "APIResourceList",
    groupVersion: "v1",
    resources: [{ name: "pods", singularName: "pod", kind: "Pod", namespaced: true, verbs: ["get"] }],
  },
  [podPath]: {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "box", namespace: "default" },
    // With a second container, kubectl says on stderr which one it chose.
    spec: { containers: [{ name: "app" }, { name: "sidecar" }] },
    status: { phase: "Running" },
  },
}

const failure = (reason: string, message: string, rest = {}) => ({
  apiVersion: "v1",
  kind: "Status",
  status: "Failure",
  reason,
  message,
  ...rest,
})

const statusOf = (code: number) =>
  code === 0
    ? { status: "Success" }
    : failure("NonZeroExitCode", `exit code ${code}`, {
        details: { causes: [{ reason: "ExitCode", message: String(code) }] },
      })

/** Runs a command for one client. A client that vanishes only closes the command's stdin: no signal is sent. */
const exec = async (socket: WebSocket, query: URLSearchParams, env: NodeJS.ProcessEnv) => {
  const [program, ...args] = query.getAll("command")
  const child = spawn(program, args, { env, cwd: "/" })
  const send = (id: number, bytes: Uint8Array) =>
    new Promise((resolve) => socket.send(Buffer.concat([Buffer.of(id), bytes]), resolve))
  const forward = async (id: number, stream: Readable) => {
    for await (const bytes of stream) await send(id, bytes)
  }
  child.stdin.on("error", () => {})
  if (query.get("stdin") !== "true") child.stdin.end()
  for (const event of ["drain", "close"]) child.stdin.on(event, () => socket.resume())
  socket.on("error", () => {}).on("close", () => child.stdin.end())
  socket.on("message", (message: Buffer) => {
    if (message[0] === channel.close) child.stdin.end()
    if (message[0] === channel.stdin && child.stdin.writable && !child.stdin.write(message.subarray(1))) socket.pause()
  })
  const [status] = await Promise.all([
    once(child, "exit").then(
      ([code]) => statusOf(code ?? 137),
      (error) => failure("InternalError", error.message),
    ),
    forward(channel.stdout, child.stdout),
    forward(channel.stderr, child.stderr),
  ])
  await send(channel.status, Buffer.from(JSON.stringify(status)))
  socket.close(1000)
}

/** Listens on loopback, with a certificate and a token of its own, and writes a kubeconfig for it into `folder`. */
export const startCluster = async (folder: string, podEnvironment: NodeJS.ProcessEnv) => {
  const [key, cert, kubeconfig] = ["key.pem", "cert.pem", "kubeconfig"].map((name) => join(folder, name))
  const subject = ["-subj", "/CN=stand-in", "-addext", "subjectAltName=IP:127.0.0.1"]
  execFileSync("openssl", ["req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "pipe",
  })
  const token = randomUUID()
  const admitted = ({ headers }: IncomingMessage) => headers.authorization === `Bearer ${token}`
  const urlOf = ({ url }: IncomingMessage) => new URL(url, "https://127.0.0.1")

  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    const { pathname } = urlOf(request)
    const reply = (code: number, body: object) =>
      response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(body))
    if (!admitted(request)) reply(401, failure("Unauthorized", "Unauthorized", { code: 401 }))
    else if (pathname in documents) reply(200, documents[pathname])
    else reply(404, failure("NotFound", `pods "${pathname.split("/").at(-1)}" not found`, { code: 404 }))
  })
  const sockets = new WebSocketServer({
    server,
    path: `${podPath}/exec`,
    verifyClient: ({ req }) => admitted(req),
    handleProtocols: () => "v5.channel.k8s.io",
  })
  const running = new Set<Promise<unknown>>()
  sockets.on("connection", (socket, request) => {
    const done = exec(socket, urlOf(request).searchParams, podEnvironment)
    running.add(done)
    done.finally(() => running.delete(done))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")

  const address = `https://127.0.0.1:${(server.address() as AddressInfo).port}`
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: "stand-in", cluster: { server: address, "certificate-authority": cert } }],
    users: [{ name: "tester", user: { token } }],
    contexts: [{ name: "stand-in", context: { cluster: "stand-in", user: "tester" } }],
    "current-context": "stand-in",
  }
  writeFileSync(kubeconfig, JSON.stringify(config), { mode: 0o600 })

  /** Drops every stream, as a restart of the API server or of a load balancer would. */
  const cut = () => {
    for (const socket of sockets.clients) socket.terminate()
  }
  return {
    kubeconfig,
    cut,
    /** How many commands still run in the pod. */
    commands: () => running.size,
    stop: async () => {
      cut()
      server.close().closeAllConnections()
      await Promise.all(running)
    },
  }
}
