// A service that systemd starts cannot have the driver's terminal as its own, as that already controls a session.
// So the unit starts with a small keeper, and the driver's process joins it just before it becomes the program.
import { execFile, spawn } from "node:child_process"
import { type DriverError, Machine, PtyDriver, SpawnError, type SpawnSpec, TerminateError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { driverError } from "../protocol/failures.js"
import joinUnit from "./joinUnit.sh.generated.js"
import { type Launcher, methodsOf } from "./launch.js"

/** How programs run under systemd, which must be version 250 or later. */
export interface SystemdOptions {
  /** Uses this user's service manager. The system's needs root. */
  readonly user?: boolean | undefined
  /** Each unit's `MemoryMax`, such as `512M`. Swap is then denied it. */
  readonly memoryMax?: string | undefined
  /** Processes and threads that each program may have. */
  readonly tasksMax?: number | undefined
}

/** The first with `ExitType=cgroup`. */
const leastVersion = 250
const answerMs = 25_000

const managerFlag = ({ user }: SystemdOptions): string => (user ? "--user" : "--system")

const systemctl = (options: SystemdOptions, ...args: ReadonlyArray<string>): Effect.Effect<string, DriverError> =>
  Effect.async((resume) => {
    execFile("systemctl", [managerFlag(options), ...args], { timeout: answerMs }, (error, stdout, stderr) => {
      const why = (stderr.trim() || error?.message)?.replaceAll("\n", " ")
      resume(error ? driverError("Unavailable", `systemd does not answer: ${why}`) : Effect.succeed(stdout.trim()))
    })
  })

const properties = ({ memoryMax, tasksMax }: SystemdOptions, spec: SpawnSpec): ReadonlyArray<string> => [
  "Delegate=yes",
  "ExitType=cgroup",
  "OOMPolicy=kill",
  `TimeoutStopSec=${Math.max(Math.ceil(spec.graceMs), 1)}ms`,
  ...(spec.timeoutSeconds === undefined ? [] : [`RuntimeMaxSec=${Math.ceil(spec.timeoutSeconds * 1_000)}ms`]),
  ...(memoryMax === undefined ? [] : [`MemoryMax=${memoryMax}`, "MemorySwapMax=0"]),
  ...(tasksMax === undefined ? [] : [`TasksMax=${tasksMax + 1}`]),
]

interface Unit {
  /** Waits until the cgroup is empty. */
  readonly stop: Effect.Effect<void, TerminateError>
  /** Lets the unit last as long as its processes do. */
  readonly abandon: Effect.Effect<void>
}

/** The keeper reads from the daemon, and stops the unit at end of file. So the daemon's death, too, ends the unit. */
const startUnit = (
  options: SystemdOptions,
  name: string,
  spec: SpawnSpec,
): Effect.Effect<Unit, SpawnError, Scope.Scope> =>
  Effect.gen(function* () {
    const flag = managerFlag(options)
    const keeper = `echo; read -r _ || exec systemctl ${flag} --no-ask-password --no-block stop ${name}`
    const settings = properties(options, spec).map((property) => `--property=${property}`)
    const fixed = [flag, "--no-ask-password", "--quiet", "--pipe", "--wait", "--description=ptyard terminal"]
    const run = spawn("systemd-run", [...fixed, `--unit=${name}`, ...settings, "/bin/sh", "-c", keeper], {
      detached: true,
    })
    const over = new Promise<void>((resolve) => run.on("exit", () => resolve()).on("error", () => resolve()))
    let complaint = ""
    run.stderr.on("data", (chunk) => (complaint += chunk))
    run.on("error", ({ message }) => (complaint += message))
    run.stdin.on("error", () => {})

    const stop = Effect.async<void, TerminateError>((resume) => {
      run.stdin.end()
      const message = `${name} has not stopped. See: systemctl ${flag} status ${name}`
      const timer = setTimeout(() => resume(new TerminateError({ survivors: [], message })), spec.graceMs + answerMs)
      over.then(() => {
        clearTimeout(timer)
        resume(Effect.void)
      })
    })
    // Only the waiting `systemd-run` is killed. The keeper has its line by then, and leaves without stopping the unit.
    const abandon = Effect.async<void>((resume) => {
      run.stdin.end("\n", () => {
        run.kill()
        resume(Effect.void)
      })
    })
    yield* Effect.addFinalizer(() =>
      Effect.zipRight(Effect.ignore(stop), Effect.ignore(systemctl(options, "reset-failed", name))),
    )
    yield* Effect.async<void, SpawnError>((resume) => {
      run.stdout.once("data", () => resume(Effect.void))
      run.on("close", () =>
        resume(new SpawnError({ reason: "Failed", message: `systemd refused the unit: ${complaint.trim()}` })),
      )
    })
    return { stop, abandon }
  })

/** Starts each program inside a transient service, whose cgroup holds everything that the program starts. */
export const systemdLauncher = (options: SystemdOptions): Effect.Effect<Launcher, DriverError, Machine> =>
  Effect.gen(function* () {
    const machine = yield* Machine
    const unusable = (why: string) => driverError("Unavailable", `Cannot run programs as systemd units: ${why}`)
    if (!options.user && process.getuid?.() !== 0) return yield* unusable("system units need root. Add --user.")
    const version = yield* Effect.mapError(systemctl(options, "show", "--value", "--property=Version"), (error) =>
      unusable(error.message),
    )
    if (!(Number.parseInt(version.replace(/^v/, ""), 10) >= leastVersion))
      return yield* unusable(`systemd is version ${version}, and ${leastVersion} or later is needed.`)
    const busctl = yield* machine
      .resolveExecutable("busctl", { cwd: "/", path: process.env.PATH })
      .pipe(Effect.mapError((error) => unusable(error.message)))

    const bus = [process.env.XDG_RUNTIME_DIR ?? "", process.env.DBUS_SESSION_BUS_ADDRESS ?? ""]

    return (name, spec, onOutput) =>
      Effect.gen(function* () {
        // The driver sees only `sh`, so it cannot tell that the program is missing.
        yield* machine.resolveExecutable(spec.command, { cwd: spec.cwd, path: spec.env.PATH })
        const unit = yield* startUnit(options, name, spec)
        const args = ["-c", joinUnit, "sh", busctl, managerFlag(options), name, ...bus, spec.command, ...spec.args]
        const process = yield* (yield* PtyDriver).spawn({ ...spec, command: "/bin/sh", args }, onOutput)
        const show = (property: string) =>
          Effect.orElseSucceed(systemctl(options, "show", "--value", `--property=${property}`, name), () => "")
        return {
          ...methodsOf(process),
          terminate: Effect.zipRight(Effect.ignore(process.terminate), unit.stop),
          // One task is the keeper.
          hasSurvivors: Effect.zipWith(
            process.hasSurvivors,
            show("TasksCurrent"),
            (found, tasks) => found || Number(tasks) > 1,
          ),
          disown: Effect.zipRight(process.disown, unit.abandon),
          verdict: Effect.map(show("Result"), (result) => (result === "success" || result === "" ? undefined : result)),
        }
      })
  })
