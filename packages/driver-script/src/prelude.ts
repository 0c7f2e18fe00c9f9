// `script` gives its command to a shell. Ours reads the real commands from descriptor 3, which takes arguments of
// any size, and lets the host learn the pid before the program can do anything.
import { SpawnError, shellQuote } from "@ptyard/core"
import type { Launch } from "@ptyard/posix"
import { checkExecSize } from "@ptyard/posix/internal"
import prelude from "./prelude.sh.generated.js"
import type { Tools } from "./tools.js"

/** bash, where there is one: dash cannot close an inherited descriptor above 9. */
export const scriptArguments = ({ bash }: Tools): Array<string> => [
  "-qefc",
  `exec ${bash === undefined ? "/bin/sh" : `${shellQuote(bash)} --norc`} -s <&3`,
  "/dev/null",
]

/** Carries each of the program's variables under a name of ours, so that none acts on `script` or on the shell. */
export const scriptEnvironment = ({ env }: Launch): Record<string, string> => ({
  SHELL: "/bin/sh",
  ...Object.fromEntries(Object.entries(env).map(([name, value], index) => [`V${index}`, `${name}=${value}`])),
})

/** Sets the terminal up, and answers with the pid. */
export const prepare = (tools: Tools, { size }: Launch): string =>
  `${prelude}prepare ${shellQuote(tools.stty)} ${size.rows} ${size.cols}\n`

/** `env` is told of all the variables in one argument, which the kernel limits to 128 KiB. */
const mostVariables = 14_000

/** Becomes the program. Throws a `SpawnError` if its arguments and variables are too much to carry. */
export const become = (tools: Tools, launch: Launch): string => {
  const { command, args, env } = launch
  // `env` expands these itself, so no value is ever on a command line, where other users could read it.
  const variables = Object.keys(env).map((_, index) => `\${V${index}}`)
  if (variables.length > mostVariables) {
    const message = `The program ${JSON.stringify(command)} cannot be started: the script driver carries at most ${mostVariables} variables, and it has ${variables.length}. Pass fewer, or use the node-pty driver.`
    throw new SpawnError({ reason: "TooLarge", message })
  }
  // `env` would take a name with `=` in it for one more variable.
  const program = command.includes("=") ? [tools.nice, "-n", "0", "--", command] : [command]
  const words = [tools.env, "-S", ["-i", "--", ...variables].join(" "), ...program, ...args]
  checkExecSize([command, ...words], scriptEnvironment(launch))
  return `become ${words.map(shellQuote).join(" ")}\n`
}
