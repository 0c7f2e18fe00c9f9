import type { Socket } from "node:net"
import { isatty } from "node:tty"
import { type ExitStatus, limits, type Size, shellStatus, signalNumbers } from "@ptyard/core"
import { enterRawMode } from "../../rawMode.js"
import { remark } from "../../remark.js"
import type { Daemon } from "../Daemon.js"
import type { DetachKey } from "./detachKey.js"
import { Passage } from "./Passage.js"

export interface AttachOptions {
  readonly detachKey: DetachKey
  readonly readOnly: boolean
  /** The program has only just started, so its output can go on below the person's, with no screen to draw first. */
  readonly fromStart: boolean
}

const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const

/** A terminal keeps a stack of titles. */
const title = { save: "\x1b[22;0t", restore: "\x1b[23;0t" }

/** Undefined unless a person's terminal is on both stdin and stdout. */
export const windowSize = (): Size | undefined => {
  if (!isatty(0) || !isatty(1)) return undefined
  const { columns, rows } = process.stdout
  return { cols: Math.min(columns || 80, limits.size), rows: Math.min(rows || 24, limits.size) }
}

type Ending = "detached" | "closed" | (typeof stopSignals)[number]

/** Joins the person's terminal to the connection until one of them ends, and then puts the terminal back. */
const relay = async (socket: Socket, { detachKey, readOnly }: AttachOptions): Promise<Ending> => {
  const { stdin, stdout } = process
  const passage = new Passage()
  const leaveRawMode = enterRawMode({ relaying: true })
  try {
    stdout.write(title.save)
    return await new Promise<Ending>((end) => {
      for (const signal of stopSignals) process.on(signal, () => end(signal))
      stdin.on("end", () => end("SIGHUP")).on("error", () => end("SIGHUP"))
      stdin.on("data", (keys: Buffer) => {
        const detachAt = keys.toString("latin1").search(detachKey.pattern)
        if (!readOnly) socket.write(detachAt < 0 ? keys : keys.subarray(0, detachAt))
        if (detachAt >= 0) end("detached")
      })
      socket.setEncoding("utf8").on("data", (text: string) => stdout.write(passage.pass(text)))
      socket
        .on("error", () => {})
        .on("close", () => end("closed"))
        .resume()
    })
  } finally {
    socket.removeAllListeners("data").end()
    stdin.removeAllListeners("data").pause()
    // After a full-screen program the cursor is back where it was. Otherwise it may be in the middle of a row.
    const freshRow = passage.isOnAlternateScreen ? "" : `${" ".repeat(stdout.columns)}\r\x1b[J`
    stdout.write(passage.restore() + title.restore + freshRow)
    leaveRawMode()
  }
}

/** Shows a terminal in the person's own, and gives the status to exit with. */
export const attachTo = async (daemon: Daemon, name: string, options: AttachOptions): Promise<number> => {
  if (process.env.PTYARD_TERMINAL === `${daemon.link.project}:${name}`)
    throw new Error(`This shell runs in ${name}, which would show its own output for ever. Attach from another.`)
  const resize = () => daemon.session(name, "resize", { size: windowSize() })
  if (!options.readOnly) {
    await daemon.about([name], resize())
    // If this fails the terminal is gone, which the connection is about to say.
    process.stdout.on("resize", () => resize().catch(() => {}))
  }
  // Asked now, since a terminal that is killed is forgotten at once.
  const exit = daemon.session<ExitStatus>(name, "exit")
  exit.catch(() => {})
  const query = `name=${encodeURIComponent(name)}${options.fromStart ? "&fromStart=true" : ""}`
  const ending = await relay(await daemon.about([name], daemon.link.upgrade(`/daemon/attach?${query}`)), options)
  if (ending === "closed") return shellStatus(await daemon.about([name], exit))
  if (ending !== "detached") return 128 + signalNumbers[ending]
  remark(`Detached from ${name}.`)
  return 0
}
