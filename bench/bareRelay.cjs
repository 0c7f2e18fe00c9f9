// bareRelay SOCKET COMMAND… is the least that attaching can cost in Node: a client and a server that only copy bytes.
const { fork } = require("node:child_process")
const { writeSync } = require("node:fs")
const { connect, createServer } = require("node:net")

const [path, program, ...args] = process.argv.slice(2)

if (process.send === undefined) {
  fork(__filename, process.argv.slice(2), { stdio: "ignore" }).once("message", () => {
    process.stdin.setRawMode(true).pipe(connect(path)).pipe(process.stdout)
  })
} else {
  process.once("disconnect", () => process.exit())
  createServer((socket) => {
    const terminal = require("node-pty").spawn(program, args, {})
    terminal.onData((text) => socket.write(text))
    socket.on("data", (keys) => writeSync(terminal.fd, keys))
  }).listen(path, () => process.send("listening"))
}
