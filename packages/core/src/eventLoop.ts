// The host has one event loop, so all sessions of all registries share one slice of each of its turns.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import { setTimeout, stopwatch } from "./realTime.js"

/** Work starts only this early in a turn. With the step that overruns it, a turn stays well within 50 ms. */
const sliceMs = 10

/** Undefined until something asks for time in this turn. */
let sliceEnd: number | undefined

/** Short steps that a caller waits for. They go before long work, such as drawing floods. */
const steps = new Set<() => void>()
const longWork = new Set<() => void>()

/** Whether the event loop should turn before any more work starts. */
export const isSliceUp = (): boolean => {
  if (sliceEnd === undefined) {
    sliceEnd = stopwatch() + sliceMs
    setTimeout(serveWaiting, 0)
  }
  return stopwatch() >= sliceEnd
}

/** The first in a queue is always served, so that neither kind starves. */
const serve = async (queue: Set<() => void>): Promise<void> => {
  for (const task of [...queue]) {
    if (queue.delete(task)) task()
    // A fiber that the task resumed does its work in a microtask, and that time must count.
    await undefined
    if (isSliceUp()) return
  }
}

const serveWaiting = async (): Promise<void> => {
  sliceEnd = undefined
  if (steps.size + longWork.size > 0) isSliceUp()
  await serve(steps)
  await serve(longWork)
}

const enqueue = (queue: Set<() => void>, task: () => void): void => {
  queue.add(task)
  isSliceUp()
}

const turnIn = (queue: Set<() => void>): Effect.Effect<void> =>
  Effect.async((resume) => {
    const task = (): void => resume(Effect.void)
    enqueue(queue, task)
    return Effect.sync(() => queue.delete(task))
  })

/** Runs a piece of long work in a later turn. Such pieces take their turns in order. */
export const inLaterSlice = (task: () => void): void => enqueue(longWork, task)

/** Lets I/O and timers run, which `Effect.yieldNow` does not. It needs no `TestClock` adjustment. */
export const eventLoopTurn: Effect.Effect<void> = turnIn(longWork)

/**
 * The fake driver sets this. Its programs take none of the host's time and need none of their own, and the order of
 * events in a test must not depend on the machine's speed.
 */
export const programsAreSimulated: FiberRef.FiberRef<boolean> = FiberRef.unsafeMake(false)

/** Runs a step that may block for some milliseconds, such as a fork, once the host has time, in the order asked. */
export const whenThereIsTime = <A, E, R>(step: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  FiberRef.getWith(programsAreSimulated, (simulated) =>
    !simulated && (steps.size > 0 || isSliceUp()) ? Effect.zipRight(turnIn(steps), step) : step,
  )

/** Gives a real program some time. */
export const realPause = (pause: Effect.Effect<unknown>): Effect.Effect<void> =>
  FiberRef.getWith(programsAreSimulated, (simulated) => (simulated ? Effect.void : Effect.asVoid(pause)))

/** A timer that fires later than this was held up: the host was stopped, or busy. */
const lateMs = 250

/** Time for what happened meanwhile, such as an exit, to be heard. */
const catchUpMs = 200

/** Sleeps until a time limit. If the host was held up, what happened before the limit gets to come first. */
export const sleepUntilLimit = (ms: number): Effect.Effect<void> =>
  Effect.gen(function* () {
    const dueAt = (yield* Clock.currentTimeMillis) + ms
    yield* Effect.sleep(ms)
    if ((yield* Clock.currentTimeMillis) - dueAt > lateMs) yield* sleepUntilLimit(catchUpMs)
  })
