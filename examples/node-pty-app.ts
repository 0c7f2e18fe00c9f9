// A shell in the browser, as it is written for node-pty, ws and xterm.js. Only the import of `pty` is changed.
import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"
import { createServer } from "node:http"
import { createRequire } from "node:module"
import type { AddressInfo } from "node:net"
import * as pty from "ptyard/node-pty"
import { WebSocketServer } from "ws"

const { resolve } = createRequire(import.meta.url)
const xterm = (file: string): string => readFileSync(resolve(`@xterm/xterm/${file}`), "utf8")

const page = `<!doctype html><meta charset="utf-8"><style>${xterm("css/xterm.css")}</style><body>
<script>${xterm("lib/xterm.js")}</script>
<script>
  const terminal = new Terminal({ cols: 100, rows: 30 })
  const socket = new WebSocket("ws://" + location.host + "/" + location.hash.slice(1))
  terminal.open(document.body)
  terminal.focus()
  terminal.onData((data) => socket.send(data))
  socket.onmessage = ({ data }) => terminal.write(data)
</script>`

// Any site that is open in the browser can reach this port, so the shell is behind a secret.
const secret = randomUUID()
const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(page))

new WebSocketServer({ server, path: `/${secret}` }).on("connection", (socket) => {
  const shell = pty.spawn(process.env.SHELL ?? "sh", [], { name: "xterm-256color", cols: 100, rows: 30 })
  shell.onData((data) => socket.send(data))
  shell.onExit(() => socket.close())
  socket.on("message", (data) => shell.write(String(data)))
  socket.on("close", () => shell.kill())
})

server.listen(0, "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#${secret}`),
)
