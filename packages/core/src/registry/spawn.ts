import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Scope from "effect/Scope"
import { InvalidArgumentError, type SessionNotFoundError, SpawnError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import { checkSize, checkSpawn } from "../launch/checks.js"
import { withLoginOf } from "../launch/environment.js"
import { authorize, type Launch, prepareLaunch } from "../launch/prepare.js"
import { optionsOf } from "../launch/Recipe.js"
import type { RestartOptions, SpawnFailure, SpawnOptions } from "../launch/SpawnOptions.js"
import { tapBytes } from "../output/streams.js"
import { Life } from "../session/Life.js"
import type { Session } from "../session/Session.js"
import { defaultTitle, type LaunchedProgram } from "../session/state.js"
import { messageOf, traced } from "../telemetry.js"
import { defined } from "../validate.js"
import type { OwnedSessions } from "./OwnedSessions.js"
import { RecordKeeper } from "./RecordKeeper.js"
import { onDriver, type Services, withCallersServices } from "./Services.js"

const programOf = (
  { recipe, shellNonce, shellFault }: Launch,
  { clock }: Services,
  restarts: number,
): LaunchedProgram => ({
  recipe,
  shellNonce,
  shellFault,
  startedAt: clock.unsafeCurrentTimeMillis(),
  restarts,
})

const observe = ({ observers }: Services, { pending }: Launch, life: Life) =>
  Effect.forEach(observers, (observer) => Scope.extend(observer.observe(pending), life.scope)).pipe(
    Effect.mapError(
      (cause) => new SpawnError({ reason: "Failed", message: `${messageOf(cause)}. Nothing was started.`, cause }),
    ),
  )

/** Starts a session for an owner. Until its last step, a failure or an interruption undoes all the others. */
export const spawn = (
  given: Services,
  owned: OwnedSessions,
  options: SpawnOptions,
): Effect.Effect<Session, SpawnFailure> => {
  const prepare = Effect.gen(function* () {
    const { name, replaceFinished = false, driver, title, description, tags, banner, tap } = yield* checkSpawn(options)
    const services = yield* onDriver(yield* withCallersServices(given), driver)
    const size = yield* checkSize(options.size ?? services.rules.size, services.rules)
    const recipe = yield* authorize(services, owned.name, options)
    const claim = yield* Effect.catchTag(owned.claim(services, name, replaceFinished), "NameTakenError", (taken) =>
      owned.explain(taken, recipe),
    )
    const launch = yield* prepareLaunch(services, claim, recipe)

    const program = programOf(launch, services, 0)
    const identity = {
      owner: owned.name,
      id: claim.id,
      title,
      description,
      tags: tags && { ...tags },
      size,
      createdAt: program.startedAt,
    }
    const undo = (life: Life) =>
      Effect.when(Effect.andThen(life.run?.abandon ?? Effect.void, life.dispose), () => life.isNew)
    // A durable program is found again whole, so it needs no record.
    const record = services.durability === undefined ? services.records?.create() : undefined
    const make = Life.make({ ...services, history: record?.history ?? services.history }, identity, program)
    const life = yield* whenThereIsTime(Effect.acquireRelease(make, undo))
    const keeper = record && (yield* RecordKeeper.open(life, record))
    const earlyTap = tap ? tapBytes(life.terminal.output) : undefined
    const observers = yield* observe(services, launch, life)
    yield* life.start(program, launch, banner)
    return { services, claim, life, earlyTap, keeper, observers }
  })
  return owned.starts
    .attempt(prepare, ({ services, claim, life, earlyTap, keeper, observers }) => {
      owned.redeem(claim)
      const session = owned.enter(life, (changes) => restart(services, owned, life, changes), { earlyTap, keeper })
      const told = [...observers.map((tell) => tell(session)), keeper?.save ?? Effect.void]
      return Effect.as(Effect.all([Effect.annotateCurrentSpan("session.id", life.id), ...told]), session)
    })
    .pipe(traced("spawn", { "session.owner": owned.name }), whenThereIsTime)
}

/** The options of a restart: the last program's, and over those the caller's. */
const optionsAfter = (
  { recipe, withheld }: LaunchedProgram,
  { callerEnvironment: caller, ...changes }: RestartOptions,
): Either.Either<SpawnOptions, InvalidArgumentError> => {
  const names = (withheld ?? []).filter((name) => !Object.hasOwn(changes.env ?? {}, name))
  const message = `env must give ${names.join(", ")} again, since a record stores no variable's value.`
  if (names.length > 0) return Either.left(new InvalidArgumentError({ field: "env", names, message }))
  const base = recipe.baseEnvironment
  return Either.right({
    ...optionsOf(recipe),
    ...(caller && base && { baseEnvironment: withLoginOf(caller, base) }),
    ...(caller && withheld && { baseEnvironment: caller }),
    ...(changes.command && { args: [] }),
    ...changes,
  })
}

/** Starts another program in a session, on the same driver. */
export const restart = (
  given: Services,
  owned: OwnedSessions,
  life: Life,
  options: RestartOptions,
): ReturnType<Session["restart"]> => {
  const stillHere = Effect.asVoid(owned.find(life))
  const prepare = Effect.gen(function* () {
    const changes = defined(options)
    const {
      identity: before,
      program: { recipe: old },
    } = life
    yield* stillHere
    const services = yield* withCallersServices(given)
    const recipe = yield* authorize(services, life.owner, yield* optionsAfter(life.program, changes))
    const launch = yield* prepareLaunch(services, life, recipe)
    // Whatever can be found wrong is found before the old program is touched.
    yield* services.machine.resolveExecutable(recipe.command, { cwd: recipe.cwd, path: launch.spec.env.PATH })

    // A finished session may have given up its slot, or promised it to a spawn.
    const admit = Effect.andThen(stillHere, () =>
      life.isFinished ? owned.claim(services, life.id, true) : Effect.void,
    )
    const start = Effect.gen(function* () {
      yield* life.start(programOf(launch, services, life.program.restarts + 1), launch, changes.banner)
      const { identity } = life
      const { title = identity.title === defaultTitle(old) ? undefined : identity.title, description, tags } = changes
      // A title that was set while the restart was under way is the newer wish.
      const kept = identity.title === before.title ? { title } : {}
      life.identity = { ...identity, ...defined({ description, tags: tags && { ...tags } }), ...kept }
    })
    yield* life.replace<SpawnFailure | SessionNotFoundError>(admit, start)
  })
  return Effect.acquireUseRelease(
    Effect.sync(() => life.pendingRestarts++),
    () => owned.starts.attempt(prepare, () => Effect.void),
    () => Effect.sync(() => life.pendingRestarts--),
  ).pipe(traced("restart", { "session.id": life.id, "session.owner": life.owner }))
}
