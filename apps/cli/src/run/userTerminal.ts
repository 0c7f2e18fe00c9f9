import { isatty } from "node:tty"
import { limits, type Session, type Size } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { enterRawMode } from "../rawMode.js"

const outputTerminal = (): NodeJS.WriteStream | undefined =>
  isatty(1) ? process.stdout : isatty(2) ? process.stderr : undefined

/** The size that was asked for, and for the rest that of the user's terminal, or 80×24. */
export const terminalSize = (asked: Partial<Record<keyof Size, number | undefined>>): Size => {
  const terminal = outputTerminal()
  return {
    cols: asked.cols ?? Math.min(limits.size, terminal?.columns || 80),
    rows: asked.rows ?? Math.min(limits.size, terminal?.rows || 24),
  }
}

/** Resizes the session with the user's terminal, for as long as the scope lasts. */
export const followSize = (session: Session, size: () => Size): Effect.Effect<void, never, Scope.Scope> => {
  const resize = (): void => void Effect.runFork(Effect.ignore(session.resize(size())))
  return Effect.acquireRelease(
    Effect.sync(() => outputTerminal()?.on("resize", resize)),
    (terminal) => Effect.sync(() => terminal?.off("resize", resize)),
  ).pipe(Effect.asVoid)
}

/** `enterRawMode`, until the scope closes. */
export const rawMode = (options: { readonly relaying: boolean }): Effect.Effect<void, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.promise(() => enterRawMode(options)),
    (leave) => Effect.ignore(Effect.try(leave)),
  )
