import type { OpenTerminal } from "@ptyard/posix"
import type { spawn } from "node-pty"

/** ConPTY, through node-pty's public interface. Unverified: no test has run on Windows. */
export const openWindowsTerminal =
  (spawnPty: typeof spawn): OpenTerminal =>
  async ({ file, args, cwd, env, size }, events) => {
    const pty = spawnPty(file, [...args], { cwd, env, ...size })
    let hasExited = false
    // The pid is known only once ConPTY has connected, which its first output shows.
    await new Promise<void>((resolve, reject) => {
      let hasStarted = false
      pty.onData((text) => {
        if (!hasStarted) events.onStart(pty.pid)
        hasStarted = true
        events.onOutput(Buffer.from(text))
        resolve()
      })
      pty.onExit(({ exitCode }) => {
        hasExited = true
        if (hasStarted) events.onExit({ exitCode, signal: null })
        else reject(new Error(`ConPTY ended with ${exitCode} before the program started`))
      })
    })
    return {
      pid: pty.pid,
      device: undefined,
      write: (bytes) => {
        pty.write(Buffer.from(bytes))
        return bytes.length
      },
      resize: ({ cols, rows }) => pty.resize(cols, rows),
      setFlowing: (flowing) => (flowing ? pty.resume() : pty.pause()),
      isSettled: () => true,
      close: () => {
        if (!hasExited) pty.kill()
      },
    }
  }
