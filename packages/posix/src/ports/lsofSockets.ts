import { execFile } from "node:child_process"
import { systemPath } from "../systemPath.js"
import type { ListeningSocket, SocketTable } from "./SocketTable.js"

const loopback = /^(\*|127\..*|\[::1?\]|\[::ffff:127\..*)$/

/** Each line is one field, named by its first letter: `p` a process, then `d` a socket's own number and `n` its address. */
const parse = (text: string): Array<ListeningSocket> =>
  [...text.matchAll(/^d(.*)\nn(.*):(\d+)$/gm)].map(([, id = "", address = "", port]) => ({
    port: Number(port),
    isOnLoopback: loopback.test(address),
    id,
  }))

const lsof = (selection: ReadonlyArray<string>): Promise<Array<ListeningSocket>> =>
  new Promise((resolve, reject) => {
    const args = ["-nPw", "-Fdn", "-a", "-iTCP", "-sTCP:LISTEN", ...selection]
    const options = { cwd: "/", env: { PATH: `${systemPath()}:/usr/sbin` }, timeout: 30_000 }
    execFile("lsof", args, options, (error, stdout, stderr) => {
      // Status 1 with no complaint means that some of what was asked for was not found.
      if (error === null || (error.code === 1 && stderr === "")) resolve(parse(stdout))
      else reject(new Error(`lsof could not list sockets (${stderr.trim().split("\n")[0] || error.message})`))
    })
  })

/** The listening sockets of a system with no /proc, such as macOS. Only root is shown other users'. */
export const lsofSockets: SocketTable = {
  all: () => lsof([]),
  heldBy: async (pids) => (pids.length === 0 ? [] : lsof(["-p", pids.join(",")])),
}
