// Timers and clocks that a test's fake timers leave alone. A real program keeps real time, whatever the test pretends.

export interface Timer {
  unref(): Timer
}

interface Timers {
  setTimeout(task: () => void, ms: number): Timer
  clearTimeout(timer: Timer | undefined): void
  setImmediate(task: () => void): Timer
  clearImmediate(timer: Timer | undefined): void
}

const host = globalThis as unknown as Timers & {
  readonly performance: { now(): number }
  readonly process?: {
    readonly versions?: { readonly bun?: string }
    uptime?(): number
    getBuiltinModule?(name: string): Timers
  }
}
const { process, performance } = host

/** Taken at the start, before a test replaces them. jest can fake the globals even earlier, but not the module. */
export const { setTimeout, clearTimeout, setImmediate, clearImmediate }: Timers =
  process?.getBuiltinModule?.("node:timers") ?? host

/** jest, vitest and bun all mark their fake so. */
const areTimersFaked = (): boolean => "clock" in host.setTimeout

/** Unlike `performance.now` and `process.hrtime`, `process.uptime` is not among what jest and vitest fake. */
const readClock = (): number => (process?.uptime === undefined ? performance.now() : process.uptime() * 1_000)

const isBun = process?.versions?.bun !== undefined
const tickMs = 4
let lastReading = readClock()
let ticker: Timer | undefined

/** Bun's fake timers stop every clock in the process, so meanwhile time is counted by a real timer. */
const tick = (): void => {
  ticker = setTimeout(() => {
    ticker = undefined
    if (!areTimersFaked()) return
    lastReading += tickMs
    tick()
  }, tickMs).unref()
}

/** Real milliseconds since some start. What a user can observe as time goes by Effect's `Clock`. */
export const stopwatch = (): number => {
  if (!isBun || !areTimersFaked()) lastReading = readClock()
  else if (ticker === undefined) tick()
  return lastReading
}

const origin = Date.now() - lastReading
const realDateNow = areTimersFaked() ? undefined : Date.now

/** What `Date.now()` gives when nothing is faked. */
export const wallTime = (): number =>
  realDateNow === undefined || areTimersFaked() ? Math.floor(origin + stopwatch()) : realDateNow()
