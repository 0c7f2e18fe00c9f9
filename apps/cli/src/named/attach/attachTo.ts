import { lstatSync } from "node:fs"
import { isatty } from "node:tty"
import { limits, type SessionInfo, type Size, shellStatus, signalNumbers } from "@ptyard/core"
import { agentLinkOf, pointAgentLink, type WebSocket } from "@ptyard/embed/daemon"
import { enterRawMode } from "../../rawMode.js"
import { remark } from "../../remark.js"
import type { Daemon } from "../Daemon.js"
import type { DetachKey } from "./detachKey.js"
import { drawFrom } from "./drawFrom.js"
import { LoopGuard } from "./LoopGuard.js"
import { Passage } from "./Passage.js"

export interface AttachOptions {
  readonly detachKey: DetachKey
  readonly readOnly: boolean
  /** The program has only just started, so its output can go on below the person's, with no screen to draw first. */
  readonly fromStart: boolean
}

/** Lines above the screen that a person can scroll back to, when attaching. */
const scrollback = 1_000

/** The close code for input that the program could not take. */
const inputRefused = 1008

const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const

/** A terminal keeps a stack of titles. */
const title = { save: "\x1b[22;0t", restore: "\x1b[23;0t" }

/** Undefined unless a person's terminal is on both stdin and stdout. */
export const windowSize = (): Size | undefined => {
  if (!isatty(0) || !isatty(1)) return undefined
  const { columns, rows } = process.stdout
  return { cols: Math.min(columns || 80, limits.size), rows: Math.min(rows || 24, limits.size) }
}

type Ending = "detached" | "looped" | "closed" | (typeof stopSignals)[number]

/** Joins the person's terminal to the connection until one of them ends, and then puts the terminal back. */
const relay = async (socket: WebSocket, { detachKey, readOnly }: AttachOptions): Promise<Ending> => {
  const { stdin, stdout } = process
  const passage = new Passage()
  const guard = new LoopGuard((text) => stdout.write(passage.pass(text)))
  const leaveRawMode = await enterRawMode({ relaying: true })
  try {
    stdout.write(title.save)
    return await new Promise<Ending>((end, fail) => {
      for (const signal of stopSignals) process.on(signal, () => end(signal))
      stdin.on("end", () => end("SIGHUP")).on("error", () => end("SIGHUP"))
      stdin.on("data", (keys: Buffer) => {
        const detachAt = keys.toString("latin1").search(detachKey.pattern)
        if (!readOnly) socket.send(detachAt < 0 ? keys : keys.subarray(0, detachAt))
        if (detachAt >= 0) end("detached")
      })
      drawFrom(socket, (text) => guard.pass(text) || end("looped"))
      socket.on("close", (code, why) => (code === inputRefused ? fail(new Error(`Detached: ${why}.`)) : end("closed")))
      socket.resume()
    })
  } finally {
    socket.removeAllListeners("message").close()
    guard.close()
    stdin.removeAllListeners("data").pause()
    // After a full-screen program the cursor is back where it was. Otherwise it may be in the middle of a row.
    const freshRow = passage.isOnAlternateScreen ? "" : `${" ".repeat(stdout.columns)}\r\x1b[J`
    stdout.write(passage.restore() + title.restore + freshRow)
    leaveRawMode()
  }
}

/** Shows a terminal in the person's own, and gives the status to exit with. */
export const attachTo = async (daemon: Daemon, terminal: SessionInfo, options: AttachOptions): Promise<number> => {
  const name = terminal.id
  const { home, project } = daemon.link
  const loop = new Error(
    `This shell is shown in ${name}, which would show its own output for ever. Attach from another.`,
  )
  if (process.env.PTYARD_TERMINAL === `${project}:${name}`) throw loop
  const resize = () => daemon.call(terminal, "resize", { size: windowSize() ?? terminal.size })
  if (!options.readOnly) {
    await resize()
    const link = await agentLinkOf(home, project, name)
    if (lstatSync(link, { throwIfNoEntry: false })) pointAgentLink(link, process.env.SSH_AUTH_SOCK)
    // If this fails the terminal is gone, which the connection is about to say.
    process.stdout.on("resize", () => resize().catch(() => {}))
  }
  // Asked now, since a terminal that is killed is forgotten at once.
  const exit = daemon.call(terminal, "exit")
  exit.catch(() => {})
  const query = `snapshot=terminal&${options.fromStart ? "cursor=0" : `scrollback=${scrollback}`}`
  const socket = await daemon.about([name], () =>
    daemon.link.socket(`/pty/${encodeURIComponent(name)}/connect?${query}`),
  )
  const ending = await relay(socket, options)
  if (ending === "looped") throw loop
  if (ending === "closed") return shellStatus(await exit)
  if (ending !== "detached") return 128 + signalNumbers[ending]
  remark(`Detached from ${name}.`)
  return 0
}
