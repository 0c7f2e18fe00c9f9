import {
  type Capabilities,
  type DriverError,
  Machine,
  PtyDriver,
  type PtyProcess,
  type SpawnError,
  type SpawnSpec,
} from "@ptyard/core"
import { programsAreSimulated } from "@ptyard/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import { Changes } from "../Changes.js"
import { baseName, FakeMachine, type FakeMachineOptions } from "./FakeMachine.js"
import { FakeProcess, type FakeProgram, type Kernel } from "./FakeProcess.js"
import { FakeTerminal } from "./FakeTerminal.js"
import { hostSide } from "./hostSide.js"

/** What a fake driver can run, and how it falls short. Every field is optional. */
export interface FakeDriverOptions extends FakeMachineOptions {
  /** Scripts by command: the whole command, or else its last path segment. */
  readonly programs?: Readonly<Record<string, FakeProgram>>
  /** A command with no script starts, to be driven by hand (`manual`, the default), or is not found (`missing`). */
  readonly unscripted?: "manual" | "missing"
  /** Terminals start raw: no echo, no line editing, no signal keys, and `\n` is not turned into `\r\n`. */
  readonly raw?: boolean
  /** Capabilities to turn off. The fake then has the weaker behaviour of each. */
  readonly capabilities?: Partial<Capabilities>
  /** Runs at the start of each spawn. Sleep for a slow spawn, and fail for a failed one. */
  readonly beforeSpawn?: (spec: SpawnSpec) => Effect.Effect<void, SpawnError | DriverError>
}

const everything: Capabilities = {
  resize: true,
  pause: true,
  signal: true,
  exactSignals: true,
  inspect: true,
  environment: true,
  reach: true,
}

const firstPid = 1_000

/**
 * A driver with no operating system behind it, for tests. Its programs are scripts, or are driven by hand, on a
 * modelled terminal. Its only time is Effect's `Clock`, so it works with `TestClock`. Make one for each test.
 */
export class FakeDriver {
  readonly machine: FakeMachine
  /** Provide it where a real driver's layer would go. */
  readonly layer: Layer.Layer<PtyDriver | Machine>
  /** The option of the same name. It may be replaced at any time. */
  beforeSpawn: FakeDriverOptions["beforeSpawn"]
  readonly #options: FakeDriverOptions
  readonly #capabilities: Capabilities
  readonly #changes = new Changes()
  readonly #spawned: Array<FakeProcess> = []
  readonly #table: Array<FakeProcess> = []
  #taken = 0

  constructor(options: FakeDriverOptions = {}) {
    this.#options = options
    this.#capabilities = { ...everything, ...options.capabilities }
    this.beforeSpawn = options.beforeSpawn
    this.machine = new FakeMachine(
      options,
      (command) => options.unscripted !== "missing" || this.#scriptOf(command) !== undefined,
    )
    const driver = PtyDriver.of({
      name: "fake",
      capabilities: this.#capabilities,
      spawn: (spec, onOutput) => this.#spawn(spec, onOutput),
    })
    const services = Context.make(PtyDriver, driver).pipe(Context.add(Machine, this.machine))
    this.layer = Layer.scopedContext(Effect.as(Effect.locallyScoped(programsAreSimulated, true), services))
  }

  /** Every program that was spawned, running or not, oldest first. */
  get spawned(): ReadonlyArray<FakeProcess> {
    return this.#spawned
  }

  /** The processes that still run, children included. Empty means that nothing has leaked. */
  get live(): ReadonlyArray<FakeProcess> {
    return this.#table.filter((process) => process.running)
  }

  /** The oldest spawned program that this has not given yet. It waits for the spawn if need be. */
  readonly next: Effect.Effect<FakeProcess> = Effect.suspend(() => {
    const process = this.#spawned[this.#taken]
    if (process === undefined)
      return Effect.zipRight(
        this.#changes.until(() => this.#taken < this.#spawned.length),
        this.next,
      )
    this.#taken += 1
    return Effect.succeed(process)
  })

  /** The process with this pid, such as a session's `pid`. It throws if there never was one. */
  process(pid: number | null | undefined): FakeProcess {
    const process = this.#table[(pid ?? 0) - firstPid]
    if (process === undefined) throw new RangeError(`This fake driver started no process with the pid ${pid}.`)
    return process
  }

  #scriptOf(command: string): FakeProgram | undefined {
    const programs = this.#options.programs ?? {}
    const name = [command, baseName(command)].find((candidate) => Object.hasOwn(programs, candidate))
    return name === undefined ? undefined : programs[name]
  }

  #spawn(
    asked: SpawnSpec,
    onOutput: (bytes: Uint8Array) => void,
  ): Effect.Effect<PtyProcess, SpawnError | DriverError, Scope.Scope> {
    return Effect.gen(this, function* () {
      const can = this.#capabilities
      const spec: SpawnSpec = {
        ...asked,
        ...(!can.resize && { size: { cols: 80, rows: 24 } }),
        ...(!can.environment && { env: yield* this.machine.environment }),
        ...(!can.reach && { reach: "session", graceMs: 1_000 }),
      }
      yield* this.beforeSpawn?.(spec) ?? Effect.void
      yield* this.machine.resolveDirectory(spec.cwd)
      yield* this.machine.resolveExecutable(spec.command, { cwd: spec.cwd, path: spec.env.PATH })
      const runtime = yield* Effect.runtime<never>()
      const kernel: Kernel = {
        register: (process) => firstPid + this.#table.push(process) - 1,
        run: (effect) => Runtime.runFork(runtime, Effect.interruptible(effect)),
      }
      return yield* Effect.uninterruptible(
        Effect.suspend(() => {
          const script = this.#scriptOf(spec.command)
          const terminal = new FakeTerminal<FakeProcess>(spec.size, onOutput)
          const program = new FakeProcess(spec, terminal, kernel)
          terminal.sessionGroup.push(program)
          if (script === undefined) program.inputCapacity = Number.POSITIVE_INFINITY
          if (this.#options.raw) program.makeRaw()
          this.#spawned.push(program)
          program.start(script)
          this.#changes.announce()
          return hostSide(program, terminal, can)
        }),
      )
    })
  }
}
