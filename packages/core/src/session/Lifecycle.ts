import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { Waits } from "../dialogue/Waits.js"
import type { Size } from "../driver/PtyDriver.js"
import type { ExitStatus } from "../driver/signals.js"
import { DriverError, type SpawnError, type TerminateError } from "../errors.js"
import { isFinished, type SessionEvent, type SessionInfo } from "../info/SessionInfo.js"
import { ProgramInput } from "../input/ProgramInput.js"
import type { Launch } from "../launch/prepare.js"
import { SessionOutput } from "../output/SessionOutput.js"
import { Display } from "../screen/Display.js"
import { Screen } from "../screen/Screen.js"
import { encodeLabel, type Label } from "./label.js"
import { abandonRun, openRun, type Run, type Started } from "./Run.js"
import type { SessionServices } from "./SessionServices.js"

/** A label is a convenience for the next host, and a silent link must not hold up this one. */
const relabelTimeoutMs = 2_000

/** A session as it is described before its program starts, or by an earlier host. */
export type Description = Omit<Label, "version">

/** A session's state, and the steps that change it: start, exit, kill and restart. One step runs at a time. */
export class Lifecycle {
  readonly display: Display
  readonly waits: Waits
  #size: Size
  readonly program: ProgramInput
  lost: DriverError | undefined
  /** False until the session has an owner to report to. */
  isSupervised = false
  /** Told of each change, once the session is in the registry. */
  onChange: (type: SessionEvent["type"]) => void = () => {}
  readonly #services: SessionServices
  readonly #scope: Scope.CloseableScope
  readonly #step = Effect.unsafeMakeSemaphore(1).withPermits(1)
  #description: Description
  #run: Run | undefined

  private constructor(
    services: SessionServices,
    description: Description,
    display: Display,
    program: ProgramInput,
    scope: Scope.CloseableScope,
  ) {
    this.#services = services
    this.#description = description
    this.#scope = scope
    this.display = display
    this.#size = description.info.size
    this.waits = new Waits(services, display, program, this)
    this.program = program
  }

  static make(services: SessionServices, description: Description): Effect.Effect<Lifecycle> {
    return Effect.gen(function* () {
      const { rules, clock, buffers } = services
      const { maxOutput } = rules
      const scope = yield* Scope.make()
      const output = new SessionOutput(buffers.make(), maxOutput, clock)
      const { flow, changes } = output
      const store = services.history.open({ maxOutput, hold: (holding) => flow.hold(scope, holding) })
      const history = description.recipe.screen === "live" ? yield* Scope.extend(store, scope) : undefined
      const program = new ProgramInput(clock, services.fork)
      const { size } = description.info
      const reply = (text: string): void => program.reply(text)
      const display = new Display(output, history && new Screen({ size, history, flow, changes, reply }))
      return new Lifecycle(services, description, display, program, scope)
    })
  }

  /** Undefined before the start, and once nothing is left of the program. */
  get run(): Run | undefined {
    return this.#run?.isFreed ? undefined : this.#run
  }

  get owner(): string {
    return this.#description.owner
  }

  get id(): string {
    return this.info.id
  }

  get info(): SessionInfo {
    return this.#description.info
  }

  get description(): Description {
    return this.#description
  }

  get isFinished(): boolean {
    return isFinished(this.info)
  }

  get exit(): Effect.Effect<ExitStatus, DriverError> {
    return Effect.flatMap(
      this.display.output.changes.until(() => this.display.output.ended),
      () => {
        const { exitCode, signal, timedOut } = this.info
        return this.lost ?? Effect.succeed({ exitCode, signal, ...(timedOut && { timedOut }) } as ExitStatus)
      },
    )
  }

  /** Starts a program. Its exit is not noticed until `supervise`. */
  start(
    description: Description,
    { spec }: Launch,
    banner: string | undefined,
  ): Effect.Effect<void, SpawnError | DriverError> {
    const { driver, durability } = this.#services
    const { output } = this.display
    const spawn = Effect.suspend((): Effect.Effect<Started, SpawnError | DriverError, Scope.Scope> => {
      this.display.screen?.startProgram()
      this.waits.startProgram(description.shellNonce)
      output.annotate(banner ?? "")
      const sized = { ...spec, size: this.#size }
      if (durability === undefined)
        return Effect.map(driver.spawn(sized, output.onOutput), (process) => ({ process, durable: undefined }))
      const start = { label: encodeLabel(description), cursor: output.raw.end }
      return Effect.map(durability.spawn(sized, start, output), (process) => ({ process, durable: process }))
    })
    return this.adopt(description, spawn)
  }

  /** Takes on a program, new or left by an earlier host. */
  adopt<E>(description: Description, start: Effect.Effect<Started, E, Scope.Scope>): Effect.Effect<void, E> {
    return Effect.uninterruptibleMask((restore) =>
      Effect.map(openRun(restore(start)), (run) => {
        const { process } = run
        this.#run = run
        this.lost = undefined
        this.#description = { ...description, info: { ...description.info, pid: process.pid ?? null } }
        this.display.output.ended = false
        this.display.output.flow.connect((flowing) => process.setFlowing(flowing))
        this.program.connect(process)
      }),
    )
  }

  /** Watches the current program for its exit and its time limit. */
  supervise(): void {
    const { run } = this
    if (run === undefined) return
    this.isSupervised = true
    const { clock, fork } = this.#services
    const { timeoutSeconds } = this.info
    const exited = Effect.either(run.process.exit)
    const leftMs = this.#description.startedAt + (timeoutSeconds ?? 0) * 1_000 - clock.unsafeCurrentTimeMillis()
    const timeOut = Effect.when(this.#terminate({ timedOut: true }), () => run === this.run && !this.isFinished)
    const timeLimit = Effect.delay(Effect.ignore(this.#step(timeOut)), Math.max(0, leftMs))
    const watch = timeoutSeconds === null ? exited : Effect.race(exited, Effect.andThen(timeLimit, Effect.never))
    const report = Effect.flatMap(watch, (outcome) => this.#step(this.#finish(run, outcome)))
    fork(Effect.asVoid(Effect.forkIn(report, run.scope)))
  }

  /** Changes what `info` says. A durable program's label follows. */
  update(changes: Partial<SessionInfo>): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.#description = { ...this.#description, info: { ...this.info, ...changes } }
      this.onChange("updated")
      const relabel = this.run?.durable?.relabel(encodeLabel(this.#description))
      return relabel ? Effect.ignore(Effect.timeout(Effect.interruptible(relabel), relabelTimeoutMs)) : Effect.void
    })
  }

  resize(size: Size): Effect.Effect<void, DriverError> {
    return Effect.suspend(() => {
      const { cols, rows } = this.#size
      if (this.isFinished || !this.#services.driver.capabilities.resize || (size.cols === cols && size.rows === rows))
        return Effect.void
      // The screen goes first, as the program may redraw before the driver answers.
      this.#size = size
      this.display.output.resize(size)
      return Effect.andThen(this.program.process?.resize(size) ?? Effect.void, this.update({ size }))
    }).pipe(Effect.uninterruptible)
  }

  get kill(): Effect.Effect<void, TerminateError> {
    return this.#step(this.#terminate({}))
  }

  /** Ends the current program without reporting it, and then runs `next`, which starts another. */
  replace<E>(
    admit: Effect.Effect<void, E, Scope.Scope>,
    next: Effect.Effect<void, E>,
  ): Effect.Effect<void, E | TerminateError> {
    return Effect.gen(this, function* () {
      yield* admit
      const old = this.run
      if (old !== undefined) {
        yield* old.process.terminate
        yield* Effect.either(old.process.exit)
        this.program.disconnect()
        this.display.output.flush()
        yield* this.display.caughtUp
      }
      yield* Effect.onError(next, () => {
        if (!this.isFinished) this.#description = { ...this.#description, info: { ...this.info, status: "killing" } }
        return old === undefined ? Effect.void : this.#finish(old)
      })
      if (old !== undefined) yield* abandonRun(old)
      this.supervise()
      yield* this.update({})
    }).pipe(Effect.scoped, Effect.uninterruptible, this.#step)
  }

  /** Kills the program if it runs, and then calls `leave`, with no restart in between. */
  stop(leave: () => void): Effect.Effect<void, TerminateError> {
    return this.#step(Effect.suspend(() => Effect.map(this.isFinished ? Effect.void : this.#terminate({}), leave)))
  }

  /** Frees history. Raw output and the screen stay readable. */
  get dispose(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const message = "The registry has closed, and the program runs on without it. Open a new one to find it again."
      if (!this.isFinished)
        this.#end(Either.left(new DriverError({ driver: this.#services.driver.name, reason: "Disconnected", message })))
      return Scope.close(this.#scope, Exit.void)
    })
  }

  #terminate(marks: Partial<SessionInfo>): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      const { run } = this
      if (run === undefined) return
      if (this.info.status === "running") yield* this.update({ status: "killing", ...marks })
      yield* run.process.terminate
      yield* this.#finish(run)
    }).pipe(Effect.uninterruptible)
  }

  /** Reports a program's exit, once, and only after the screen has its last byte. */
  #finish(run: Run, known?: Either.Either<ExitStatus, DriverError>): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      if (run !== this.run || this.isFinished) return
      const outcome = known ?? (yield* Effect.either(run.process.exit))
      this.display.output.flush()
      yield* this.display.caughtUp
      if (this.isFinished) return
      this.#end(outcome)
      this.onChange("exited")
    }).pipe(Effect.uninterruptible)
  }

  #end(outcome: Either.Either<ExitStatus, DriverError>): void {
    const { info } = this
    const ending = Either.match(outcome, {
      onLeft: (): Partial<SessionInfo> => ({ status: "lost" }),
      onRight: ({ exitCode, signal, timedOut = false }): Partial<SessionInfo> => ({
        status: info.status === "killing" || timedOut ? "killed" : "exited",
        timedOut: info.timedOut || timedOut,
        exitCode,
        signal,
      }),
    })
    this.#description = { ...this.#description, info: { ...info, ...ending } }
    this.lost = Either.isLeft(outcome) ? outcome.left : undefined
    this.program.disconnect(this.lost)
    this.display.output.ended = true
    this.display.output.changes.notify()
  }
}
