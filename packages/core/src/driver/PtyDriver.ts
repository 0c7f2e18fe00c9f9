import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { DriverError, SpawnError, TerminateError, WriteError } from "../errors.js"
import type { ProcessSettings } from "./ProcessSettings.js"
import type { ExitStatus, Signal } from "./signals.js"

/** What a driver can do. Each missing capability has one defined weaker behaviour. */
export interface Capabilities {
  /** The first size and `resize` reach the terminal. Without it, both are ignored. */
  readonly resize: boolean
  /** `setFlowing(false)` blocks the program. Without it, output keeps coming. */
  readonly pause: boolean
  /** `signal` reaches the program. Without it, `signal` fails as `Unsupported`; `terminate` still works. */
  readonly signal: boolean
  /** Death by a signal is reported as that signal. Without it, as exit code 128 + n. */
  readonly exactSignals: boolean
  /** `reader` and `modes` ask the kernel. Without it, they may always answer "unknown". */
  readonly inspect: boolean
  /** The program gets exactly `SpawnSpec.env`. Without it, the backend chooses the environment. */
  readonly environment: boolean
  /**
   * `SpawnSpec.reach` and `graceMs` are honoured, and survivors are tracked after exit. Without it, the backend
   * chooses both (at least the session), and after exit `hasSurvivors` may be false and `terminate` may do nothing.
   */
  readonly reach: boolean
}

/** A terminal's size, in cells. */
export interface Size {
  readonly cols: number
  readonly rows: number
}

/**
 * What a kill ends. `session`: every process in the terminal's session, background jobs and `nohup` included.
 * `tree`: also those that left it by `setsid` or a double fork.
 */
export type Reach = "session" | "tree"

/** One program to start. The registry has validated every field. */
export interface SpawnSpec {
  /** A path, or a name to look up in `env.PATH`. No shell is involved. */
  readonly command: string
  readonly args: ReadonlyArray<string>
  /** An absolute path. */
  readonly cwd: string
  /** The whole environment. The driver adds only its own `PTYARD_` variables. */
  readonly env: Readonly<Record<string, string>>
  readonly size: Size
  readonly reach: Reach
  /** Time between SIGTERM and SIGKILL. */
  readonly graceMs: number
  /** The registry enforces this. A driver needs it only if its programs outlive the host. */
  readonly timeoutSeconds?: number | undefined
  /** Only for a driver that has `appliesProcessSettings`. */
  readonly process?: ProcessSettings | undefined
  /** The session that the program runs in, for a backend that labels or places its programs. A registry always says. */
  readonly session?: { readonly id: string; readonly owner: string } | undefined
}

/** Whether the foreground program is blocked reading its terminal, at one instant. */
export type Reader =
  | { readonly state: "unknown" }
  /** Proven not to be reading, or the driver knows of input or output that is still on its way. */
  | {
      readonly state: "busy"
      /** Who is stopped, as by SIGSTOP: the terminal's own program, or every process of another foreground job. */
      readonly stopped?: "program" | "job" | undefined
    }
  | {
      readonly state: "reading"
      /** The thread that reads. */
      readonly thread: number
      /** How often that thread has gone to sleep. It grows whenever the thread has run in between. */
      readonly sleeps: number
      /** The read's own timeout, if it has one. */
      readonly timeoutMs?: number | undefined
      /** Without it, the read is taken to mean that the program waits. */
      readonly surroundings?: Surroundings | undefined
    }

/** What else may be going on in a program that reads its terminal. An event loop or a relay reads while it works. */
export interface Surroundings {
  /** The process that reads. */
  readonly process: number
  /** It has one thread, which waits on nothing but the terminal. */
  readonly isAlone: boolean
  /** A thread of the foreground group, or of what that started, is running. */
  readonly isRunning: boolean
  /** A thread of the process that reads is running. */
  readonly isReaderRunning?: boolean | undefined
  /** One of its threads will wake by itself. */
  readonly hasTimer: boolean
  /** It also waits for news from outside, such as from a socket or a watch on files. */
  readonly hearsOthers: boolean
  /** That news includes changes to files. */
  readonly watchesFiles?: boolean | undefined
  /** Absent if it has no descendant that may be at work. A later one has a greater number. */
  readonly newestChild?: number | undefined
}

/** The terminal's line discipline. A password prompt is line mode with echo off. */
export interface TerminalModes {
  readonly echo: boolean
  readonly lineMode: boolean
}

/** The program that has the terminal: the job that a shell is running, or else the shell itself. */
export interface ForegroundProgram {
  /** The first process of the job that is still alive. */
  readonly pid: number
  /** The name that it was started by, without a directory or a login shell's dash, such as `vim`. */
  readonly name: string
  /** It ignores SIGTTOU, as an interactive shell does and a shell that runs a script does not. Absent if unknown. */
  readonly controlsJobs?: boolean | undefined
}

/** A TCP socket that takes connections. */
export interface Listener {
  readonly port: number
  /** Tells it from an earlier or later socket on the same port. */
  readonly id: string
  /**
   * `own`: the program's, or that of something it started. `newer`: a stranger's, known to have opened after the program
   * began, as a container's port does. `older`: any other stranger's.
   */
  readonly owner: "own" | "newer" | "older"
}

/** A running program and its terminal. The terminal's descriptors are freed at exit. */
export interface PtyProcess {
  readonly pid: number | undefined
  /**
   * Completes after the program's last byte, even while output is paused, and promptly even if a grandchild holds
   * the terminal. No output follows it. It fails, and never invents a status, when the backend is lost.
   */
  readonly exit: Effect.Effect<ExitStatus, DriverError>
  /**
   * Waits while the terminal is full. Writes keep the order in which they were started and never interleave.
   * Interrupting one drops its unsent rest. Fails as `Exited` once the program has ended.
   */
  write(bytes: Uint8Array): Effect.Effect<void, WriteError>
  /** Does nothing after exit. */
  resize(size: Size): Effect.Effect<void, DriverError>
  /** Signals the program itself. Does nothing after exit. */
  signal(name: Signal): Effect.Effect<void, DriverError>
  /** Who has the terminal now. Undefined after exit, or when it cannot be told. A driver may leave it out. */
  readonly foreground?: Effect.Effect<ForegroundProgram | undefined> | undefined
  /** The processes of the terminal's other jobs. Undefined when it cannot be told. A driver may leave it out. */
  readonly background?: Effect.Effect<ReadonlyArray<ForegroundProgram> | undefined> | undefined
  /**
   * Signals every process of the foreground job, as Ctrl-C does, and no other. Does nothing after exit. A driver that
   * cannot do it leaves it out, or fails as `Unsupported`.
   */
  readonly signalForeground?: ((name: Signal) => Effect.Effect<void, DriverError>) | undefined
  /**
   * With a port, whoever takes connections to it on loopback. Without, the program's own listeners, on any address. A
   * driver that cannot tell leaves it out, or fails as `Unsupported`.
   */
  readonly listeners?: ((port?: number) => Effect.Effect<ReadonlyArray<Listener>, DriverError>) | undefined
  /** Pauses or resumes output. Idempotent, and safe inside `onOutput`. Bytes already under way still arrive. */
  setFlowing(flowing: boolean): void
  /** Cheap enough to ask every millisecond. */
  readonly reader: Effect.Effect<Reader>
  /**
   * For a driver that knows the instant at which its program starts to wait for input, as a fake does: completes once
   * that is so. A wait for `input` then needs no time to pass.
   */
  readonly untilReading?: Effect.Effect<void> | undefined
  /** Undefined when it cannot be told. May cost a few milliseconds. */
  readonly modes: Effect.Effect<TerminalModes | undefined>
  /**
   * Ends everything within reach, also after exit: SIGTERM, the grace, then SIGKILL. Idempotent, and bounded in
   * time. `exit` completes by the time it succeeds, or just after.
   */
  readonly terminate: Effect.Effect<void, TerminateError>
  /** Whether anything within reach still runs. After exit, that means the program's children. */
  readonly hasSurvivors: Effect.Effect<boolean>
  /** After exit, gives the survivors up: neither the scope nor the host's death ends them any more. */
  readonly disown: Effect.Effect<void>
}

/** A backend that starts programs in pseudo-terminals. Its layer also provides their `Machine`. */
export class PtyDriver extends Context.Tag("ptyard/PtyDriver")<
  PtyDriver,
  {
    readonly name: string
    readonly capabilities: Capabilities
    /** It honours `SpawnSpec.process`. Without it, a spawn that gives those settings is refused. */
    readonly appliesProcessSettings?: boolean | undefined
    /**
     * Starts a program. Closing the scope terminates it and frees everything. `onOutput` may be called before
     * this returns; it may keep the bytes, and must not throw.
     */
    spawn(
      spec: SpawnSpec,
      onOutput: (bytes: Uint8Array) => void,
    ): Effect.Effect<PtyProcess, SpawnError | DriverError, Scope.Scope>
  }
>() {}
