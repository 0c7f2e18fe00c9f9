// wetty runs a command of its own, and not ssh, only for root.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { type AddressInfo, createServer } from "node:net"
import { setTimeout as delay } from "node:timers/promises"
import { WebSocket } from "ws"

const freePort = async () => {
  const server = createServer()
  await once(server.listen(0, "127.0.0.1"), "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

/** Speaks just enough of socket.io to type a line. Only ptyard gives a program the variable that this prints. */
const answerOn = (port: number) =>
  new Promise<string>((resolve, reject) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/wetty/socket.io/?EIO=4&transport=websocket`, {
      headers: { referer: `http://127.0.0.1:${port}/wetty` },
    })
    let heard = ""
    socket.on("error", reject).on("message", (data) => {
      if (String(data).startsWith("0")) socket.send("40")
      if (String(data).includes('"login"'))
        socket.send(`42${JSON.stringify(["input", "echo $((6*7)) $PTYARD_MARK.\r"])}`)
      heard += data
      const [answer] = /42 [0-9a-f:-]+\./.exec(heard) ?? []
      if (answer !== undefined) resolve(answer)
      if (answer !== undefined) socket.close()
    })
  })

/** Starts the wetty that a project has installed, and gives its shell's answer to a line. */
export const askWetty = async (project: string): Promise<string> => {
  const port = await freePort()
  const args = ["--host", "127.0.0.1", "--port", `${port}`, "--base", "/wetty", "--command", "sh"]
  const wetty = spawn("node_modules/.bin/wetty", args, { cwd: project, stdio: "ignore", timeout: 120_000 })
  try {
    let answer: string | undefined
    while (answer === undefined && wetty.exitCode === null && !wetty.killed)
      answer = await answerOn(port).catch(() => delay(200, undefined))
    return answer ?? "no answer"
  } finally {
    wetty.kill()
  }
}
