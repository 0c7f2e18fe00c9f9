import type * as Core from "@ptyard/core"
import { waitForFirst as firstToEnd, InvalidArgumentError } from "@ptyard/core"
import { type Call, forEachCall, givenIn, invoke } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import { type Abortable, call, iterate, run, withoutSignal } from "./promises.js"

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

type Settled<Result> =
  Result extends Effect.Effect<infer A, unknown>
    ? Promise<A>
    : Result extends Stream.Stream<infer A, unknown>
      ? AsyncIterable<A>
      : never

/** The calls with no options that can wait for the program. They take a signal after their argument, as streams do. */
type Waiting = "exit" | "write" | "type" | "endInput"

type WithSignal<Args extends ReadonlyArray<unknown>> = {
  [Index in keyof Args]: undefined extends Args[Index] ? (Args[Index] & Abortable) | undefined : Args[Index]
}

type Method<Name, Args extends ReadonlyArray<unknown>, Result> = (
  ...args: Name extends Waiting
    ? [...Args, options?: Abortable]
    : [Args, Result] extends [[], AsyncIterable<unknown>]
      ? [options?: Abortable]
      : WithSignal<Args>
) => Result

type Calls = {
  readonly [Name in keyof Core.Session as Exclude<Name, keyof OwnMembers>]: Core.Session[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? Method<Name, Args, Settled<Result>>
    : Method<Name, [], Settled<Core.Session[Name]>>
}

/** The members whose types do not follow from those of core's `Session`. */
interface OwnMembers {
  readonly id: string
  /** A `wait` that rejects, showing the screen, unless it ends for the reason asked. A string or `RegExp` is a pattern. */
  expect(options?: (Core.WaitOptions & Abortable) | string | RegExp): Promise<Core.WaitResult>
  /** Each place on the screen that shows a text or a pattern, with its style. */
  findOnScreen(options: Core.FindOptions & Abortable): Promise<ReadonlyArray<Core.ScreenMatch>>
  /** Finds lines, as `grep -E` would. */
  search(options: Core.SearchOptions & Abortable): Promise<Core.SearchResult>
  /** Until the signal aborts, the screen answers no query. It gives the cursor from which they are the viewer's. */
  leaveQueriesToViewer(options: { readonly signal: AbortSignal }): Promise<number>
  /** Replaces the process, and keeps the id, slot, size and cursor. */
  restart(options?: RestartOptions): Promise<void>
  /** A picture of the screen as an SVG document. */
  svg(): Promise<string>
  /** A picture of the screen as the bytes of a PNG file. */
  png(): Promise<Uint8Array>
  /** Saves a picture of the screen as a `.png` or an `.svg` file, by the path's extension. */
  screenshot(path: string): Promise<void>
}

/** A program in a terminal. It has the members of the `Session` in `ptyard/core`, with Promises. */
export interface Session extends Calls, OwnMembers {}

/** The screen of this moment, and the code that draws it, which is loaded on first use. */
const toDraw = (session: Core.Session) =>
  Effect.zipWith(
    session.styledScreen,
    Effect.promise(() => import("@ptyard/pictures")),
    (screen, { Picture }) => ({ screen, Picture }),
  )

const promisedCall =
  (call: Call, member: unknown) =>
  (...args: ReadonlyArray<unknown>): Promise<unknown> | AsyncIterable<unknown> => {
    const given = givenIn(call, args)
    const [options, signal] = withoutSignal(given.options as Abortable)
    const outcome = invoke(call, member, { ...given, options })
    if (call.kind === "stream") return iterate(outcome as Stream.Stream<unknown, unknown>, signal)
    const effect = outcome as Effect.Effect<unknown, unknown>
    if (call.kind !== "hold") return run(effect, signal)
    return new Promise((resolve, reject) => {
      run(Effect.scoped(Effect.andThen(Effect.map(effect, resolve), Effect.never)), signal).catch(reject)
    })
  }

const wrap = (session: Core.Session): Session => ({
  ...(forEachCall((call, name) => promisedCall(call, session[name])) as unknown as Session),
  id: session.id,
  restart: (options = {}) => call<Core.RestartOptions, void>(session.restart, withPermission(options)),
  svg: () => run(Effect.map(toDraw(session), ({ Picture, screen }) => Picture.svg(screen))),
  png: () => run(Effect.flatMap(toDraw(session), ({ Picture, screen }) => Picture.png(screen))),
  screenshot: (path) => run(Effect.flatMap(toDraw(session), ({ Picture, screen }) => Picture.save(screen, path))),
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
