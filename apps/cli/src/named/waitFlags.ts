// The options of a command that waits.
import { statSync } from "node:fs"
import { limits, shellQuote, type WaitOptions } from "@ptyard/core"
import {
  type Asked,
  changeTimeOf,
  clashIn,
  hasCondition,
  type Request,
  type Spelling,
  spelledOptions,
  waitFor,
} from "@ptyard/core/internal"
import type { Options, Values } from "../arguments.js"
import { choiceOf, decimalOf, integerOf } from "../optionValues.js"
import { projectOption } from "./NamedCommand.js"

/** Only this file reads the flags that core spells, so their names need no types. */
const spelledFlags: Record<never, never> = Object.fromEntries(
  spelledOptions.map(([, { flag, takes }]) => [
    flag.name,
    { ...flag, choices: Array.isArray(takes) ? takes : undefined },
  ]),
)

export const waitFlags = {
  ...spelledFlags,
  "no-wait": { help: "Do not wait" },
  whole: { help: "Print all of a long output, not just its ends and its errors" },
  json: { help: "Print one object, with reason, text, exitCode and commandExit" },
  ...projectOption,
} as const satisfies Options

type Given = string | boolean | undefined

const parsed = ({ takes, flag: { name } }: Spelling, given: Given): Asked[keyof Asked] => {
  if (typeof given !== "string") return given || undefined
  // An unset shell variable must not turn into a wait for something else.
  if (given === "") throw new Error(`The value of --${name} is empty.`)
  if (takes === "file") return changeTimeOf(`--${name}`, given, statSync)
  if (takes === "port") return given === "any" ? given : integerOf(name, given, 1, 65_535)
  if (typeof takes === "string") return given
  if (!("leastMs" in takes)) return choiceOf(name, given, takes)
  return Math.round(1_000 * (decimalOf(name, given, takes.leastMs / 1_000, limits.timeoutSeconds) ?? 0))
}

/** What a command's flags ask of its wait, and of the reply. */
export interface Plan extends Request {
  /** It uses up no output, which is for the command to do once it has printed that. */
  readonly wait: WaitOptions
  /** The same for a call that types, which with `--no-wait` ends once it has. */
  readonly send: WaitOptions
  /** The flags name something to wait for, or a time. */
  readonly isNamed: boolean
  readonly noWait: boolean
  readonly isWhole: boolean
  readonly json: boolean
  /** The flags that wait for the same again. */
  readonly again: string
}

export const planOf = (values: Values<typeof waitFlags>, byDefault: "input" | "exit"): Plan => {
  const { "no-wait": noWait, whole: isWhole, json } = values
  const givenFor = ({ flag }: Spelling): Given => (values as Readonly<Record<string, Given>>)[flag.name]
  const asked: Asked = Object.fromEntries(spelledOptions.map(([option, one]) => [option, parsed(one, givenFor(one))]))
  const isNamed = hasCondition(asked) || asked.timeoutMs !== undefined
  if (noWait && isNamed) throw new Error("Give --no-wait or what to wait for, not both.")
  if (isWhole && asked.filter !== undefined)
    throw new Error("Give --whole or --filter, not both. For every match: ptyard read --pattern")
  const clash = clashIn(asked, "flag")
  if (clash !== undefined) throw new Error(clash)

  const wait = { ...waitFor(asked, byDefault, { isWhole }), provisional: true }
  const again = spelledOptions.flatMap(([option, spelling]) => {
    const given = option === "until" && wait.until !== "exit" ? wait.until : givenFor(spelling)
    if (!given || option === "timeoutMs") return []
    const word =
      typeof given !== "string"
        ? []
        : spelling.takes === "text" || spelling.takes === "file"
          ? shellQuote(given)
          : given
    return [` --${spelling.flag.name}`].concat(word).join(" ")
  })
  const send = noWait ? ({ until: "typed", provisional: true, maxLength: 1 } as const) : wait
  return { wait, send, hasCondition: hasCondition(asked), isNamed, noWait, isWhole, json, again: again.join("") }
}
