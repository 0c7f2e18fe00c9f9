import { shellQuote } from "@ptyard/core"

/** A shell gives `~`, `#` and `^` a meaning only at the start of a word, so `HEAD~1` needs no quotes. */
const needsNoQuotes = /^[\p{L}\p{N}_%+,./:=@-][\p{L}\p{M}\p{N}_%+,./:=@~#^-]*$/u

const plainWord = (word: string): string => (needsNoQuotes.test(word) ? word : shellQuote(word))

/** A command as a person would type it: its variables, then its words, with quotes only where they are needed. */
export const plainCommand = (
  command: string,
  args: ReadonlyArray<string>,
  env: Readonly<Record<string, string>> = {},
): string =>
  [
    ...Object.entries(env).map(([name, value]) => `${plainWord(name)}=${plainWord(value)}`),
    // Bare, a program named `a=b` would read as a variable.
    command.includes("=") ? shellQuote(command) : plainWord(command),
    ...args.map(plainWord),
  ].join(" ")
