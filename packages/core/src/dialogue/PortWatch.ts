import * as Effect from "effect/Effect"
import type { Listener, PtyProcess } from "../driver/PtyDriver.js"
import { DriverError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import type { ProgramInput } from "../input/ProgramInput.js"

/** No system tells of a new listener, and a look takes it some milliseconds. So the pause grows between these. */
const pauseMs = { first: 10, longest: 100 }

/**
 * A stranger is a listener that is not the program's own. For each port that was waited for, these are the ones that
 * had it before the program began, or before the last `send`.
 */
const strangers = new WeakMap<PtyProcess, Map<number, ReadonlySet<string>>>()

/** The driver is asked after exit too, for a server that the program left behind. A failure then means none. */
const listenersOf = (program: ProgramInput, port?: number): Effect.Effect<ReadonlyArray<Listener>, DriverError> =>
  Effect.suspend(() => {
    const { driver, latest } = program
    const message = `The ${driver} driver cannot tell which ports are open. Wait for a line that the server prints.`
    return whenThereIsTime(latest?.listeners?.(port) ?? new DriverError({ driver, reason: "Unsupported", message }))
  }).pipe(
    Effect.catchIf(
      () => program.process === undefined,
      () => Effect.succeed([]),
    ),
  )

/** The TCP ports that the program and what it started listen on, in rising order. */
export const portsOf = (program: ProgramInput): Effect.Effect<ReadonlyArray<number>, DriverError> =>
  Effect.map(listenersOf(program), (listeners) => [...new Set(listeners.map(({ port }) => port))].sort((a, b) => a - b))

const idsOf = (listeners: ReadonlyArray<Listener>): ReadonlySet<string> => new Set(listeners.map(({ id }) => id))

/** The strangers that a wait for a port must ignore. `listeners` are those on the port as the wait begins. */
const strangersOn = (
  { latest, lastDelivery }: ProgramInput,
  port: number,
  listeners: ReadonlyArray<Listener>,
  isTyping: boolean,
): ReadonlySet<string> => {
  // Once something has been typed, as at a shell, a stranger that is newer than the program may be older than its job.
  const isUntouched = !isTyping && lastDelivery === undefined
  const now = idsOf(listeners.filter(({ owner }) => owner === "older" || (owner === "newer" && !isUntouched)))
  if (latest === undefined) return now
  const known = strangers.get(latest) ?? new Map<number, ReadonlySet<string>>()
  if (isTyping || !known.has(port)) strangers.set(latest, known.set(port, now))
  return known.get(port) ?? now
}

/** Watches for a port that takes connections on the program's behalf. It never connects, since a server would notice. */
export class PortWatch {
  /** What the last look found, as a wait's result gives it. */
  facts: { readonly port?: number; readonly portTaken?: boolean } = {}
  readonly #look: Effect.Effect<ReadonlyArray<Listener>, DriverError>
  readonly #counts: (listener: Listener) => boolean

  private constructor(
    look: Effect.Effect<ReadonlyArray<Listener>, DriverError>,
    counts: (listener: Listener) => boolean,
  ) {
    this.#look = look
    this.#counts = counts
  }

  /** `isTyping`: something is about to be typed, and the wait is for what comes of that. */
  static open(program: ProgramInput, wanted: number | "any", isTyping: boolean): Effect.Effect<PortWatch, DriverError> {
    const look = listenersOf(program, wanted === "any" ? undefined : wanted)
    return Effect.map(look, (listeners) => {
      const ignored =
        wanted === "any" ? idsOf(isTyping ? listeners : []) : strangersOn(program, wanted, listeners, isTyping)
      const watch = new PortWatch(look, ({ id, owner }) => (wanted !== "any" && owner === "own") || !ignored.has(id))
      if (listeners.length > 0 && !listeners.some(watch.#counts)) watch.#see(listeners)
      return watch
    })
  }

  /** Looks once. A look that fails, as while a link is down, finds nothing. */
  get holds(): Effect.Effect<boolean> {
    return Effect.map(
      Effect.orElseSucceed(this.#look, () => []),
      (listeners) => this.#see(listeners),
    )
  }

  until(isTyped: () => boolean): Effect.Effect<"port"> {
    return Effect.gen(this, function* () {
      for (let ms = pauseMs.first; !(isTyped() && (yield* this.holds)); ms = Math.min(ms * 1.5, pauseMs.longest))
        yield* Effect.sleep(ms)
      return "port" as const
    })
  }

  #see(listeners: ReadonlyArray<Listener>): boolean {
    const ports = listeners.filter(this.#counts).map(({ port }) => port)
    const isTaken = listeners.some(({ owner }) => owner !== "own")
    this.facts = ports.length > 0 ? { port: Math.min(...ports) } : isTaken ? { portTaken: true } : {}
    return ports.length > 0
  }
}
