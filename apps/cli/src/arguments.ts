// Reading a command line. Nothing here loads Effect, since the commands for named terminals have no time for it.
import { parseArgs } from "node:util"

export interface Option {
  /** What the option takes, as shown in help. Without it, the option is a switch. */
  readonly value?: string
  /** The words that it takes, for completions. */
  readonly choices?: ReadonlyArray<string> | undefined
  readonly repeatable?: true
  readonly help: string
}

export type Options = Readonly<Record<string, Option>>

export type Values<O extends Options> = {
  readonly [Name in keyof O]: O[Name] extends { readonly repeatable: true }
    ? ReadonlyArray<string>
    : O[Name] extends { readonly value: string }
      ? string | undefined
      : boolean
}

export interface Invocation<O extends Options> {
  readonly values: Values<O>
  readonly operands: ReadonlyArray<string>
  /** The options that take a value, in the order given. */
  readonly sequence: ReadonlyArray<{ readonly name: keyof O; readonly value: string }>
}

/** What gives a subcommand its parsing and its help. */
export interface Declaration<O extends Options = Options> {
  /** What follows `ptyard`, such as `run [options] -- COMMAND [ARG…]`. */
  readonly usage: string
  readonly description: string
  readonly example: string
  readonly options: O
  /**
   * `words`: operands, among the options. `command`: the first operand ends the options. `name and command`: a command
   * follows the first word, and needs `--` before it if any option follows it. By default, none.
   */
  readonly operands?: "words" | "command" | "name and command"
  /** Follows the complaint about an unknown option, where that is likely to be part of an operand. */
  readonly dashAdvice?: string
}

/** Two aligned, indented columns. */
export const columns = (rows: ReadonlyArray<readonly [string, string]>): string => {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n")
}

export const listOptions = (options: Options): string =>
  columns(Object.entries(options).map(([name, { value, help }]) => [value ? `--${name} ${value}` : `--${name}`, help]))

export const helpOf = ({ usage, description, options, example }: Declaration): string => {
  const listed = Object.keys(options).length === 0 ? "" : `Options:\n${listOptions(options)}\n\n`
  return `Usage: ptyard ${usage}\n\n${description}\n\n${listed}Example:\n  ${example}\n`
}

export const usageError = ({ usage }: Pick<Declaration, "usage">, what: string): Error =>
  new Error(`${what}. See ptyard ${usage.split(" ")[0]} --help.`)

/** Reads a command's arguments, or finds that they ask for help. Throws on a mistake. */
export const readArguments = <O extends Options>(
  command: Declaration<O>,
  args: ReadonlyArray<string>,
): Invocation<O> | "help" => {
  const declared = Object.entries(command.options)
  const { tokens } = parseArgs({
    args: [...args],
    options: Object.fromEntries(declared.map(([name, { value }]) => [name, { type: value ? "string" : "boolean" }])),
    strict: false,
    tokens: true,
  })
  const mistake = (what: string) => usageError(command, what)
  const given: Array<{ name: string; value: string | undefined }> = []
  const operands: Array<string> = []
  for (const token of tokens) {
    if (command.operands === "name and command" && operands.length > 1 && token.kind !== "positional")
      throw mistake(
        `${args[token.index]} could be ptyard's or the command's. Put ptyard's options first, then --, then the command`,
      )
    if (token.kind === "option-terminator") continue
    if (token.kind === "positional") {
      if (command.operands === undefined) throw mistake(`Unexpected argument ${JSON.stringify(token.value)}`)
      operands.push(...(command.operands === "command" ? args.slice(token.index) : [token.value]))
      if (command.operands === "command") break
      continue
    }
    if (token.name === "help" || token.name === "h") return "help"
    const option = declared.find(([name]) => name === token.name)?.[1]
    if (option === undefined)
      throw mistake(`Unknown option ${token.rawName}${command.dashAdvice ? `. ${command.dashAdvice}` : ""}`)
    if (option.value === undefined && token.value !== undefined) throw mistake(`${token.rawName} takes no value`)
    if (option.value !== undefined && (token.value === undefined || (token.value === "--" && !token.inlineValue)))
      throw mistake(`${token.rawName} needs a value: ${option.value}`)
    given.push(token)
  }
  const values = declared.map(([name, { value, repeatable }]) => {
    const uses = given.filter((use) => use.name === name).map((use) => use.value)
    return [name, repeatable ? uses : value === undefined ? uses.length > 0 : uses.at(-1)]
  })
  const sequence = given.flatMap(({ name, value }) => (value === undefined ? [] : [{ name, value }]))
  return { values: Object.fromEntries(values) as Values<O>, operands, sequence }
}
