// What tmux and tuistory need in common: neither knows when a program is ready, nor any exit code.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { isOpen, type Step } from "./jobs.js"

/** The command under a shell that prints its status and holds the terminal open, so that no last output is dropped. */
export const held = (command: ReadonlyArray<string>): Array<string> => [
  ...["sh", "-c", '"$@"; echo "[exit $?]"; exec cat', "sh"],
  ...command,
]

/** A step's text as keys. A shell's command is made to print its code. */
export const typedFor = ({ text = "", secret, exitCode }: Step): string => {
  const line = exitCode === undefined ? text : text.replace(/\n$/, "; echo exit=$?\n")
  return (secret === undefined ? line : `${secret}\n`).replaceAll("\n", "\r")
}

/** What shows that the step's command or program has ended, if the step waits for that. */
export const endingOf = ({ until, exitCode }: Step): RegExp | undefined => {
  if (until === "exit") return new RegExp(`\\[exit ${exitCode ?? "\\d+"}\\]`)
  return exitCode === undefined ? undefined : new RegExp(`exit=${exitCode}`)
}

/** What `grep -n` keeps of the output for a filter, and the line with the status. */
export const filtered = (output: string, filter: string): string =>
  output
    .split("\n")
    .flatMap((line, index) => (line.includes(filter) || line.startsWith("[exit ") ? `${index + 1}:${line}\n` : []))
    .join("")

/** Whether the step's server is up, if it waits for that. A shell's loop would ask the port in the same way. */
export const isServing = async ({ until }: Step, directory: string): Promise<boolean> =>
  until !== "port" || isOpen(readFileSync(join(directory, "port"), "utf8").trim())
