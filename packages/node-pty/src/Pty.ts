import { constants } from "node:os"
import { Stream } from "node:stream"
import { StringDecoder } from "node:string_decoder"
import type { ExitStatus } from "@ptyard/core"
import type { Launch, OpenTerminal, Pixels } from "@ptyard/posix"
import { programName, RunningProgram } from "@ptyard/posix/internal"
import type { IBasePtyForkOptions, IDisposable, IPty } from "./api.js"
import { windows } from "./launch.js"

/** How long a program gets to act on SIGHUP, and then again on SIGTERM. */
const graceMs = 1_000

/** A `Stream`, since programs older than `onData` use node-pty's `on("data")`, `on("exit")` and `pipe`. */
export class Pty extends Stream implements IPty {
  cols: number
  rows: number
  handleFlowControl: boolean
  readonly #program: RunningProgram
  readonly #launch: Launch
  readonly #options: IBasePtyForkOptions
  readonly #encoding: BufferEncoding | undefined
  #decoder: StringDecoder | undefined
  /** The signals that the host has sent. A program that dies of one did not end by itself. */
  readonly #signalled = new Set<string>()
  /** What was already under way at a pause. */
  readonly #held: Array<string | Buffer> = []
  /** Set from `kill()` on. */
  #hangUp: NodeJS.Timeout | undefined

  constructor(open: OpenTerminal, launch: Launch, options: IBasePtyForkOptions) {
    super()
    this.setMaxListeners(0)
    this.cols = launch.size.cols
    this.rows = launch.size.rows
    this.handleFlowControl = Boolean(options.handleFlowControl)
    this.#launch = launch
    this.#options = options
    this.#encoding = options.encoding === null ? undefined : ((options.encoding || "utf8") as BufferEncoding)
    this.#decoder = this.#encoding && new StringDecoder(this.#encoding)
    this.#program = new RunningProgram("tree", graceMs, {
      onOutput: (bytes) => this.#output(bytes),
      onExit: (status) => this.#exit(status),
    })
    try {
      this.#program.start(open, launch)?.then(
        () => this.#catchUp(),
        (error) => this.#program.finish(error),
      )
    } catch (error) {
      void this.#program.abandon()
      throw error
    }
  }

  get pid(): number {
    return this.#program.pid ?? 0
  }

  get process(): string {
    const command = this.#program.foreground()?.command
    if (command === undefined) return this.#launch.command
    return process.platform === "darwin" ? programName(command) : command
  }

  /** The program's side of the terminal, such as `/dev/pts/3`. */
  get ptsName(): string | undefined {
    return this.#program.terminal?.device
  }

  /** The descriptor of the host's side. It is -1 after exit, when its number may be another file's. */
  get fd(): number {
    return this.#program.terminal?.fd ?? -1
  }

  /** Changes how output is decoded from now on. With null, `onData` gives Buffers. */
  setEncoding(encoding: BufferEncoding | null): void {
    this.#decoder = encoding ? new StringDecoder(encoding) : undefined
  }

  /** A last `write`, as `pipe` makes when its source ends. A terminal has no end of input to pass on. */
  end(data: string | Buffer = ""): void {
    this.write(data)
  }

  readonly onData: IPty["onData"] = (listener) => this.#listen("data", (data: string) => listener(data))

  readonly onExit: IPty["onExit"] = (listener) =>
    this.#listen("exit", (exitCode: number, signal?: number) => listener({ exitCode, signal }))

  write(data: string | Buffer): void {
    if (this.handleFlowControl && data === (this.#options.flowControlPause || "\x13")) this.pause()
    else if (this.handleFlowControl && data === (this.#options.flowControlResume || "\x11")) this.resume()
    // A copy, since the caller may use its buffer again.
    else
      this.#program.input.write(
        typeof data === "string" ? Buffer.from(data, this.#encoding) : Buffer.from(data),
        () => {},
      )
  }

  resize(cols: number, rows: number, pixelSize?: Pixels): void {
    if (!(cols > 0 && rows > 0 && cols < Infinity && rows < Infinity))
      throw new Error("resizing must be done using positive cols and rows")
    void this.#program.terminal?.resize({ cols, rows }, pixelSize)
    this.cols = cols
    this.rows = rows
  }

  clear(): void {}

  pause(): void {
    this.#program.setFlowing(false)
  }

  resume(): void {
    this.#program.setFlowing(true)
    process.nextTick(() => this.#deliver())
  }

  kill(signal?: string): void {
    const program = this.#program
    if (signal) {
      if (windows) throw new Error("Signals not supported on windows.")
      this.#signalled.add(signal)
      program.tree.signal(signal as NodeJS.Signals)
    } else if (this.#hangUp === undefined) {
      // Seen now, while the terminal still shows whose they are.
      program.tree.members()
      if (!windows) program.tree.signal("SIGHUP")
      this.#hangUp = setTimeout(() => this.#endTree(), program.hasExited || windows ? 0 : graceMs)
    }
  }

  /** The same as `kill()`. */
  destroy(): void {
    this.kill()
  }

  #endTree(): void {
    clearTimeout(this.#hangUp)
    // A program that has yet to start is ended by `catchUp`.
    if (this.pid === 0) return
    void this.#program.end().then((unended) => unended && process.emitWarning(unended.message))
  }

  /** On Windows, the program starts after `spawn` has returned. */
  #catchUp(): void {
    if (this.#hangUp === undefined) this.resize(this.cols, this.rows)
    else this.#endTree()
  }

  #listen(event: string, listener: Parameters<Stream["on"]>[1]): IDisposable {
    this.on(event, listener)
    return { dispose: () => void this.off(event, listener) }
  }

  /** A listener's exception is uncaught, as in node-pty, but cannot cut the reading short. */
  #tell(event: string, ...args: Array<unknown>): void {
    try {
      this.emit(event, ...args)
    } catch (error) {
      process.nextTick(() => {
        throw error
      })
    }
  }

  #output(bytes: Uint8Array): void {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    const data = this.#decoder?.write(buffer) ?? buffer
    if (data.length > 0) this.#held.push(data)
    this.#deliver()
  }

  #deliver(): void {
    while (this.#held.length > 0 && (this.#program.isFlowing || this.#program.hasExited))
      this.#tell("data", this.#held.shift())
  }

  #exit(status: ExitStatus | Error): void {
    const rest = this.#decoder?.end()
    if (rest) this.#held.push(rest)
    this.#deliver()
    if (this.#hangUp !== undefined) this.#endTree()
    // What outlives a program that ended by itself was meant to, as ssh-agent or a build daemon is.
    else if (!(status instanceof Error) && !this.#signalled.has(status.signal ?? "")) this.#program.tree.release()
    this.#tell("end")
    this.#tell("close")
    if (status instanceof Error) {
      process.emitWarning(status)
      this.#tell("exit", -1)
    } else if (status.signal !== null) this.#tell("exit", 0, constants.signals[status.signal])
    else this.#tell("exit", status.exitCode, windows ? undefined : 0)
  }
}
