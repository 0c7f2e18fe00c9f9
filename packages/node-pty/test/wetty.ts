// Puts the packed @ptyard/node-pty in node-pty's place under wetty, with each package manager. Opt-in, after a build:
//   node --import tsx packages/node-pty/test/wetty.ts [npm] [pnpm] [yarn]
// wetty runs a command of its own, and not ssh, only for root.
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as delay } from "node:timers/promises"
import { WebSocket } from "ws"
import { root } from "../../../scripts/workspace.js"

const folder = mkdtempSync(join(tmpdir(), "ptyard-wetty-"))
const sh = (cwd: string, line: string) =>
  execFileSync("sh", ["-c", line], { cwd, stdio: ["ignore", "ignore", "inherit"] })
sh(join(root, "packages/node-pty"), `npx -y pnpm@10 pack --pack-destination ${folder}`)
const override = { "node-pty": `file:${join(folder, readdirSync(folder)[0]!)}` }

// No install script is run, so nothing is compiled.
const managers = {
  npm: { field: { overrides: override }, install: "npm install --ignore-scripts --no-audit --no-fund" },
  pnpm: { field: { pnpm: { overrides: override } }, install: "npx -y pnpm@10 install --ignore-scripts" },
  yarn: {
    field: { resolutions: override },
    install: "npx -y yarn@1 install --ignore-scripts --ignore-engines --registry $(npm config get registry)",
  },
}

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

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(managers)) {
    const project = join(folder, name)
    mkdirSync(project)
    const manifest = { private: true, dependencies: { wetty: "3" }, ...managers[name].field }
    writeFileSync(join(project, "package.json"), JSON.stringify(manifest))
    sh(project, managers[name].install)
    const port = await freePort()
    const args = ["--host", "127.0.0.1", "--port", `${port}`, "--base", "/wetty", "--command", "sh"]
    const wetty = spawn("node_modules/.bin/wetty", args, { cwd: project, stdio: "inherit", timeout: 120_000 })
    try {
      let answer: string | undefined
      while (answer === undefined && wetty.exitCode === null && !wetty.killed)
        answer = await answerOn(port).catch(() => delay(200, undefined))
      if (answer === undefined) throw new Error(`With ${name}, wetty gave no answer.`)
      console.log(`With ${name}, wetty's shell answered: ${answer}`)
    } finally {
      wetty.kill()
    }
  }
} finally {
  rmSync(folder, { recursive: true })
}
