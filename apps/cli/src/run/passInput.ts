import type { Session, TypeFailure, WaitFailure } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { hasExited } from "./dialogue.js"

/** A program that never blocks on its terminal is given its end of file after this long all the same. */
const firstEndMs = 1_000

/** The next chunk of stdin, or undefined at its end. Stdin is read no faster than the program takes it. */
const nextChunk: Effect.Effect<Buffer | undefined> = Effect.async((resume) => {
  const { stdin } = process
  if (stdin.readableEnded || stdin.destroyed) return resume(Effect.succeed(undefined))
  const stop = (): void => void stdin.pause().off("data", give).off("end", give).off("close", end)
  const give = (chunk?: Buffer): void => {
    stop()
    resume(Effect.succeed(chunk))
  }
  const end = (): void => give()
  stdin.on("data", give).on("end", give).on("close", end).resume()
  return Effect.sync(stop)
})

/**
 * A pipe stays at its end, but a terminal's end of file is one keystroke, and one typed before a line editor starts
 * turns into a NUL. So it is typed whenever the program reads again, ever more slowly in case it means nothing to it.
 */
const keepAtEnd = (session: Session): Effect.Effect<unknown, TypeFailure | WaitFailure> => {
  const endOnceReading = (timeoutMs: number) =>
    Effect.andThen(session.wait({ until: "input", timeoutMs, maxLength: 1 }), session.endInput)
  const slower = Schedule.union(Schedule.exponential(2), Schedule.spaced(1_000))
  return Effect.andThen(endOnceReading(firstEndMs), Effect.repeat(endOnceReading(Infinity), slower))
}

/** Passes stdin on until the program exits. */
export const passInput = (session: Session): Effect.Effect<void, TypeFailure | WaitFailure> =>
  Effect.gen(function* () {
    // An unreadable stdin is closed after this, which reads as its end.
    process.stdin.on("error", () => {})
    for (let chunk = yield* nextChunk; chunk !== undefined; chunk = yield* nextChunk) yield* session.write(chunk)
    yield* keepAtEnd(session)
  }).pipe(Effect.catchIf(hasExited, () => Effect.void))
