import * as Effect from "effect/Effect"
import type { Backend } from "../driver/Drivers.js"
import type { SpawnSpec } from "../driver/PtyDriver.js"
import { type DriverError, PermissionError, SpawnError } from "../errors.js"
import { integrate } from "../shell/integration.js"
import { shellQuote } from "../shell/quote.js"
import { messageOf } from "../telemetry.js"
import { defined, invalid } from "../validate.js"
import { checkSpawnBytes, checkVariables } from "./checks.js"
import type { EnvironmentHook, PendingSession } from "./EnvironmentHook.js"
import { buildEnvironment } from "./environment.js"
import { isInside } from "./isInside.js"
import type { AskPermission, Permission, PermissionRequest } from "./Permission.js"
import type { Rules } from "./presets.js"
import type { Recipe } from "./Recipe.js"
import type { SpawnFailure, SpawnOptions } from "./SpawnOptions.js"

/** What a launch needs of its registry. */
export interface LaunchServices extends Backend {
  readonly rules: Rules
  readonly environmentHook: EnvironmentHook["Type"]
  readonly permission: Permission["Type"]
}

const commandLine = ({ command, args, env }: Recipe): string =>
  [
    ...Object.entries(env).map(
      ([name, value]) => `${/^\w+$/.test(name) ? name : shellQuote(name)}=${shellQuote(value)}`,
    ),
    ...[command, ...args].map(shellQuote),
  ].join(" ")

const outsideProject = (directory: string, project: string, why: string, cause?: unknown): PermissionError =>
  new PermissionError({
    reason: "OutsideProject",
    message: `${directory} is outside the project ${project}${why}. Use a directory inside it.`,
    cause,
  })

const permit = (
  ask: AskPermission,
  request: PermissionRequest,
  refusal: (why: string, cause?: unknown) => PermissionError,
): Effect.Effect<void, PermissionError> =>
  Effect.matchEffect(ask(request), {
    onSuccess: (allowed) => (allowed === true ? Effect.void : Effect.fail(refusal(""))),
    onFailure: (cause) => Effect.fail(refusal(` (${messageOf(cause)})`, cause)),
  })

const shellOf = (machine: Backend["machine"], base: Recipe["baseEnvironment"]): Effect.Effect<string, DriverError> =>
  base?.SHELL
    ? Effect.orElse(machine.resolveExecutable(base.SHELL, { cwd: "/", path: base.PATH }), () => machine.defaultShell)
    : machine.defaultShell

/** The steps of a spawn before it takes a slot: it resolves the options, which have been checked, and asks permission. */
export const authorize = (
  services: LaunchServices,
  owner: string,
  options: SpawnOptions,
): Effect.Effect<Recipe, SpawnFailure> =>
  Effect.gen(function* () {
    const { rules, machine } = services
    const { args = [], env: given = {}, baseEnvironment, timeoutSeconds } = options
    const env = defined(given) as Recipe["env"]
    const unset = Object.keys(given).filter((name) => given[name] === undefined)
    yield* checkSpawnBytes(args, env)
    if (options.process !== undefined && !services.driver.appliesProcessSettings)
      return yield* invalid("process", `cannot be given on the ${services.driver.name} driver. Leave it out`)
    const isGuarded = rules.outsideProject !== "allow"
    const project = isGuarded || options.project ? yield* machine.resolveDirectory(options.project ?? ".") : undefined
    const where = defined({ driver: options.driver })
    const recipe: Recipe = {
      ...where,
      ...defined({ baseEnvironment: baseEnvironment && { ...baseEnvironment }, process: options.process }),
      command: options.command ?? (yield* shellOf(machine, baseEnvironment)),
      args: [...args],
      cwd: yield* machine.resolveDirectory(options.cwd ?? ".", project),
      project,
      env,
      ...defined({ unset: unset.length > 0 ? unset : undefined, term: options.term }),
      timeoutSeconds,
      environment: options.environment ?? rules.environment,
      screen: options.screen ?? rules.screen,
      keepTabs: options.keepTabs ?? rules.keepTabs,
      answerQueries: options.answerQueries,
      colours: options.colours,
      recordWaits: options.recordWaits,
      reach: options.reach ?? rules.reach,
      shellIntegration: options.shellIntegration ?? rules.shellIntegration,
    }

    const { command, cwd } = recipe
    const ask = options.permission ?? services.permission.ask
    if (isGuarded && project !== undefined && !isInside(cwd, project)) {
      if (rules.outsideProject === "refuse") return yield* outsideProject(cwd, project, "")
      yield* permit(ask, { kind: "external_directory", owner, directory: cwd, ...where }, (why, cause) =>
        outsideProject(cwd, project, `, and permission was refused${why}`, cause),
      )
    }
    yield* permit(
      ask,
      { kind: "shell", owner, commandLine: commandLine(recipe), command, args, env, cwd, ...where },
      (why, cause) => {
        const message = `Permission to run ${command} was refused${why}, so nothing was started.`
        return new PermissionError({ reason: "CommandDenied", message, cause })
      },
    )
    return recipe
  })

/** A program that is ready to start, in a terminal of any size. */
export interface Launch {
  readonly recipe: Recipe
  readonly spec: Omit<SpawnSpec, "size">
  readonly pending: PendingSession
  readonly shellNonce: string | undefined
  readonly shellFault: string | undefined
}

/** The steps after it has a slot: it builds the environment, and checks the directory again. */
export const prepareLaunch = (
  { rules, machine, driver, environmentHook }: LaunchServices,
  { owner, id }: { readonly owner: string; readonly id: string },
  recipe: Recipe,
): Effect.Effect<Launch, SpawnError | DriverError> =>
  Effect.gen(function* () {
    const { command, cwd, reach, timeoutSeconds } = recipe
    const pending: PendingSession = { owner, id, cwd, ...defined({ driver: recipe.driver }) }
    const hooked = yield* environmentHook.variables(pending).pipe(
      Effect.flatMap((variables) => checkVariables(variables)),
      Effect.tap((variables) => checkSpawnBytes(recipe.args, { ...recipe.env, ...variables })),
      Effect.mapError((cause) => {
        const message = `The environment hook failed (${messageOf(cause)}), so nothing was started.`
        return new SpawnError({ reason: "EnvironmentHook", message, cause })
      }),
    )
    const plain = {
      command,
      args: recipe.args,
      env: buildEnvironment(recipe, {
        machine: recipe.baseEnvironment ?? (yield* machine.environment),
        hook: hooked,
        platform: machine.platform,
        defaultTerm: rules.term,
      }),
    }
    const integrates = recipe.shellIntegration && recipe.screen === "live" && driver.capabilities.environment
    const integrated = integrates ? yield* integrate(machine, plain) : undefined

    // Permission and the hook may have taken minutes, and a symlink may have been put in the directory's place.
    if ((yield* machine.resolveDirectory(cwd)) !== cwd) {
      const message = `The directory ${cwd} was replaced after it was checked, so nothing was started. Try again.`
      return yield* new SpawnError({ reason: "DirectoryChanged", message })
    }
    const { args, env } = integrated ?? plain
    const ending = { reach, graceMs: rules.graceMs, timeoutSeconds }
    return {
      recipe,
      spec: { command, args, cwd, env, ...ending, ...defined({ process: recipe.process }), session: { id, owner } },
      pending,
      shellNonce: integrated?.nonce,
      shellFault: integrated?.fault,
    }
  })
