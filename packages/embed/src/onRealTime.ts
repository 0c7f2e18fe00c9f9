// Effect's own clock and scheduler use the global timers, so under a test's fake ones every wait would hang.
import { clearTimeout, setTimeout, wallTime } from "@ptyard/core/internal"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as DefaultServices from "effect/DefaultServices"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as Runtime from "effect/Runtime"
import * as Scheduler from "effect/Scheduler"

const longestTimerMs = 2 ** 31 - 1

const wallNanos = (): bigint => BigInt(wallTime()) * 1_000_000n

const clock: Clock.Clock = {
  [Clock.ClockTypeId]: Clock.ClockTypeId,
  unsafeCurrentTimeMillis: wallTime,
  currentTimeMillis: Effect.sync(wallTime),
  unsafeCurrentTimeNanos: wallNanos,
  currentTimeNanos: Effect.sync(wallNanos),
  sleep: (duration) =>
    Effect.async((resume) => {
      const ms = Duration.toMillis(duration)
      const timer = ms > longestTimerMs ? undefined : setTimeout(() => resume(Effect.void), ms)
      return Effect.sync(() => clearTimeout(timer))
    }),
}

/** As in Effect's default scheduler, a fiber lets the event loop turn after this many microtasks in a row. */
const maxMicrotasks = 2_048

const runnerOf = Scheduler.SchedulerRunner.cached((depth, drain) => {
  if (depth >= maxMicrotasks) setTimeout(() => drain(0), 0)
  else void Promise.resolve().then(() => drain(depth + 1))
})

const scheduler = Scheduler.make((task, priority, fiber) => runnerOf(fiber).scheduleTask(task, priority))

export const onRealTime: Runtime.Runtime<never> = Runtime.defaultRuntime.pipe(
  Runtime.setFiberRef(DefaultServices.currentServices, Context.add(DefaultServices.liveServices, Clock.Clock, clock)),
  Runtime.setFiberRef(FiberRef.currentScheduler, scheduler),
)
