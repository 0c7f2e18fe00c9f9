import type { ChildProcess } from "node:child_process"
import type { Duplex, Readable, Writable } from "node:stream"
import { DriverError, type ExitStatus } from "@ptyard/core"
import { clearTimeout, setTimeout } from "@ptyard/core/internal"
import { guardian, orUndefined } from "@ptyard/posix/internal"
import { driverName } from "./tools.js"

const startMs = 30_000
const complaintLength = 1_000

/** A running `script`. */
export class Relay {
  readonly stdin: Writable
  readonly stdout: Readable
  readonly control: Duplex
  /** Settles once it has exited and all its output is in. */
  readonly closed: Promise<ExitStatus | DriverError>
  private complaint = ""
  private knownCode: number | undefined

  constructor(
    readonly child: ChildProcess,
    readonly pid: number,
  ) {
    const [stdin, stdout, stderr, control] = child.stdio as unknown as [Writable, Readable, Readable, Duplex]
    this.stdin = stdin
    this.stdout = stdout
    this.control = control
    for (const stream of [child, stdin, stdout, stderr, control]) stream.on("error", () => {})
    stderr.on("data", (text) => {
      this.complaint = `${this.complaint}${text}`.slice(0, complaintLength)
    })
    child.once("exit", guardian.killAtDeath(pid))
    this.closed = new Promise((resolve) => child.once("close", (code, signal) => resolve(this.verdict(code, signal))))
  }

  /** The pid of the shell in the terminal, which will be the program's. */
  program(): Promise<number> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`script did not start within ${startMs} ms`)), startMs)
      this.control.once("data", (line) => {
        clearTimeout(timer)
        resolve(Number(String(line)))
      })
      void this.closed.then(() => {
        clearTimeout(timer)
        const code = /pseudo-terminal|child process/.test(this.complaint) ? "EAGAIN" : undefined
        reject(Object.assign(new Error(this.complaint.trim() || "script could not set up a terminal"), { code }))
      })
    })
  }

  /** Sends SIGWINCH, unless it has exited. After `child.kill`, Deno would report that signal in place of the status. */
  nudge(): boolean {
    const isRunning = this.child.exitCode === null && this.child.signalCode === null
    return isRunning && orUndefined(() => process.kill(this.pid, "SIGWINCH")) === true
  }

  /** Ends it, for a program whose exit code was learnt some other way. Output already written still arrives. */
  endWithCode(exitCode: number): void {
    this.knownCode = exitCode
    this.child.kill("SIGKILL")
  }

  kill(): void {
    this.child.kill("SIGKILL")
    for (const stream of this.child.stdio) stream?.destroy()
  }

  /** `script` exits with the program's status. But when it fails, or is told to end, it says so and makes one up. */
  private verdict(code: number | null, signal: string | null): ExitStatus | DriverError {
    if (this.knownCode !== undefined) return { exitCode: this.knownCode, signal: null }
    if (code !== null && this.complaint === "") return { exitCode: code, signal: null }
    const message = `script ended (${this.complaint.trim() || signal}), so the program's status is unknown.`
    return new DriverError({ driver: driverName, reason: "Disconnected", message })
  }
}
