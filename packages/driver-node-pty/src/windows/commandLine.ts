// A Windows program gets one line of text, and splits it into arguments itself.

/** The most characters that `CreateProcess` takes, and that `cmd` does. */
const longest = { program: 32_766, batch: 8_191 }

/** The C runtime reads backslashes literally, except before a quote. The closing quote counts. */
const enclose = (text: string, quote: string): string =>
  `"${text.replace(/(\\*)("|$)/g, (_, backslashes, end) => backslashes + backslashes + (end && quote))}"`

const forProgram = (argument: string): string => (/^[^\s"]+$/.test(argument) ? argument : enclose(argument, '\\"'))

/** No escape stops `cmd` from expanding `%NAME%`. An empty slice of `%cd%` after each `%` leaves it no name to find. */
const unexpandable = (text: string): string => text.replaceAll("%", "%%cd:~,%")

/** A quote is doubled, so that `cmd` stays inside quotes, also when the batch file passes `%*` on. */
const forBatch = (argument: string): string => {
  if (/[\r\n]/.test(argument))
    throw new Error("cmd ends a command at a line break, so no argument of a .cmd or .bat file can hold one")
  return /^[\w.:@+/\\-]+$/.test(argument) ? argument : unexpandable(enclose(argument, '""'))
}

/** In `cmd /c LINE`, as in `sh -c LINE`, the line's own quotes are for the shell. `cmd` knows no escape for them. */
const forCmd = (argument: string, index: number, args: ReadonlyArray<string>): string =>
  index === args.length - 1 && /^\/[ck]$/i.test(args[index - 1] ?? "") && argument.includes('"')
    ? `"${argument}"`
    : forProgram(argument)

/** The program to start for `file`, and the line that gives it exactly `args`. Throws if no line can. */
export const commandLine = (
  file: string,
  args: ReadonlyArray<string>,
  systemRoot: string,
): { readonly program: string; readonly line: string } => {
  const isBatch = /\.(bat|cmd)$/i.test(file)
  const program = isBatch ? `${systemRoot}\\System32\\cmd.exe` : file
  // No AutoRun commands, extensions for the slice above, no expansion of `!NAME!`, and the outer quotes dropped.
  const line = isBatch
    ? `/d /e:on /v:off /s /c "${[`"${unexpandable(file)}"`, ...args.map(forBatch)].join(" ")}"`
    : args.map(/(^|[\\/])cmd\.exe$/i.test(file) ? forCmd : forProgram).join(" ")
  const [length, limit] = [`"${program}" ${line}`.length, isBatch ? longest.batch : longest.program]
  if (length > limit) throw new Error(`its command line has ${length} characters, and Windows takes ${limit}`)
  return { program, line }
}
