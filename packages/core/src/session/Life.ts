import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"
import type { Size } from "../driver/PtyDriver.js"
import type { ExitStatus } from "../driver/signals.js"
import { DriverError, type SpawnError, type TerminateError } from "../errors.js"
import { sleepUntilLimit, whenThereIsTime } from "../eventLoop.js"
import type { SessionEvent, SessionInfo } from "../info/SessionInfo.js"
import type { Launch } from "../launch/prepare.js"
import { count, metrics, orLog } from "../telemetry.js"
import { encodeLabel, relabel } from "./label.js"
import { Run, type Spawned } from "./Run.js"
import type { SessionServices } from "./SessionServices.js"
import { SessionTerminal } from "./SessionTerminal.js"
import { type Ended, type Identity, infoOf, type LaunchedProgram, type Outcome, type State } from "./state.js"

const isSameSize = (one: Size, other: Size): boolean => one.cols === other.cols && one.rows === other.rows

const isAlive = ({ is }: State): boolean => is !== "new" && is !== "ended"

/** A session's state, and the steps that change it. Exit, kill and restart take their turns. */
export class Life {
  readonly services: SessionServices
  readonly terminal: SessionTerminal
  /** Lasts until the session is removed. */
  readonly scope: Scope.CloseableScope
  identity: Identity
  program: LaunchedProgram
  /** Restarts that have been asked for and are not over. */
  pendingRestarts = 0
  /** Told of each change, once the session is in the registry. */
  onChange: (type: SessionEvent["type"]) => void = () => {}
  readonly #inTurn = Effect.unsafeMakeSemaphore(1).withPermits(1)
  /** A scope that is still closing would let a second close return at once, before a record is deleted. */
  readonly #closeInTurn = Effect.unsafeMakeSemaphore(1).withPermits(1)
  #state: State = { is: "new" }
  #run: Run | undefined

  private constructor(
    services: SessionServices,
    identity: Identity,
    program: LaunchedProgram,
    terminal: SessionTerminal,
    scope: Scope.CloseableScope,
  ) {
    this.services = services
    this.identity = identity
    this.program = program
    this.terminal = terminal
    this.scope = scope
  }

  static make(services: SessionServices, identity: Identity, program: LaunchedProgram): Effect.Effect<Life> {
    return Effect.gen(function* () {
      const scope = yield* Scope.make()
      const terminal: SessionTerminal = yield* Scope.extend(
        SessionTerminal.make(services, identity.size, program.recipe, () => life),
        scope,
      )
      const life: Life = new Life(services, identity, program, terminal, scope)
      return life
    })
  }

  get owner(): string {
    return this.identity.owner
  }

  get id(): string {
    return this.identity.id
  }

  get info(): SessionInfo {
    return infoOf(this.identity, this.program, this.#state, this.#run?.process.pid)
  }

  get isNew(): boolean {
    return this.#state.is === "new"
  }

  get isFinished(): boolean {
    return this.#state.is === "ended"
  }

  /** Set if the driver lost the program. */
  get lost(): DriverError | undefined {
    return this.#state.is === "ended" ? Option.getOrUndefined(Either.getLeft(this.#state.outcome)) : undefined
  }

  /** Undefined before the start, and once nothing is left of the program. */
  get run(): Run | undefined {
    return this.#run?.isFreed ? undefined : this.#run
  }

  get exit(): Effect.Effect<ExitStatus, DriverError> {
    return Effect.flatMap(
      this.terminal.output.changes.until(() => this.isFinished),
      () => {
        const { exitCode, signal, timedOut } = this.info
        return this.lost ?? Effect.succeed({ exitCode, signal, ...(timedOut && { timedOut }) } as ExitStatus)
      },
    )
  }

  /** Has the driver start a program. Nothing follows from its exit until `supervise`. */
  start(program: LaunchedProgram, { spec }: Launch, banner = ""): Effect.Effect<void, SpawnError | DriverError> {
    const { driver, durability } = this.services
    const { output } = this.terminal
    return this.adopt(program, (size): Effect.Effect<Spawned, SpawnError | DriverError, Scope.Scope> => {
      output.annotate(banner)
      if (durability === undefined)
        return Effect.map(driver.spawn({ ...spec, size }, output.onOutput), (process) => ({ process }))
      const label = encodeLabel(this.owner, infoOf(this.identity, program, { is: "running" }), program)
      const spawn = durability.spawn({ ...spec, size }, { label, cursor: output.raw.end }, output)
      return Effect.map(spawn, (process) => ({ process, durable: process }))
    })
  }

  /** Takes on a program, new or left by an earlier host. */
  adopt<E>(
    program: LaunchedProgram,
    start: (size: Size) => Effect.Effect<Spawned, E, Scope.Scope>,
  ): Effect.Effect<void, E> {
    const adopt = Effect.uninterruptibleMask((restore) => {
      const { size } = this.identity
      this.terminal.expectProgram({ nonce: program.shellNonce, fault: program.shellFault })
      return Effect.map(Run.open(restore(start(size)), size), (run) => {
        this.#run = run
        this.program = program
        if (!this.isNew) this.#become({ is: "running" })
        this.terminal.connect(run.process)
        count(metrics.started, 1)
      })
    })
    return whenThereIsTime(adopt)
  }

  /** Watches the current program for its exit and its time limit. */
  supervise(state: State = { is: "running" }): void {
    const { run } = this
    if (run === undefined) return
    this.#become(state)
    const exited = Effect.either(run.process.exit)
    const limit = this.#timeLimit(run)
    const watch = Effect.flatMap(limit ? Effect.race(exited, limit) : exited, (outcome) => this.#drain(run, outcome))
    this.services.fork(Effect.asVoid(Effect.forkIn(watch, run.scope)))
  }

  /** Changes the identity, and says so. A durable program's label follows. */
  update(changes: Partial<Identity> = {}): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.identity = { ...this.identity, ...changes }
      this.onChange("updated")
      const { sizes } = this.terminal.output
      const durable = this.lost === undefined ? this.run?.durable : undefined
      if (durable === undefined) return Effect.void
      return relabel(durable, this.id, encodeLabel(this.owner, this.info, this.program, sizes.changes))
    })
  }

  /** The size is the session's at once. Its program is told now, or in a restart the next one is. */
  resize(size: Size): Effect.Effect<void, DriverError> {
    return Effect.suspend(() => {
      const isOver = this.isFinished && this.pendingRestarts === 0
      if (isOver || !this.services.driver.capabilities.resize || isSameSize(size, this.identity.size))
        return Effect.void
      // The screen goes first, as the program may redraw before the driver answers.
      this.#setSize(size)
      return Effect.andThen(this.#tellSize(), this.update())
    }).pipe(Effect.uninterruptible)
  }

  get kill(): Effect.Effect<void, TerminateError> {
    return this.#inTurn(this.#kill({ timedOut: false }))
  }

  /** Ends the current program without reporting it, and then runs `next`, which starts another. */
  replace<E>(
    admit: Effect.Effect<void, E, Scope.Scope>,
    next: Effect.Effect<void, E>,
  ): Effect.Effect<void, E | TerminateError> {
    return Effect.gen(this, function* () {
      if (this.#state.is === "draining") this.#finish(this.#state.outcome)
      yield* admit
      const [old, before] = [this.run, this.#state]
      if (!this.isFinished) this.#become({ is: "replacing" })
      yield* Effect.onError(old?.terminate ?? Effect.void, () => Effect.sync(() => this.#become(before)))
      const outcome = old && (yield* Effect.either(old.process.exit))
      this.terminal.disconnect(this.lost)
      yield* Effect.onError(next, () => Effect.sync(() => outcome && this.#finish(outcome)))
      yield* old?.abandon ?? Effect.void
      this.supervise()
      yield* orLog(`Session ${this.id} could not be resized during its restart`)(this.#tellSize())
      yield* this.update()
    }).pipe(Effect.scoped, Effect.uninterruptible, this.#inTurn)
  }

  /** Kills the program if it runs, and then calls `leave`, with no restart in between. */
  stop(leave: () => void): Effect.Effect<void, TerminateError> {
    return this.#inTurn(
      Effect.map(
        Effect.unless(this.#kill({ timedOut: false }), () => this.isFinished),
        leave,
      ),
    )
  }

  /** Frees history. Raw output and the screen stay readable. */
  get dispose(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const message = "The registry has closed, and the program runs on without it. Open a new one to find it again."
      this.#finish(Either.left(new DriverError({ driver: this.services.driver.name, reason: "Disconnected", message })))
      return this.#closeInTurn(Scope.close(this.scope, Exit.void))
    })
  }

  #become(state: State): void {
    count(metrics.running, Number(isAlive(state)) - Number(isAlive(this.#state)))
    this.#state = state
  }

  #setSize(size: Size): void {
    this.identity = { ...this.identity, size }
    this.terminal.output.resize(size)
  }

  /** If the driver fails, the size goes back to the program's, so that asking again tries again. */
  #tellSize(): Effect.Effect<void, DriverError> {
    const [{ run }, { size }] = [this, this.identity]
    if (run === undefined || this.#state.is === "replacing" || this.isFinished || isSameSize(size, run.size))
      return Effect.void
    const before = run.size
    run.size = size
    const undo = (): void => {
      if (this.identity.size !== size) return
      run.size = before
      this.#setSize(before)
    }
    return Effect.onError(run.process.resize(size), () => Effect.sync(undo))
  }

  /** Kills the program once its time is up, if it has a limit. */
  #timeLimit(run: Run): Effect.Effect<never> | undefined {
    const { startedAt, recipe } = this.program
    if (recipe.timeoutSeconds === undefined) return undefined
    const leftMs = startedAt + recipe.timeoutSeconds * 1_000 - this.services.clock.unsafeCurrentTimeMillis()
    const kill = this.#inTurn(Effect.when(this.#kill({ timedOut: true }), () => run === this.run && !this.isFinished))
    const timeOut = orLog(`Session ${this.id} outlived its time limit`)(kill)
    return sleepUntilLimit(leftMs).pipe(Effect.andThen(timeOut), Effect.andThen(Effect.never))
  }

  /** A kill is over when the processes are gone. Whoever reads the screen then waits for it to catch up. */
  #kill({ timedOut }: { readonly timedOut: boolean }): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      const { run } = this
      if (run === undefined) return
      if (this.#state.is === "running") {
        this.#become({ is: "killing", timedOut })
        yield* this.update()
      }
      yield* run.terminate
      if (!this.isFinished) this.#finish(yield* Effect.either(run.process.exit))
    }).pipe(Effect.uninterruptible)
  }

  /** A program that ends by itself is reported once the screen shows its last byte. */
  #drain(run: Run, outcome: Outcome): Effect.Effect<void> {
    const ifCurrent = (step: () => void) => this.#inTurn(Effect.sync(() => run === this.run && step()))
    return Effect.gen(this, function* () {
      yield* ifCurrent(() => {
        if (this.#state.is === "running") this.#become({ is: "draining", outcome })
        this.terminal.output.flush()
      })
      yield* this.terminal.display.caughtUp
      yield* ifCurrent(() => this.#finish(outcome))
    })
  }

  /** Reports a program's end, once. */
  #finish(outcome: Outcome): void {
    const state = this.#state
    if (state.is === "ended") return
    const killed = state.is === "killing" || state.is === "replacing"
    this.endAs({ is: "ended", outcome, killed, timedOut: state.is === "killing" && state.timedOut })
  }

  /** The last step of a program's end, and the only one for a session that is read from a record. */
  endAs(ended: Ended): void {
    this.#become(ended)
    this.terminal.disconnect(this.lost)
    this.terminal.end()
    this.onChange("exited")
  }
}
