// node-pty's interface, under its own names.

/** Stops a listener. */
export interface IDisposable {
  dispose(): void
}

/** Adds a listener. */
export type IEvent<T> = (listener: (event: T) => unknown) => IDisposable

/** The options of `spawn` on every system. */
export interface IBasePtyForkOptions {
  /** The value of `TERM`. Default: the one in `env`, or else `xterm`. */
  name?: string
  /** Default 80. */
  cols?: number
  /** Default 24. */
  rows?: number
  /** Default: the host's. */
  cwd?: string
  /** The whole environment. Default: the host's, less what describes the host's own terminal. */
  env?: { [key: string]: string | undefined }
  /** Of output and of written strings. Default `utf8`. With null, `onData` gives Buffers. */
  encoding?: string | null
  /** Makes a write of exactly `flowControlPause` or `flowControlResume` pause or resume output instead. */
  handleFlowControl?: boolean
  /** Default XOFF, `\x13`. */
  flowControlPause?: string
  /** Default XON, `\x11`. */
  flowControlResume?: string
}

/** The options of `spawn` on Linux and macOS. */
export interface IPtyForkOptions extends IBasePtyForkOptions {
  /** Another user to run as, for a host that is root. */
  uid?: number
  /** Another group to run as, for a host that is root. */
  gid?: number
}

/** The options of `spawn` on Windows. These three are accepted and ignored. */
export interface IWindowsPtyForkOptions extends IBasePtyForkOptions {
  useConpty?: boolean
  useConptyDll?: boolean
  conptyInheritCursor?: boolean
}

/** A program in a terminal. */
export interface IPty {
  /** On Windows, 0 until the program has started. */
  readonly pid: number
  readonly cols: number
  readonly rows: number
  /** The name of the program in the foreground. */
  readonly process: string
  handleFlowControl: boolean
  readonly onData: IEvent<string>
  /** Once, after the last `onData`. After death by a signal, `signal` is its number and `exitCode` is 0. */
  readonly onExit: IEvent<{ exitCode: number; signal?: number }>
  /** Does nothing after exit. */
  resize(columns: number, rows: number, pixelSize?: { width: number; height: number }): void
  /** Does nothing, as in node-pty with its default options. */
  clear(): void
  /** Takes any amount, and feeds it to the program in order. What is left at exit is dropped. */
  write(data: string | Buffer): void
  /**
   * With no signal: SIGHUP, and then the end of everything that the program started. With one: only that signal. It does
   * nothing once the program has ended by itself.
   */
  kill(signal?: string): void
  /** Stops reading, which blocks the program once the terminal is full. What is left at exit still comes. */
  pause(): void
  resume(): void
}
