import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as ptyard from "ptyard"
import type * as Core from "ptyard/core"
import { type Failure, fromCall, fromIterable, scopedSignal, toCallback } from "./fromPromises.js"

/** Decides whether a spawn may go ahead. A failure refuses too. */
export type AskPermission = (request: Core.PermissionRequest) => Effect.Effect<boolean, unknown>

type Asking<Options> = Omit<Options, "permission"> & { readonly permission?: AskPermission | undefined }

/** What to run, and in what terminal. What is left out comes from the registry's rules. */
export type SpawnOptions = Asking<Core.SpawnOptions>

/** What to run next. What is left out stays as it was; a new `command` drops the old `args`. */
export type RestartOptions = Asking<Core.RestartOptions>

type Outcome<Call extends Record<"kind" | "gives" | "fails", unknown>> = Call["kind"] extends "stream"
  ? Stream.Stream<Call["gives"], Failure<Call["fails"]>>
  : Effect.Effect<Call["gives"], Failure<Call["fails"]>, Call["kind"] extends "hold" ? Scope.Scope : never>

type Calls = {
  readonly [Name in keyof Omit<ptyard.CallTypes, "restart">]: ptyard.CallTypes[Name] extends {
    readonly args: infer Args extends ReadonlyArray<unknown>
  }
    ? (...args: Args) => Outcome<ptyard.CallTypes[Name]>
    : Outcome<ptyard.CallTypes[Name]>
}

type NotDrawn = Core.ScreenOffError | Core.PictureError

/** A program in a terminal. It has the calls of the Promise API's; one that takes nothing is a property. */
export interface Session extends Calls {
  readonly id: string
  /** Replaces the process, and keeps the id, slot, size and cursor. */
  restart(options?: RestartOptions): Outcome<ptyard.CallTypes["restart"]>
  /** A picture of the screen as an SVG document. */
  readonly svg: Effect.Effect<string, Failure<Core.ScreenOffError>>
  /** A picture of the screen as the bytes of a PNG file. */
  readonly png: Effect.Effect<Uint8Array, Failure<NotDrawn>>
  /** Saves a picture of the screen as a `.png` or an `.svg` file, by the path's extension. */
  screenshot(path: string): Effect.Effect<void, Failure<NotDrawn | Core.InvalidArgumentError>>
}

type Name = keyof ptyard.CallTypes

const memberFor = (promised: ptyard.Session, name: Name): unknown => {
  const { kind, isMethod, withSignal } = ptyard.callShapes[name]
  const member = (...args: ReadonlyArray<unknown>) => {
    const start = <Started>(signal: AbortSignal): Started =>
      (promised[name] as (...args: ReadonlyArray<unknown>) => Started)(...withSignal(args, signal))
    if (kind === "call") return fromCall(start)
    if (kind === "stream") return Stream.unwrap(fromIterable(start))
    return Effect.flatMap(scopedSignal, (signal) => fromCall(() => start<Promise<unknown>>(signal)))
  }
  return isMethod ? member : member()
}

const wrap = (promised: ptyard.Session): Session => ({
  ...(Object.fromEntries(
    Object.keys(ptyard.callShapes).map((name) => [name, memberFor(promised, name as Name)]),
  ) as Calls),
  id: promised.id,
  restart: (options = {}) =>
    Effect.flatMap(toCallback(options.permission), (permission) =>
      fromCall<void, ptyard.CallTypes["restart"]["fails"]>((signal) =>
        promised.restart({ ...options, permission, signal }),
      ),
    ),
  svg: fromCall<string, Core.ScreenOffError>(() => promised.svg()),
  png: fromCall<Uint8Array, NotDrawn>(() => promised.png()),
  screenshot: (path) => fromCall<void, NotDrawn | Core.InvalidArgumentError>(() => promised.screenshot(path)),
})

const wrapped = new WeakMap<ptyard.Session, Session>()
const unwrapped = new WeakMap<Session, ptyard.Session>()

/** One session always gives the same object. */
export const sessionOf = (promised: ptyard.Session): Session => {
  const session = wrapped.get(promised) ?? wrap(promised)
  wrapped.set(promised, session)
  unwrapped.set(session, promised)
  return session
}

type First = Core.WaitResult & { readonly session: Session }

/** Waits on several sessions, and gives the first whose wait ends, with its result. The others keep their output. */
export const waitForFirst = (
  sessions: ReadonlyArray<Session>,
  options?: Core.WaitOptions,
): Effect.Effect<First, Failure<Core.WaitFailure>> =>
  fromCall<First, Core.WaitFailure>(async (signal) => {
    // The Promise API refuses what is not a session.
    const promised = [sessions].flat().map((session) => unwrapped.get(session) as ptyard.Session)
    const [withSignal] = ptyard.callShapes.wait.withSignal([options], signal)
    const first = await ptyard.waitForFirst(promised, withSignal as Core.WaitOptions)
    return { ...first, session: sessionOf(first.session) }
  })
