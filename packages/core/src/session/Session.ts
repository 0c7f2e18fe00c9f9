import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { CommandOutput, CommandOutputOptions } from "../dialogue/commands/commandOutput.js"
import type { RunOptions, RunResult } from "../dialogue/commands/run.js"
import type { ExpectError } from "../dialogue/expect.js"
import type { SessionState } from "../dialogue/SessionState.js"
import type { WaitFailure, WaitOptions } from "../dialogue/WaitOptions.js"
import type { WaitResult } from "../dialogue/WaitResult.js"
import type { ForegroundProgram, Size } from "../driver/PtyDriver.js"
import type { ExitStatus, Signal } from "../driver/signals.js"
import type * as Errors from "../errors.js"
import type { SessionInfo } from "../info/SessionInfo.js"
import type { Input, TypeFailure } from "../input/Input.js"
import type { RestartOptions, SpawnFailure } from "../launch/SpawnOptions.js"
import type { Line, Page, PageOptions, Position } from "../lines/Line.js"
import type { Output, ReadOptions, StreamOptions } from "../output/Output.js"
import type { FindOptions, ScreenMatch } from "../screen/find.js"
import type { ScreenView } from "../screen/ScreenView.js"
import type { Snapshot, SnapshotOptions } from "../screen/Snapshot.js"
import type { StyledScreen } from "../screen/StyledScreen.js"
import type { SearchOptions, SearchResult } from "../search/SearchOptions.js"
import type { Command } from "../shell/Command.js"
import type { ShellState } from "../shell/followShell.js"

/** A program in a terminal. The handle stays good for reading raw output after the session is removed. */
export interface Session {
  readonly id: string
  readonly info: Effect.Effect<SessionInfo>
  /** Completes after the program's last byte. A `restart` is not an exit. Fails if the driver lost the program. */
  readonly exit: Effect.Effect<ExitStatus, Errors.DriverError>

  /** Sends bytes, or a string as UTF-8, exactly as given. Waits while the terminal is full. */
  write(data: string | Uint8Array): Effect.Effect<void, Errors.InvalidArgumentError | Errors.WriteError>
  /** Types as a person would, and gives the number of bytes sent, a secret's aside. */
  type(input: Input): Effect.Effect<number, TypeFailure>
  /** Types, then waits from just before the typing. With no condition, it waits for `input`. */
  send(input: Input, wait?: WaitOptions): Effect.Effect<WaitResult, TypeFailure | WaitFailure>
  /** Types Ctrl-D; in line mode after input with no Enter, twice, since the first only hands that over. */
  readonly endInput: Effect.Effect<void, Errors.WriteError>
  /** Waits from where the last wait ended. With no condition, it waits for `exit`. */
  wait(options?: WaitOptions): Effect.Effect<WaitResult, WaitFailure>
  /** A `wait` that fails, showing the screen, unless it ends for the reason asked. A string or `RegExp` is a pattern. */
  expect(options?: WaitOptions | string | RegExp): Effect.Effect<WaitResult, WaitFailure | ExpectError>
  /**
   * Enters one command at a shell's prompt, here or behind ssh, and gives its own output and exit code.
   * Calls take turns. Interrupting one sends Ctrl-C, then kills the job if it must, and keeps the shell.
   */
  run(command: string, options?: RunOptions): Effect.Effect<RunResult, TypeFailure | WaitFailure>
  /** Uses up the output that a `provisional` wait gave, by its result's `receipt`. */
  confirm(receipt: number): Effect.Effect<void, Errors.InvalidArgumentError>
  /** Frees the read position that waits have named with `as`. */
  forget(as: string): Effect.Effect<void, Errors.InvalidArgumentError>
  /** Whether the program wants input at this instant. To act on that, wait for `input`. */
  readonly activity: Effect.Effect<"working" | "waiting" | "stopped" | "unknown">
  /** Whether the program works, asks or has failed, and its ports: now, and then after each change, up to its end. */
  readonly followState: Stream.Stream<SessionState>
  /** Whether the terminal hides what is typed, as at a password prompt. False where that cannot be told. */
  readonly hiddenInput: Effect.Effect<boolean>

  /** The program that has the terminal's foreground. Undefined after exit, and where the driver cannot tell. */
  readonly foreground: Effect.Effect<ForegroundProgram | undefined>
  /** The processes of a shell's background and stopped jobs. Undefined after exit, and where the driver cannot tell. */
  readonly background: Effect.Effect<ReadonlyArray<ForegroundProgram> | undefined>
  /** The TCP ports that the program and what it started listen on. Fails as `Unsupported` where the driver cannot tell. */
  readonly ports: Effect.Effect<ReadonlyArray<number>, Errors.DriverError>
  /** The commands of the shells in this terminal, whoever typed them, oldest first. The last 1,024 are kept. */
  readonly commands: Effect.Effect<ReadonlyArray<Command>>
  /** What one of them printed, for as long as its lines are kept. */
  commandOutput(
    command: number | "last",
    options?: CommandOutputOptions,
  ): Effect.Effect<CommandOutput, Errors.InvalidArgumentError | Errors.ScreenOffError>
  /** How the shell stands now, and then after each change, until exit. It is empty without shell integration. */
  readonly followShell: Stream.Stream<ShellState>

  /** Raw output from a cursor. Reading consumes nothing. */
  read(options?: ReadOptions): Effect.Effect<Output, Errors.InvalidArgumentError>
  /** The cursor at the end of the raw output so far. */
  readonly cursor: Effect.Effect<number>
  /** Raw output from a cursor, then live. It ends at exit, after the last output. */
  stream(options?: StreamOptions): Stream.Stream<Output, Errors.InvalidArgumentError>
  /** The exact bytes, losslessly, until exit: from the first if spawned with `tap`, else from when it is run. */
  readonly bytes: Stream.Stream<Uint8Array>
  /** The session as the lines of an asciicast v2 file, until exit. `Recording` writes them to one. */
  readonly asciicast: Stream.Stream<string>
  /** For a report of a wrong wait: all that was printed, typed and asked of the kernel. It needs `recordWaits`. */
  readonly waitRecording: Effect.Effect<string, Errors.InvalidArgumentError>
  /**
   * For a viewer that is itself a terminal, and answers queries. Until the scope closes, the screen answers none.
   * It gives the cursor from which they are the viewer's.
   */
  readonly leaveQueriesToViewer: Effect.Effect<number, never, Scope.Scope>
  /** Adds the host's own text to the output, in order, even in the middle of an escape sequence. It is not input. */
  annotate(text: string): Effect.Effect<void, Errors.InvalidArgumentError | Errors.DriverError>

  /** What the terminal shows now. */
  readonly screen: Effect.Effect<ScreenView, Errors.ScreenOffError>
  /** What the terminal shows now, with colours and styles. */
  readonly styledScreen: Effect.Effect<StyledScreen, Errors.ScreenOffError>
  /** The styled screen now, and after each change until exit. A slow reader skips to the latest. */
  readonly followScreen: Stream.Stream<StyledScreen, Errors.ScreenOffError>
  /** Each place on the screen that shows a text or a pattern, with its style. */
  findOnScreen(
    options: FindOptions,
  ): Effect.Effect<
    ReadonlyArray<ScreenMatch>,
    Errors.InvalidArgumentError | Errors.PatternError | Errors.ScreenOffError
  >
  /** Escape sequences that redraw the terminal, and the cursor at which to go on. It works with the screen off too. */
  snapshot(options?: SnapshotOptions): Effect.Effect<Snapshot, Errors.InvalidArgumentError>
  /** A page of the output as clean lines. */
  lines(options?: PageOptions): Effect.Effect<Page, Errors.InvalidArgumentError | Errors.ScreenOffError>
  /** Every kept line, then each as it settles, then at exit those on the screen. Lossless. */
  readonly followLines: Stream.Stream<Line, Errors.ScreenOffError>
  /** Finds lines, as `grep -E` would. */
  search(
    options: SearchOptions,
  ): Effect.Effect<SearchResult, Errors.InvalidArgumentError | Errors.PatternError | Errors.ScreenOffError>
  /** Where the next output will be drawn, to start a later wait from. */
  readonly position: Effect.Effect<Position, Errors.ScreenOffError>

  /** Does nothing after exit. */
  resize(size: Size): Effect.Effect<void, Errors.InvalidArgumentError | Errors.DriverError>
  /** Changes the title in `info`. */
  setTitle(title: string): Effect.Effect<void, Errors.InvalidArgumentError>
  /** Adds to the tags in `info`, and replaces those of the same names. */
  addTags(tags: Readonly<Record<string, string>>): Effect.Effect<void, Errors.InvalidArgumentError>
  /** Signals the program. Does nothing after exit. For Ctrl-C to the foreground job, type that key. */
  signal(name: Signal): Effect.Effect<void, Errors.InvalidArgumentError | Errors.DriverError>
  /** Signals the foreground job alone, and spares a shell behind it. Fails as `Unsupported` where the driver cannot. */
  signalForeground(name: Signal): Effect.Effect<void, Errors.InvalidArgumentError | Errors.DriverError>
  /**
   * Replaces the process, and keeps the id, slot, size and cursor. The new program is checked first, so a bad one
   * leaves the old one alone; then the old processes end, with no exit reported; then the new one starts.
   */
  restart(
    options?: RestartOptions,
  ): Effect.Effect<void, SpawnFailure | Errors.SessionNotFoundError | Errors.TerminateError>
  /** Ends everything within reach, also after exit, and returns when it is gone. Idempotent. */
  readonly kill: Effect.Effect<void, Errors.TerminateError>
  /** Forgets the session, and first kills it if it runs. What outlived a natural exit stays with the owner. */
  readonly remove: Effect.Effect<void, Errors.TerminateError>
  /** After exit, lets the program's surviving children outlive the session, its owner and the host. */
  readonly disown: Effect.Effect<void>
}
