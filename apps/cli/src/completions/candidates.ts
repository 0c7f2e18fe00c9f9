// What may come next on a command line, from the declarations that also give the help.
import type { Declaration } from "../arguments.js"

export type Candidate = readonly [word: string, meaning?: string]

/** The names of a project's terminals. */
export type Terminals = (project: string | undefined) => Promise<ReadonlyArray<Candidate>>

/** The words that follow the command's own name in its usage, as `status|stop` or `create NAME | list`. */
const verbsOf = ({ usage }: Declaration): ReadonlyArray<Candidate> =>
  usage
    .replace(/^\S+|\[.*| --.*/g, "")
    .split(/[ |]/)
    .flatMap((word) => (/^[a-z]+$/.test(word) ? [[word] as const] : []))

/** What may follow these arguments of a command, where the word so far is `start`. With none, the shell offers files. */
export const candidatesAfter = async (
  command: Declaration,
  args: ReadonlyArray<string>,
  start: string,
  terminals: Terminals,
): Promise<ReadonlyArray<Candidate>> => {
  const { options, usage } = command
  const takesValue = (word = ""): boolean => word.startsWith("--") && options[word.slice(2)]?.value !== undefined
  const operands = args.filter((word, index) => !word.startsWith("-") && !takesValue(args[index - 1]))
  const isInCommand =
    operands.length > { command: 0, "name and command": 1, words: Infinity }[command.operands ?? "words"]
  if (args.includes("--") || isInCommand) return []

  const last = args.at(-1) ?? ""
  if (takesValue(last)) return (options[last.slice(2)]?.choices ?? []).map((choice) => [choice])
  if (start.startsWith("-"))
    return [...Object.entries(options).map(([name, { help }]): Candidate => [`--${name}`, help]), ["--help"]]

  const [, takesName, takesMore] = /^\S+ (NAME)(…)?/.exec(usage) ?? []
  if (operands.length > 0 && !takesMore) return []
  if (!takesName) return verbsOf(command)
  const project = args.includes("--project") ? args[args.lastIndexOf("--project") + 1] : undefined
  return (await terminals(project)).filter(([name]) => !operands.includes(name))
}
