// A case's program is declared once, as steps. Each step says what it is in sh and what it is on the fake.
import type { SpawnSpec } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { FakeDriver } from "../../fake/FakeDriver.js"
import type { FakeProcess } from "../../fake/FakeProcess.js"

export interface Step {
  readonly verb: string
  readonly operands: ReadonlyArray<unknown>
}

export type Steps = ReadonlyArray<Step>

/** What a step has to work with on the fake. */
export interface FakeShell {
  readonly fake: FakeDriver
  readonly process: FakeProcess
  /** Like sh, it notes the handler of a trapped signal, and runs it between commands. */
  readonly pendingTraps: Array<Steps>
}

interface Meaning<Operands extends ReadonlyArray<unknown>> {
  sh(...operands: Operands): string
  fake(shell: FakeShell, ...operands: Operands): Effect.Effect<unknown>
}

const meanings = new Map<string, Meaning<ReadonlyArray<unknown>>>()

const meaningOf = ({ verb }: Step): Meaning<ReadonlyArray<unknown>> => {
  const meaning = meanings.get(verb)
  if (meaning === undefined) throw new Error(`There is no step called ${verb}.`)
  return meaning
}

/** Adds a verb to the vocabulary. Its operands must survive JSON. */
export const define = <Operands extends ReadonlyArray<unknown>>(
  verb: string,
  meaning: Meaning<Operands>,
): ((...operands: Operands) => Step) => {
  meanings.set(verb, meaning)
  return (...operands) => ({ verb, operands })
}

/** Adds a verb that takes no operands. */
export const constant = (verb: string, meaning: Meaning<[]>): Step => define(verb, meaning)()

export const render = (steps: Steps): string => steps.map((step) => meaningOf(step).sh(...step.operands)).join("\n")

export const perform = (steps: Steps, shell: FakeShell): Effect.Effect<void> =>
  Effect.forEach(
    steps,
    (step) =>
      shell.process
        .until(() => shell.process.running && !shell.process.stopped)
        .pipe(Effect.andThen(() => meaningOf(step).fake(shell, ...step.operands))),
    { discard: true },
  )

/** The arguments that make `sh` run the steps. The script's first line is a comment that lists them, for the fake. */
export const shellArguments = (steps: Steps): Array<string> => [
  "-c",
  `#${JSON.stringify(steps)}\nulimit -c 0\n${render(steps)}`,
  "sh",
]

/** The steps of a spawn that was made with `shellArguments`, and the script's own arguments. */
export const readSpec = ({ args: [, script = "", , ...args] }: SpawnSpec): { steps: Steps; args: Array<string> } => ({
  steps: JSON.parse(script.slice(1, script.indexOf("\n"))),
  args,
})
