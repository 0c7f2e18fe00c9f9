import { type Capabilities, Machine, PtyDriver, shellStatus } from "@ptyard/core"
import { SupervisorDriver, type SupervisorDriverOptions } from "@ptyard/driver-supervisor"
import { LocalDriver } from "@ptyard/embed"
import { inspectionProblem, procfsProblem } from "@ptyard/posix/internal"
import { listWatchLinks, type WatchLink } from "@ptyard/server"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { columns } from "./arguments.js"
import { killEndsChildren } from "./killTrial.js"
import { weaknesses } from "./weaknesses.js"

const trialSeconds = 20
const word = "ptyard-works"
const withoutTty = "without-tty"

type Verdict = { readonly name: string } & (
  | { readonly works: true; readonly capabilities: Capabilities; readonly problem?: string }
  | { readonly works: false; readonly problem: string }
)

/** What `ptyard doctor --json` prints. */
export interface Diagnosis {
  /** The driver that `--driver auto` takes, if it works. */
  readonly auto: string | null
  /** This system, with that driver. */
  readonly system: {
    readonly name: string
    /** The result of a real kill. */
    readonly endsChildren: boolean
    /** Why each test that ptyard makes on its own process failed, or null if it passed. */
    readonly problems: { readonly proc: string | null; readonly inspect: string | null }
    readonly limits: ReadonlyArray<string>
  }
  readonly drivers: ReadonlyArray<Verdict>
  /** The files that hold the links of running `ptyard mcp --web`. */
  readonly links: ReadonlyArray<WatchLink>
}

/** Has a real program say a word through its terminal. */
const trial = Effect.gen(function* () {
  const driver = yield* PtyDriver
  const machine = yield* Machine
  const isRemote = !LocalDriver.names.some((name) => name === driver.name)
  const [command = "", ...args] =
    process.platform === "win32" && !isRemote
      ? ["cmd", "/c", `echo ${word}>CON`]
      : ["/bin/sh", "-c", `echo ${word} >/dev/tty || { [ -t 1 ] && echo ${word} ${withoutTty}; }`]
  const [cwd, env] = yield* Effect.all([machine.resolveDirectory("/"), machine.environment])
  let output = ""
  const program = yield* driver.spawn(
    { command, args, cwd, env, size: { cols: 80, rows: 24 }, reach: "session", graceMs: 0 },
    (bytes) => {
      output += Buffer.from(bytes)
    },
  )
  const status = shellStatus(yield* program.exit)
  if (status === 0 && output.includes(word)) return { driver, hasTty: !output.includes(withoutTty) }
  const message = `A test program ended with status ${status}, having printed ${JSON.stringify(output)}. Use another driver.`
  return yield* Effect.fail({ message })
})

const examine = (
  name: string,
  layer: Layer.Layer<PtyDriver | Machine, { readonly message: string }>,
): Effect.Effect<Verdict> =>
  Effect.scoped(trial).pipe(
    Effect.provide(layer),
    Effect.timeoutFail({
      duration: `${trialSeconds} seconds`,
      onTimeout: () => ({ message: `A test program did not finish within ${trialSeconds} s. Use another driver.` }),
    }),
    Effect.match({
      onSuccess: ({ driver: { capabilities }, hasTty }) => ({
        name,
        works: true,
        capabilities,
        ...(!hasTty && { problem: "Its programs cannot open /dev/tty, where ssh and sudo ask for passwords." }),
      }),
      onFailure: ({ message }) => ({ name, works: false, problem: message }),
    }),
  )

const supervisorLayer = (options: SupervisorDriverOptions) =>
  process.platform === "win32" && options.command === undefined
    ? Layer.fail({ message: "The supervisor does not run on Windows. Reach one elsewhere with --supervisor-command." })
    : SupervisorDriver.layer(options)

export const diagnose = (supervisor: SupervisorDriverOptions): Effect.Effect<Diagnosis> =>
  Effect.gen(function* () {
    const drivers = yield* Effect.all([
      ...LocalDriver.names.map((name) => examine(name, LocalDriver.layer(name))),
      examine("supervisor", supervisorLayer(supervisor)),
    ])
    const [chosen, endsChildren] = yield* Effect.all([PtyDriver, killEndsChildren]).pipe(
      Effect.provide(LocalDriver.layer()),
      Effect.orElseSucceed(() => [undefined, false] as const),
    )
    const auto = drivers.some(({ name, works }) => works && name === chosen?.name) ? chosen : undefined
    const limits = auto === undefined ? [] : weaknesses(process, auto.capabilities, endsChildren)
    const problems = { proc: procfsProblem ?? null, inspect: inspectionProblem ?? null }
    const system = { name: `${process.platform}-${process.arch}`, endsChildren, problems, limits }
    return { auto: auto?.name ?? null, system, drivers, links: yield* listWatchLinks() }
  })

const summary = (verdict: Verdict): string => {
  if (!verdict.works) return `no     ${verdict.problem}`
  const having = (wanted: boolean): string =>
    Object.entries(verdict.capabilities)
      .flatMap(([capability, has]) => (has === wanted ? [capability] : []))
      .join(", ")
  return `works  ${having(true)}${having(false) && ` (lacks ${having(false)})`}${verdict.problem ? `. ${verdict.problem}` : ""}`
}

const selfTest = ({ proc, inspect }: Diagnosis["system"]["problems"]): string => {
  if (proc !== null) return `Processes are not read from /proc: ${proc}.`
  if (inspect !== null) return `The kernel is not asked who reads a terminal: ${inspect}.`
  return "Asked what this process was doing, the kernel was right."
}

/** The diagnosis, for a person. */
export const describe = ({ auto, system, drivers, links }: Diagnosis): string =>
  [
    `Drivers:\n${columns(drivers.map((verdict) => [verdict.name, summary(verdict)]))}`,
    auto === null ? "--driver auto has no working driver." : `--driver auto is ${auto}.`,
    ...(system.endsChildren ? ["A test kill ended a child that had left its terminal."] : []),
    selfTest(system.problems),
    ...(system.limits.length === 0 ? [] : [[`Limits on ${system.name}:`, ...system.limits].join("\n  ")]),
    ...(links.length === 0
      ? []
      : [`Links of running ptyard mcp --web:\n${columns(links.map(({ pid, file }) => [`pid ${pid}`, file]))}`]),
  ].join("\n\n")
