import type * as Core from "@ptyard/core"
import { waitForFirst as firstToEnd, InvalidArgumentError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { type Abortable, call, iterate, run } from "./promises.js"

/** Decides whether a spawn may go ahead. A rejection refuses too. The signal aborts if the spawn is given up. */
export type AskPermission = (request: Core.PermissionRequest, signal: AbortSignal) => boolean | Promise<boolean>

/** Options whose `permission` is a plain function. */
type Promised<Options> = Omit<Options, "permission"> & Abortable & { readonly permission?: AskPermission | undefined }

/** What to run, and in what terminal. What is left out comes from the registry's rules. */
export type SpawnOptions = Promised<Core.SpawnOptions>

/** What to run next. What is left out stays as it was; a new `command` drops the old `args`. */
export type RestartOptions = Promised<Core.RestartOptions>

export const toEffect =
  <Argument, A>(callback: (argument: Argument, signal: AbortSignal) => A | Promise<A>) =>
  (argument: Argument): Effect.Effect<A, unknown> =>
    Effect.tryPromise({ try: async (signal) => callback(argument, signal), catch: (error) => error })

export const withPermission = <Options extends RestartOptions>({ permission, ...options }: Options) => ({
  ...options,
  permission: typeof permission === "function" ? toEffect(permission) : permission,
})

/** A program in a terminal. It has the members of the `Session` in `ptyard/core`, with Promises. */
export interface Session {
  readonly id: string
  info(): Promise<Core.SessionInfo>
  /** Resolves after the program's last byte. */
  exit(options?: Abortable): Promise<Core.ExitStatus>

  /** Sends bytes, or a string as UTF-8, exactly as given. Waits while the terminal is full. */
  write(data: string | Uint8Array, options?: Abortable): Promise<void>
  /** Types as a person would, and gives the number of bytes sent, a secret's aside. */
  type(input: Core.Input, options?: Abortable): Promise<number>
  /** Types, then waits from just before the typing. With no condition, it waits for `input`. */
  send(input: Core.Input, wait?: Core.WaitOptions & Abortable): Promise<Core.WaitResult>
  /** Ends the program's input once, as Ctrl-D does. */
  endInput(options?: Abortable): Promise<void>
  /** Waits from where the last wait ended. With no condition, it waits for `exit`. */
  wait(options?: Core.WaitOptions & Abortable): Promise<Core.WaitResult>
  /** A `wait` that rejects, showing the screen, unless it ends for the reason asked. A string or `RegExp` is a pattern. */
  expect(options?: (Core.WaitOptions & Abortable) | string | RegExp): Promise<Core.WaitResult>
  /**
   * Enters one command at the prompt of a shell that has `shellIntegration`, and gives its own output and exit code.
   * Calls take turns. Aborting one sends Ctrl-C, then kills the job if it must, and keeps the shell.
   */
  run(command: string, options?: Core.RunOptions & Abortable): Promise<Core.RunResult>
  /** Whether the program wants input at this instant. To act on that, wait for `input`. */
  activity(): Promise<"working" | "waiting" | "unknown">
  /** Whether the terminal is in line mode with echo off, as at a password prompt. */
  hiddenInput(): Promise<boolean>
  /** The program that has the terminal's foreground. Undefined after exit, and where the driver cannot tell. */
  foreground(): Promise<Core.ForegroundProgram | undefined>
  /** How the shell stands now, and then after each change, until exit. It is empty without shell integration. */
  followShell(options?: Abortable): AsyncIterable<Core.ShellState>

  /** Raw output from a cursor. Reading consumes nothing. */
  read(options?: Core.ReadOptions): Promise<Core.Output>
  /** The cursor at the end of the raw output so far. */
  cursor(): Promise<number>
  /** Raw output from a cursor, then live, until exit. */
  stream(options?: Core.StreamOptions & Abortable): AsyncIterable<Core.Output>
  /** The exact bytes, until exit: from the first if spawned with `tap`, else from when the loop starts. */
  bytes(options?: Abortable): AsyncIterable<Uint8Array>
  /** The session as the lines of an asciicast v2 file, until exit. */
  asciicast(options?: Abortable): AsyncIterable<string>
  /** Until the signal aborts, the screen answers no query. It gives the cursor from which they are the viewer's. */
  leaveQueriesToViewer(options: { readonly signal: AbortSignal }): Promise<number>
  /** Adds the host's own text to the output, in order. The program does not see it. */
  annotate(text: string): Promise<void>

  /** What the terminal shows now. */
  screen(): Promise<Core.ScreenView>
  /** What the terminal shows now, with colours and styles. */
  styledScreen(): Promise<Core.StyledScreen>
  /** A picture of the screen as an SVG document. */
  svg(): Promise<string>
  /** A picture of the screen as the bytes of a PNG file. */
  png(): Promise<Uint8Array>
  /** Saves a picture of the screen as a `.png` or an `.svg` file, by the path's extension. */
  screenshot(path: string): Promise<void>
  /** Each place on the screen that shows a text or a pattern, with its style. */
  findOnScreen(options: Core.FindOptions & Abortable): Promise<ReadonlyArray<Core.ScreenMatch>>
  /** Escape sequences that redraw the terminal, and the cursor at which to go on. It works with the screen off too. */
  snapshot(options?: Core.SnapshotOptions & Abortable): Promise<Core.Snapshot>
  /** A page of the output as clean lines. */
  lines(options?: Core.PageOptions & Abortable): Promise<Core.Page>
  /** Every kept line, then each as it settles, then at exit those on the screen. */
  followLines(options?: Abortable): AsyncIterable<Core.Line>
  /** Finds lines, as `grep -E` would. */
  search(options: Core.SearchOptions & Abortable): Promise<Core.SearchResult>
  /** Where the next output will be drawn, to start a later wait from. */
  position(): Promise<Core.Position>

  resize(size: Core.Size): Promise<void>
  setTitle(title: string): Promise<void>
  /** Adds to the tags in `info`, and replaces those of the same names. */
  addTags(tags: Readonly<Record<string, string>>): Promise<void>
  /** Signals the program. For Ctrl-C to the foreground job, type that key. */
  signal(name: Core.Signal): Promise<void>
  /** Signals the foreground job alone, and spares a shell behind it. Rejects as `Unsupported` where the driver cannot. */
  signalForeground(name: Core.Signal): Promise<void>
  /** Replaces the process, and keeps the id, slot, size and cursor. */
  restart(options?: RestartOptions): Promise<void>
  /** Ends everything within reach, also after exit, and resolves when it is gone. */
  kill(): Promise<void>
  /** Forgets the session, and first kills it if it runs. */
  remove(): Promise<void>
  /** After exit, lets the program's surviving children outlive the session, its owner and the host. */
  disown(): Promise<void>
}

/** The screen of this moment, and the code that draws it, which is loaded on first use. */
const toDraw = (session: Core.Session) =>
  Effect.zipWith(
    session.styledScreen,
    Effect.promise(() => import("@ptyard/pictures")),
    (screen, { Picture }) => ({ screen, Picture }),
  )

const wrap = (session: Core.Session): Session & Record<keyof Core.Session, unknown> => ({
  id: session.id,
  info: () => run(session.info),
  exit: (options) => run(session.exit, options?.signal),
  write: (data, options) => run(session.write(data), options?.signal),
  type: (input, options) => run(session.type(input), options?.signal),
  send: (input, wait) => call((options: Core.WaitOptions) => session.send(input, options), wait),
  endInput: (options) => run(session.endInput, options?.signal),
  wait: (options) => call<Core.WaitOptions, Core.WaitResult>(session.wait, options),
  expect: (options) =>
    call<Core.WaitOptions, Core.WaitResult>(
      session.expect,
      typeof options === "string" || options instanceof RegExp ? { pattern: options } : options,
    ),
  run: (command, given) => call((options: Core.RunOptions) => session.run(command, options), given),
  activity: () => run(session.activity),
  hiddenInput: () => run(session.hiddenInput),
  foreground: () => run(session.foreground),
  followShell: (options) => iterate(session.followShell, options?.signal),
  leaveQueriesToViewer: ({ signal }) =>
    new Promise((resolve, reject) => {
      const hold = Effect.andThen(Effect.map(session.leaveQueriesToViewer, resolve), Effect.never)
      run(Effect.scoped(hold), signal).catch(reject)
    }),
  read: (options) => run(session.read(options)),
  cursor: () => run(session.cursor),
  stream: ({ signal, ...options } = {}) => iterate(session.stream(options), signal),
  bytes: (options) => iterate(session.bytes, options?.signal),
  asciicast: (options) => iterate(session.asciicast, options?.signal),
  annotate: (text) => run(session.annotate(text)),
  screen: () => run(session.screen),
  styledScreen: () => run(session.styledScreen),
  svg: () => run(Effect.map(toDraw(session), ({ Picture, screen }) => Picture.svg(screen))),
  png: () => run(Effect.flatMap(toDraw(session), ({ Picture, screen }) => Picture.png(screen))),
  screenshot: (path) => run(Effect.flatMap(toDraw(session), ({ Picture, screen }) => Picture.save(screen, path))),
  findOnScreen: (options) => call(session.findOnScreen, options),
  snapshot: (options) => call<Core.SnapshotOptions, Core.Snapshot>(session.snapshot, options),
  lines: (options) => call<Core.PageOptions, Core.Page>(session.lines, options),
  followLines: (options) => iterate(session.followLines, options?.signal),
  search: (options) => call(session.search, options),
  position: () => run(session.position),
  resize: (size) => run(session.resize(size)),
  setTitle: (title) => run(session.setTitle(title)),
  addTags: (tags) => run(session.addTags(tags)),
  signal: (name) => run(session.signal(name)),
  signalForeground: (name) => run(session.signalForeground(name)),
  restart: (options = {}) => call<Core.RestartOptions, void>(session.restart, withPermission(options)),
  kill: () => run(session.kill),
  remove: () => run(session.remove),
  disown: () => run(session.disown),
})

const wrapped = new WeakMap<Core.Session, Session>()
const unwrapped = new WeakMap<Session, Core.Session>()

/** One session always gives the same object. */
export const promisedSession = (session: Core.Session): Session => {
  const known = wrapped.get(session) ?? wrap(session)
  wrapped.set(session, known)
  unwrapped.set(known, session)
  return known
}

/** Waits on several sessions, and gives the first whose wait ends, with its result. The others keep their output. */
export const waitForFirst = async (
  sessions: ReadonlyArray<Session>,
  options?: Core.WaitOptions & Abortable,
): Promise<Core.WaitResult & { readonly session: Session }> => {
  const own = [sessions].flat().map((session) => unwrapped.get(session))
  if (!own.every((session) => session !== undefined))
    throw new InvalidArgumentError({
      field: "sessions",
      message: "sessions must be a list of sessions from spawn or get.",
    })
  const first = await call((wait: Core.WaitOptions) => firstToEnd(own, wait), options)
  return { ...first, session: promisedSession(first.session) }
}
