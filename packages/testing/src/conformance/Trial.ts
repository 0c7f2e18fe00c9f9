import type { Capabilities, DriverError, Machine, PtyDriver, Signal, SpawnError, SpawnSpec } from "@ptyard/core"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { quote } from "./expectations.js"
import { Subject } from "./Subject.js"
import * as step from "./steps/index.js"
import { type Steps, shellArguments } from "./steps/Step.js"
import { Transcript } from "./Transcript.js"

/** What a case may change about a spawn. Its `args` go to the steps. */
export interface StartOptions extends Partial<SpawnSpec> {
  readonly onOutput?: (bytes: Uint8Array) => void
}

type Started = Effect.Effect<Subject, SpawnError | DriverError>

/** One run of one case. It sees the driver's machine only through the driver, which may be far away. */
export class Trial {
  readonly capabilities: Capabilities
  readonly #subjects: Array<Subject> = []
  readonly #waits = new Set<() => string>()
  #polling: string | undefined

  constructor(
    readonly driver: Context.Tag.Service<PtyDriver>,
    readonly machine: Context.Tag.Service<Machine>,
    /** The machine's own `PATH`. */
    readonly path: string,
  ) {
    this.capabilities = driver.capabilities
  }

  /** Whether the driver has started any program at all. */
  get hasStarted(): boolean {
    return this.#subjects.length > 0
  }

  /** What the case has most lately begun to wait for. */
  get awaited(): string | undefined {
    return this.#polling ?? [...this.#waits].at(-1)?.()
  }

  /** Names a wait, for the message that is given if it never ends. */
  awaiting<A, E, R>(what: () => string, effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return Effect.suspend(() => {
      const wait = () => what()
      this.#waits.add(wait)
      return Effect.ensuring(
        effect,
        Effect.sync(() => this.#waits.delete(wait)),
      )
    })
  }

  /** Asks again and again, where the contract gives no event, and gives the first answer that will do. */
  poll<A, E>(what: string, ask: Effect.Effect<A, E>, willDo: (answer: A) => boolean): Effect.Effect<A, E> {
    return Effect.gen(this, function* () {
      for (let delay = 1; ; delay = Math.min(delay * 2, 100)) {
        const answer = yield* this.awaiting(() => `${what}.`, ask)
        this.#polling = willDo(answer) ? undefined : `${what}. The last answer: ${quote(answer)}.`
        if (this.#polling === undefined) return answer
        yield* Effect.sleep(delay)
      }
    })
  }

  spec(steps: Steps, { args = [], onOutput: _, ...overrides }: StartOptions = {}): SpawnSpec {
    return {
      command: "sh",
      args: [...shellArguments(steps), ...args],
      cwd: "/",
      env: { PATH: this.path, TERM: "xterm-256color", LANG: "C.UTF-8" },
      size: { cols: 80, rows: 24 },
      reach: "session",
      graceMs: 200,
      ...overrides,
    }
  }

  /** Starts a program. It is ended with the case, at the latest. */
  start(steps: Steps, options: StartOptions = {}): Started {
    return Effect.gen(this, function* () {
      const scope = yield* Scope.make()
      const output = new Transcript()
      const spawn = this.driver.spawn(this.spec(steps, options), (bytes) => {
        output.add(bytes)
        options.onOutput?.(bytes)
      })
      const process = yield* this.awaiting(() => "a spawn.", Scope.extend(spawn, scope)).pipe(
        Effect.onExit((exit) => (exit._tag === "Failure" ? Scope.close(scope, exit) : Effect.void)),
      )
      const subject = new Subject(this, process, output, scope)
      this.#subjects.push(subject)
      const watch = Effect.andThen(Effect.either(process.exit), () => subject.noteExit())
      yield* Effect.forkIn(Effect.interruptible(watch), scope)
      return subject
    })
  }

  /** Starts a program, and waits until it has done the first steps. Its `payload` is what the others print. */
  prepare(first: Steps, others: Steps, options?: StartOptions): Started {
    return Effect.tap(this.start([...first, step.mark("ready"), ...others], options), (program) =>
      program.fact("ready"),
    )
  }

  /** Runs a program to its exit. */
  run(steps: Steps, options?: StartOptions): Started {
    return Effect.tap(this.start(steps, options), (program) => Effect.zipRight(program.exit, program.close))
  }

  /** Runs a program to its exit, and gives one fact that it reported. */
  ask(name: string, steps: Steps, options?: StartOptions): Effect.Effect<string, SpawnError | DriverError> {
    return Effect.flatMap(this.run(steps, options), (program) => program.fact(name))
  }

  /** Those of the processes that still run. */
  running(...identities: ReadonlyArray<string>): Effect.Effect<Array<string>, SpawnError | DriverError> {
    return Effect.map(this.ask("running", [step.probe(identities)]), (found) => found.split(/\s+/).filter(Boolean))
  }

  /** Signals processes from another session, which needs no capability. */
  send(signal: Signal, ...identities: ReadonlyArray<string>): Effect.Effect<unknown, SpawnError | DriverError> {
    return this.run([step.send(signal, identities)])
  }

  /** Closes every spawn, and ends whatever has reported its identity, since some cases leave survivors on purpose. */
  get finish(): Effect.Effect<void, SpawnError | DriverError> {
    return Effect.gen(this, function* () {
      this.#polling = undefined
      yield* Effect.forEach(this.#subjects, (subject) => subject.close, { concurrency: "unbounded" })
      const identities = this.#subjects.flatMap((subject) => subject.output.identities)
      if (identities.length > 0) yield* this.send("SIGKILL", ...identities)
      for (const subject of this.#subjects) subject.checkSilenceAfterExit()
    })
  }
}
