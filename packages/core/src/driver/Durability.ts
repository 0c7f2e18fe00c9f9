import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { DriverError, SpawnError } from "../errors.js"
import type { PtyProcess, SpawnSpec } from "./PtyDriver.js"

/** Receives a durable program's output. */
export interface DurableOutput {
  onOutput(bytes: Uint8Array): void
  /** What follows starts on a character, at this cursor. Any output between the last byte and it is gone. */
  onGap(cursor: number): void
}

/** A program that outlives its host. Closing its scope only detaches; `terminate` still ends it. */
export interface DurableProcess extends PtyProcess {
  /** Replaces the label that `list` gives. */
  relabel(label: string): Effect.Effect<void, DriverError>
  /** Adds text to the kept output, so that every host counts the same cursors. It has come through `onOutput` when this returns. */
  annotate(text: string): Effect.Effect<void, DriverError>
  /** Ends everything within reach, and drops the program's output and its place in `list`. */
  readonly forget: Effect.Effect<void, DriverError>
}

/** A program that an earlier host left behind, running or not. */
export interface DurableRecord {
  readonly key: string
  /** The registry's own description of the session. Opaque to the driver. */
  readonly label: string
  /** Where its output ended when it was listed. */
  readonly cursor: number
}

/** Optional, beside a driver: with it, the registry's sessions outlive the host, and the next host finds them. */
export class Durability extends Context.Tag("ptyard/Durability")<
  Durability,
  {
    /** Like `PtyDriver.spawn`. The first character of output has the cursor `start.cursor`. */
    spawn(
      spec: SpawnSpec,
      start: { readonly label: string; readonly cursor: number },
      output: DurableOutput,
    ): Effect.Effect<DurableProcess, SpawnError | DriverError, Scope.Scope>
    /** The programs kept under this host's name, oldest first. */
    readonly list: Effect.Effect<ReadonlyArray<DurableRecord>, DriverError>
    /** Replays the kept output, after an `onGap` unless it starts at cursor 0, and goes on live. */
    attach(key: string, output: DurableOutput): Effect.Effect<DurableProcess, DriverError, Scope.Scope>
  }
>() {}
