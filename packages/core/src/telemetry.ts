// Spans, metrics and logs. None is made for each chunk of output, and none holds text that was typed.
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"

const counter = (name: string, description: string): Metric.Metric.Counter<number> =>
  Metric.counter(`ptyard_${name}`, { description, incremental: true })

export const metrics = {
  running: Metric.gauge("ptyard_sessions_running", { description: "Sessions whose program has not ended" }),
  started: counter("programs_started", "Programs started by a spawn or a restart, or found again"),
  outputBytes: counter("output_bytes", "Bytes that programs printed, counted at each MiB and at exit"),
  inputBytes: counter("input_bytes", "Bytes that programs were sent"),
  droppedOutput: counter("dropped_output", "UTF-16 units of output that a stream missed, or a buffer failed to keep"),
  droppedLines: counter("dropped_lines", "Lines that a history failed to keep"),
}

/** Adds to a metric from code that is not an effect. */
export const count = (metric: Metric.Metric.Counter<number> | Metric.Metric.Gauge<number>, amount: number): void =>
  metric.unsafeModify(amount, [])

export const traced =
  (operation: "spawn" | "restart" | "send" | "wait" | "run" | "kill", attributes: Record<string, unknown>) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.withSpan(effect, `ptyard.${operation}`, { attributes, captureStackTrace: false })

export const messageOf = (cause: unknown): string => String(Object(cause).message ?? cause).replace(/\.$/, "")

/** Logs a fault that no caller can be told of. */
export const logFault = (what: string, cause: unknown): Effect.Effect<void> =>
  Effect.logWarning(`${what}: ${messageOf(cause)}.`)

/** Goes on after a failure, and logs it. */
export const orLog =
  (what: string) =>
  <R>(effect: Effect.Effect<unknown, unknown, R>): Effect.Effect<void, never, R> =>
    Effect.catchAll(Effect.asVoid(effect), (cause) => logFault(what, cause))
