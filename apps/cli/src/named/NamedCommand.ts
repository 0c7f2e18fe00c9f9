import { type Declaration, type Invocation, type Options, usageError } from "../arguments.js"

/** A command to the daemon. It runs on Promises alone, and what it throws is ptyard's own error. */
export interface NamedCommand<O extends Options = Options> extends Declaration<O> {
  /** For the list of commands. */
  readonly summary: string
  /** The fewest and the most operands. */
  readonly takes: readonly [number, number]
  /** Whether this use of it is for the full program to run, which has Effect. */
  needsLibrary?(invocation: Invocation<O>): boolean
  run(invocation: Invocation<O>): Promise<number>
}

export const defineNamed = <const O extends Options>(command: NamedCommand<O>): NamedCommand<O> => ({
  operands: "words",
  ...command,
})

export const checkOperands = (command: NamedCommand, operands: ReadonlyArray<string>): void => {
  const [fewest, most] = command.takes
  if (operands.length < fewest) throw usageError(command, `Say: ptyard ${command.usage.replace(/ \[.*?\]/g, "")}`)
  if (operands.length > most) throw usageError(command, `Unexpected argument ${JSON.stringify(operands[most])}`)
}

export const projectOption = {
  project: { value: "DIR", help: "Whose names these are (default: the nearest directory with .git, else this one)" },
} as const satisfies Options
