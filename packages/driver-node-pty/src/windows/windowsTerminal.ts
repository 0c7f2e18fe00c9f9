// ConPTY, through node-pty. Its public interface gives the pid late, drops paused output at exit, and after an exit frees
// neither its worker nor the console host. So this reaches into its agent: all that is assumed of that is in this file.
import type { Socket } from "node:net"
import type { Job, OpenTerminal, Terminal } from "@ptyard/posix"
import type { IPty, spawn } from "node-pty"
import { commandLine } from "./commandLine.js"
import type { JobObjects } from "./jobObjects.js"

interface Agent {
  readonly innerPid: number
  readonly inSocket: Socket
  onError(listener: (error: Error) => void): unknown
  /** Starts the second of silence after which node-pty reports the exit. */
  _$onProcessExit(exitCode: number): void
  /** The thread that reads ConPTY. The program is started by the first listener to `onReady`, which is the agent's. */
  readonly _conoutSocketWorker: { onReady(listener: () => void): unknown; dispose(): void }
}

/** Input that may be on its way to ConPTY before a write has to wait. */
const inputBytes = 65_536

/** Gives what `create` does, and a job for the console host that it starts, which is a child of this process. */
const withConsoleHost = (jobs: JobObjects | undefined, create: () => IPty): [IPty, Job | undefined] => {
  const before = jobs?.consoleHosts() ?? []
  const pty = create()
  const [started, ...others] = jobs?.consoleHosts().filter((pid) => !before.includes(pid)) ?? []
  // With several, another thread has opened a terminal too, and there is no telling which is ours.
  return [pty, started === undefined || others.length > 0 ? undefined : jobs?.enclose(started)]
}

/** Without `jobs`, a kill ends the program alone. */
export const openWindowsTerminal =
  (spawnPty: typeof spawn, jobs: JobObjects | undefined): OpenTerminal =>
  ({ file, args, verbatim, cwd, env, size }, events) => {
    const { program, line } =
      verbatim === undefined
        ? commandLine(file, args, process.env.SystemRoot ?? "C:\\Windows")
        : { program: file, line: verbatim }
    // Given an empty line, node-pty would not quote the program's path.
    const [pty, consoleHost] = withConsoleHost(jobs, () => spawnPty(program, line || [], { cwd, env, ...size }))
    const agent = (pty as IPty & { readonly _agent: Agent })._agent
    let hasExited = false

    const close = (): void => {
      if (!hasExited && agent.innerPid > 0) pty.kill()
      agent.inSocket.destroy()
      agent._conoutSocketWorker.dispose()
      consoleHost?.kill()
      consoleHost?.release()
    }
    const reportLater = agent._$onProcessExit.bind(agent)
    agent._$onProcessExit = (exitCode) => {
      hasExited = true
      pty.resume()
      reportLater(exitCode)
    }
    // A write that the exit cuts off is settled by the exit.
    agent.inSocket.on("error", () => {})
    pty.onData((text) => events.onOutput(Buffer.from(text)))

    const terminal = (pid: number): Terminal => ({
      pid,
      device: undefined,
      write: (bytes) => {
        const taken = bytes.subarray(0, Math.max(0, inputBytes - agent.inSocket.writableLength))
        if (taken.length > 0) agent.inSocket.write(Buffer.from(taken))
        return taken.length
      },
      resize: ({ cols, rows }) => (hasExited ? undefined : pty.resize(cols, rows)),
      setFlowing: (flowing) => (flowing || hasExited ? pty.resume() : pty.pause()),
      isSettled: () => true,
      close,
    })

    return new Promise((resolve, reject) => {
      agent.onError((error) => {
        close()
        reject(error)
      })
      agent._conoutSocketWorker.onReady(() => {
        const pid = agent.innerPid
        if (pid <= 0) return
        // In the same turn as the program's birth, before it can have started another.
        events.onStart(pid, jobs?.enclose(pid))
        // Windows' codes have no sign: a crash is 0xC0000005.
        pty.onExit(({ exitCode }) => events.onExit({ exitCode: exitCode >>> 0, signal: null }))
        resolve(terminal(pid))
      })
    })
  }
