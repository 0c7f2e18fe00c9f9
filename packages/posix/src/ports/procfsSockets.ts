import { readlinkSync } from "node:fs"
import { orUndefined } from "../errno.js"
import { listProc, readProc, tryReadProc } from "../processes/procFiles.js"
import { entryOf } from "../processes/procfs.js"
import type { ListeningSocket, SocketTable } from "./SocketTable.js"

const listeningRow = /^ *\d+: (\w+):(\w+) \w+:\w+ 0A(?: +\S+){5} +(\d+)/gm
/** Listening sockets come first, and a busy server has a great many of the others. */
const connectedRow = /^ *\d+: \S+ \S+ 0[^A] /m

/** Every address, 127.x.x.x alone or within IPv6, and ::1. Each four bytes are written backwards. */
const loopback = /^(0+|(0{16}FFFF0000)?(\w{6}7F|0{8})|0{24}01000000)$/

const tableOf = (family: "" | "6"): string => {
  const path = `self/net/tcp${family}`
  // gVisor counts no sockets, and lists them in no order.
  if (!/^sockets: used [1-9]/.test(tryReadProc("self/net/sockstat") ?? "")) return readProc(path)
  // The kernel takes milliseconds over a table, even an empty one, and microseconds over its count.
  return /^TCP6?: inuse 0\b/m.test(readProc(`self/net/sockstat${family}`)) ? "" : readProc(path, connectedRow)
}

const read = (): Array<ListeningSocket> =>
  // A kernel without IPv6 has no table for it.
  [...(tableOf("") + (orUndefined(() => tableOf("6")) ?? "")).matchAll(listeningRow)].map(
    ([, address = "", port = "", inode]) => ({
      port: Number.parseInt(port, 16),
      isOnLoopback: loopback.test(address),
      id: `socket:[${inode}]`,
    }),
  )

const filesOf = (pid: number): Array<string | undefined> => {
  const entry = entryOf(pid)
  const descriptors = orUndefined(() => listProc(`${entry}/fd`)) ?? []
  return descriptors.map((fd) => orUndefined(() => readlinkSync(`/proc/${entry}/fd/${fd}`)))
}

/** Linux's listening sockets, from /proc. */
export const procfsSockets: SocketTable = {
  all: async () => read(),
  heldBy: async (pids) => {
    const held = new Set(pids.flatMap(filesOf).filter((file) => file?.startsWith("socket:")))
    return held.size === 0 ? [] : read().filter(({ id }) => held.has(id))
  },
}
