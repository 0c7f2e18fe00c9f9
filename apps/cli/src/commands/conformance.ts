import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { pathToFileURL } from "node:url"
import { Machine, PtyDriver } from "@ptyard/core"
import { faultInLayer } from "@ptyard/core/internal"
import { type CaseResult, conformanceCases, conformanceFake, runConformance } from "@ptyard/testing"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { Values } from "../arguments.js"
import { CommandError, defineCommand } from "../Command.js"
import { driverLayer, driverOptions, localDriverNames } from "../drivers.js"
import { integer } from "../values.js"

const backends: ReadonlyArray<string> = [...localDriverNames, "supervisor"]
const names = [...backends, "fake"].join(", ")

const options = {
  ...driverOptions,
  driver: { value: "NAME|FILE", help: `${names}, or a module whose default export is a driver layer (default auto)` },
  only: { value: "TEXT", help: "Run only the cases whose line has this text" },
  timeout: { value: "SECONDS", help: "How long a case may take before it counts as hung (default 60)" },
  json: { help: "Print one JSON object at the end" },
} as const

type Driver = Context.Context<PtyDriver | Machine>

const reason = (cause: unknown): string =>
  String(cause instanceof Object && "message" in cause ? cause.message : cause).split("\n")[0] as string

const buildModule = (file: string) =>
  Effect.gen(function* () {
    if (!existsSync(file))
      return yield* new CommandError({ message: `--driver must be one of ${names}, or a file. There is no ${file}.` })
    const advice = /\.[cm]?ts$/.test(file) ? " For TypeScript, set NODE_OPTIONS='--import tsx', or compile it." : ""
    const { default: layer } = yield* Effect.tryPromise({
      try: (): Promise<{ default?: unknown }> => import(pathToFileURL(resolve(file)).href),
      catch: (cause) => new CommandError({ message: `${file} could not be loaded (${reason(cause)}).${advice}` }),
    })
    const notADriver = new CommandError({
      message: `The default export of ${file} must be a Layer that provides PtyDriver and Machine.`,
    })
    const fault = faultInLayer(layer)
    if (fault !== undefined) return yield* new CommandError({ message: `The default export of ${file} ${fault}` })
    const context = yield* Effect.mapError(
      Layer.build(layer as Layer.Layer<unknown, unknown>),
      (cause) => new CommandError({ message: `The driver in ${file} cannot run: ${reason(cause)}` }),
    )
    const isDriver = Option.isSome(
      Option.all([Context.getOption(context, PtyDriver), Context.getOption(context, Machine)]),
    )
    return isDriver ? (context as Driver) : yield* notADriver
  })

const build = (values: Values<typeof options>) =>
  Effect.gen(function* () {
    const { driver = "auto" } = values
    if (backends.includes(driver)) return yield* Layer.build(driverLayer(values))
    return driver === "fake" ? yield* Layer.build(conformanceFake().layer) : yield* buildModule(driver)
  })

const titleOf = ({ behaviour, name }: Pick<CaseResult, "behaviour" | "name">): string => `${behaviour}: ${name}`

const lineOf = (result: CaseResult): string => {
  const weaker = result.without === undefined ? "" : ` (without ${result.without})`
  const message = result.message === undefined ? "" : ` -- ${result.message.replace(/\s*\n\s*/g, " ")}`
  return `${result.passed ? "pass" : "FAIL"}  ${titleOf(result)}${weaker}${message}\n`
}

export const command = defineCommand({
  usage: "conformance --driver NAME|FILE [options]",
  description: "Runs the conformance suite on a driver, a line for each case. Exits with 1 if any fails.",
  example: "ptyard conformance --driver ./my-driver.mjs --only pausing",
  options,
  run: ({ values }) =>
    Effect.gen(function* () {
      const { only = "", json } = values
      const seconds = yield* integer("timeout", values.timeout, 1, 3_600)
      const cases = conformanceCases.filter((one) =>
        [one, { ...one, ...one.weaker }].some((claim) => titleOf(claim).includes(only)),
      )
      if (cases.length === 0)
        return yield* new CommandError({ message: `No case has ${JSON.stringify(only)} in its line.` })
      const driver = yield* build(values)
      const results = yield* runConformance(Layer.succeedContext(driver), {
        cases,
        timeoutMs: seconds && seconds * 1_000,
        onResult: (result) => void (json || process.stdout.write(lineOf(result))),
      })
      const failed = results.filter((result) => !result.passed).length
      const passed = results.length - failed
      const { name, capabilities } = Context.get(driver, PtyDriver)
      process.stdout.write(
        json
          ? `${JSON.stringify({ driver: name, capabilities, passed, failed, cases: results }, null, 2)}\n`
          : `${passed} passed, ${failed} failed\n`,
      )
      return failed === 0 ? 0 : 1
    }),
})
