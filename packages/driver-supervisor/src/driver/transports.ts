import { spawn } from "node:child_process"
import { connect, type Socket } from "node:net"
import { setTimeout as delay } from "node:timers/promises"
import type { Streams } from "../protocol/FrameChannel.js"
import { noDaemonAt } from "../socketPath.js"

/** One byte stream to a daemon. */
export interface Transport extends Streams {
  /** Frees everything, and gives what is known of why the stream ended. Never rejects. */
  close(): Promise<string | undefined>
}

/** Where a daemon is. */
export interface Endpoint {
  /** Follows "the supervisor" in messages. */
  readonly place: string
  /** Whether a client could vanish without the daemon's kernel noticing. */
  readonly remote: boolean
  open(): Transport
}

const socketTransport = (path: string): Transport => {
  const socket = connect(path)
  let why: string | undefined
  socket.on("error", (error: NodeJS.ErrnoException) => {
    if (error.syscall === "connect") why = noDaemonAt(path, error)
  })
  const close = async () => {
    socket.destroy()
    return why
  }
  return { input: socket, output: socket, close }
}

export const socketEndpoint = (path: string): Endpoint => ({
  place: `at ${path}`,
  remote: false,
  open: () => socketTransport(path),
})

const stderrChars = 2_000
/** Time for a command to leave by itself, then after SIGTERM, then after SIGKILL. */
const leaveMs = [500, 3_000, 1_000] as const
/** A background child, such as SSH's connection master, may hold stderr open for good. */
const stderrMs = 200

const noStdin = "A supervisor does that when it gets no stdin: `kubectl exec` and `docker exec` need -i, and ssh no -n."

const within = async (ms: number, event: Promise<unknown>): Promise<boolean> => {
  const cancel = new AbortController()
  const happened = await Promise.race([event.then(() => true), delay(ms, false, { signal: cancel.signal })])
  cancel.abort()
  return happened
}

const commandTransport = (program: string, args: ReadonlyArray<string>): Transport => {
  // In a session of its own, the command misses the Ctrl-C meant for the host, which still needs it to clean up.
  const child = spawn(program, args, { detached: true })
  let stderr = ""
  let ending: string | undefined
  const closed = new Promise((resolve) => child.on("close", resolve))
  const exited = new Promise<void>((resolve) => {
    const end = (how: string): void => {
      ending ??= how
      resolve()
    }
    child.on("exit", (code, signal) => end(signal === null ? `exited with code ${code}` : `was ended by ${signal}`))
    child.on("error", ({ message }) => end(`could not be run (${message})`))
  })
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-stderrChars)
  })
  const signalGroup = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid !== undefined && ending === undefined) process.kill(-child.pid, signal)
    } catch {
      // It has just gone.
    }
  }

  const close = async (): Promise<string | undefined> => {
    const endedSilently = child.stdout.readableEnded && (child.stdout as Socket).bytesRead === 0
    child.stdin.destroy()
    child.stdout.destroy()
    const byItself = await within(leaveMs[0], exited)
    signalGroup("SIGTERM")
    await within(leaveMs[1], exited)
    signalGroup("SIGKILL")
    await within(leaveMs[2], exited)
    await within(stderrMs, closed)
    child.stderr.destroy()
    const said = stderr.trim().replace(/\s*[\r\n]+\s*/g, " ")
    if (!byItself) return said === "" ? undefined : `The command said: ${said}`
    if (endedSilently && child.exitCode === 0)
      return `The command ended without an answer. ${noStdin}${said === "" ? "" : ` It said: ${said}`}`
    return said === "" ? `The command ${ending}.` : `The command ${ending}: ${said}`
  }
  return { input: child.stdout, output: child.stdin, close }
}

export const commandEndpoint = (program: string, args: ReadonlyArray<string>): Endpoint => ({
  place: `through \`${[program, ...args].join(" ")}\``,
  remote: true,
  open: () => commandTransport(program, args),
})
