import type { DriverError, ExitStatus, Size, TerminalModes } from "@ptyard/core"
import type { ProcessStat } from "../processes/ProcessTable.js"

/** A program to start. Its directory and its file have been checked, and its environment is complete. */
export interface Launch {
  /** As the caller gave it, which is the program's `argv[0]`. */
  readonly command: string
  /** The file that `command` names. */
  readonly file: string
  readonly args: ReadonlyArray<string>
  readonly cwd: string
  readonly env: Readonly<Record<string, string>>
  readonly size: Size
  /** On Windows, a command line that the caller has quoted, in place of `args`. Only `ptyard/node-pty` gives one. */
  readonly verbatim?: string | undefined
  /** Another user to run as. Only `ptyard/node-pty` gives one. */
  readonly user?: { readonly uid: number; readonly gid: number } | undefined
}

/** A terminal's size in pixels, for programs that draw images. A backend may ignore it. */
export interface Pixels {
  readonly width: number
  readonly height: number
}

/** A set of processes that the system itself keeps, and ends at the host's death: a Job Object on Windows. */
export interface Job {
  /** Those that are alive. */
  pids(): ReadonlyArray<number>
  /** Ends them all, at once. */
  kill(): void
  /** Lets those that are left outlive the host. Nothing is called after it. */
  release(): void
}

/** What a backend tells the driver. */
export interface TerminalEvents {
  /** As soon as the pid is known, and before anything else. With a `job`, a kill ends that and looks no further. */
  onStart(pid: number, job?: Job): void
  onOutput(bytes: Uint8Array): void
  /** Once, after the last output. An error means that the backend lost the program. */
  onExit(status: ExitStatus | DriverError): void
  /** The program and everything that it started. */
  processes(): ReadonlyArray<ProcessStat>
}

/** A backend's terminal, with a program in it as the leader of its session. Nothing is called after `close`. */
export interface Terminal {
  readonly pid: number
  /** The program's side, such as `/dev/pts/3`. It must stay this terminal's until `close`. */
  readonly device: string | undefined
  /** The descriptor of the host's side, for a backend that holds it. Only `ptyard/node-pty` shows it. */
  readonly fd?: number | undefined
  /** Takes what fits without blocking, and gives the number of bytes taken. */
  write(bytes: Uint8Array): number
  resize(size: Size, pixels?: Pixels): void | Promise<void>
  setFlowing(flowing: boolean): void
  /** False if input or output is still on its way. */
  isSettled(): boolean | Promise<boolean>
  /** For a backend that knows them without running `stty`. */
  modes?(): TerminalModes | undefined
  /** The program has just been signalled, or ended. */
  signalled?(): void
  /** Frees every descriptor. Called once: at exit, or when a program that cannot be ended is given up. */
  close(): void
}

/** Starts a program in a new terminal. It throws, or rejects, if nothing was started. */
export type OpenTerminal = (launch: Launch, events: TerminalEvents) => Terminal | Promise<Terminal>
