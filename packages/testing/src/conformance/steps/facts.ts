// Steps that report what a program sees. A fact is `[name]value` and a NUL, which no value can hold.
import { shellQuote } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Encoding from "effect/Encoding"
import { constant, define, type FakeShell, readSpec } from "./Step.js"

/** The sh that reports the value of one shell word. */
export const reportWord = (name: string, word: string): string => `printf '[%s]%s\\000' ${shellQuote(name)} ${word}`

/** The sh that reports a command's output. */
export const reportOutput = (name: string, command: string): string => reportWord(name, `"$(${command})"`)

export const report = ({ process }: FakeShell, name: string, value: string | number): Effect.Effect<void> =>
  process.write(`[${name}]${value}\0`)

/** Turns bytes into one word of hex digits. */
export const toHex = "od -An -v -tx1 | tr -d ' \\n'"

/** Reports a fact with no value: the program has come this far. */
export const mark = define<[name: string]>("mark", {
  sh: (name) => reportWord(name, "''"),
  fake: (shell, name) => report(shell, name, ""),
})

/** Reports `argument` for each one, then their number as `arguments`. */
export const showArguments = constant("showArguments", {
  sh: () => `for word; do ${reportWord("argument", '"$word"')}; done; ${reportWord("arguments", '"$#"')}`,
  fake: (shell) => {
    const { args } = readSpec(shell.process.spec)
    return Effect.forEach(args, (word) => report(shell, "argument", word)).pipe(
      Effect.zipRight(report(shell, "arguments", args.length)),
    )
  },
})

/** Reports `environment`, in hex. It asks the kernel, because sh adds variables of its own. */
export const showEnvironment = constant("showEnvironment", {
  sh: () => reportOutput("environment", `cat /proc/$$/environ | ${toHex}`),
  fake: (shell) => {
    const entries = Object.entries(shell.process.spec.env).map(([name, value]) => `${name}=${value}\0`)
    return report(shell, "environment", Encoding.encodeHex(entries.join("")))
  },
})

export const showDirectory = constant("showDirectory", {
  sh: () => reportOutput("directory", "pwd -P"),
  fake: (shell) => report(shell, "directory", shell.process.spec.cwd),
})

/** Reports `size` as rows, then columns. */
export const showSize = constant("showSize", {
  sh: () => reportOutput("size", "stty size"),
  fake: (shell) => report(shell, "size", `${shell.process.size.rows} ${shell.process.size.cols}`),
})

/** Reports `descriptors`: a line for each open one, with `terminal` or what else it is. */
export const showDescriptors = constant("showDescriptors", {
  // A command substitution would open a pipe in the very shell that is being looked at.
  sh: () => `printf '[descriptors]'
(cd /proc/$$/fd && for n in *; do
  case $(readlink $n) in /dev/pts/[0-9]*) echo $n terminal;; *) echo $n $(readlink $n);; esac
done)
printf '\\000'`,
  fake: (shell) => report(shell, "descriptors", "0 terminal\n1 terminal\n2 terminal\n"),
})

export const showFile = define<[path: string]>("showFile", {
  sh: (path) => reportOutput("file", `cat ${shellQuote(path)}`),
  fake: (shell, path) => report(shell, "file", shell.fake.machine.files.get(path) ?? ""),
})
