import { spawn } from "node:child_process"
import { once } from "node:events"
import { onTestFinished } from "vitest"

const program = `
  const net = require("node:net")
  const relay = net.createServer((near) => {
    const far = net.connect(Number(process.argv[1]), "127.0.0.1")
    for (const [from, to] of [[near, far], [far, near]]) from.setNoDelay().on("error", () => to.destroy()).pipe(to)
  })
  relay.listen(0, "127.0.0.1", () => console.log(relay.address().port))
`

/** A proxy in a process of its own. While that is stopped, its connections stay open and say nothing. */
export const startProxy = async (link: string) => {
  const url = new URL(link)
  const proxy = spawn(process.execPath, ["-e", program, url.port], { stdio: ["ignore", "pipe", "inherit"] })
  onTestFinished(() => void proxy.kill("SIGKILL"))
  url.port = String(await once(proxy.stdout, "data")).trim()
  return { link: url.href, stop: () => proxy.kill("SIGSTOP"), resume: () => proxy.kill("SIGCONT") }
}
