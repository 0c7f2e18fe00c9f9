import { open } from "node:fs/promises"
import {
  type DriverError,
  Machine,
  PtyDriver,
  type PtyProcess,
  presets,
  SpawnError,
  type SpawnSpec,
} from "@ptyard/core"
import { messageOf } from "@ptyard/posix"
import { entryOf } from "@ptyard/posix/internal"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { directoryIdentity } from "../helper/directoryIdentity.js"
import type { Start } from "../protocol/messages.js"

export interface Launched extends PtyProcess {
  /** After exit: the word for EXIT, if something other than the program decided its end. */
  readonly verdict: Effect.Effect<string | undefined>
}

/** Starts a program as `unit`, and holds it to `spec.timeoutSeconds`. */
export type Launcher = (
  unit: string,
  spec: SpawnSpec,
  onOutput: (bytes: Uint8Array) => void,
) => Effect.Effect<Launched, SpawnError | DriverError, PtyDriver | Machine | Scope.Scope>

/** Starts programs on the driver alone. */
export const launchDirectly: Launcher = (_unit, spec, onOutput) =>
  Effect.gen(function* () {
    const process = yield* (yield* PtyDriver).spawn(spec, onOutput)
    let verdict: string | undefined
    if (spec.timeoutSeconds !== undefined) {
      const expire = Effect.suspend(() => {
        verdict = "timeout"
        return process.terminate
      })
      yield* process.exit.pipe(
        Effect.timeout(spec.timeoutSeconds * 1_000),
        Effect.catchTag("TimeoutException", () => expire),
        Effect.ignore,
        Effect.forkScoped,
      )
    }
    return { ...methodsOf(process), verdict: Effect.sync(() => verdict) }
  })

/** A process as a plain object, to build on. A driver's own may be an instance of a class. */
export const methodsOf = (process: PtyProcess): PtyProcess => ({
  pid: process.pid,
  exit: process.exit,
  write: (bytes) => process.write(bytes),
  resize: (size) => process.resize(size),
  signal: (name) => process.signal(name),
  foreground: process.foreground,
  signalForeground: process.signalForeground?.bind(process),
  listeners: process.listeners?.bind(process),
  setFlowing: (flowing) => process.setFlowing(flowing),
  reader: process.reader,
  modes: process.modes,
  terminate: process.terminate,
  hasSurvivors: process.hasSurvivors,
  disown: process.disown,
})

/** Holds the directory open and names it by its descriptor, so no rename can put another in its place. */
const pinDirectory = (path: string, identity: string): Effect.Effect<string, SpawnError, Scope.Scope> =>
  Effect.gen(function* () {
    const changed = (why: string) =>
      new SpawnError({
        reason: "DirectoryChanged",
        message: `${path} is no longer the directory that was opened: ${why}.`,
      })
    const directory = yield* Effect.acquireRelease(
      Effect.tryPromise({ try: () => open(`${path}/.`), catch: (error) => changed(messageOf(error)) }),
      (handle) => Effect.promise(() => handle.close()),
    )
    if (directoryIdentity(directory.fd) !== identity) return yield* changed("another has taken its name")
    return `/proc/${entryOf(process.pid)}/fd/${directory.fd}`
  })

/** What START asks for, with the defaults filled in. */
export const specOf = (start: Start): Effect.Effect<SpawnSpec, SpawnError | DriverError, Machine | Scope.Scope> =>
  Effect.gen(function* () {
    const { size, reach, graceMs } = presets.default
    return {
      command: start.command,
      args: start.args,
      cwd: start.cwdIdentity === undefined ? start.cwd : yield* pinDirectory(start.cwd, start.cwdIdentity),
      env: start.env ?? { ...(yield* (yield* Machine).environment), TERM: "xterm-256color" },
      size: { cols: start.cols ?? size.cols, rows: start.rows ?? size.rows },
      reach: start.reach ?? reach,
      graceMs: start.graceMs ?? graceMs,
      timeoutSeconds: start.runtimeSeconds || undefined,
    }
  })
