import { resolve } from "node:path"
import { dialectOf } from "../terminals/Platform.js"
import type { ProjectCommand } from "./ProjectCommand.js"

/** A command, ready to run. */
export interface ExpandedCommand {
  /** For a shell to read. */
  readonly commandLine: string
  /** Absolute, but not yet checked. */
  readonly cwd: string
  /** Variables that `commandLine` refers to. */
  readonly env: Readonly<Record<string, string>>
}

/** Where a command is expanded. */
export interface ExpansionContext {
  /** The current directory, which is `${pwd}`. */
  readonly directory: string
  readonly home: string
  /** The shell that will read the line. By default a POSIX one. */
  readonly shell?: string | undefined
}

const placeholder = "${pwd}"
const variable = "PTYARD_PWD"
/** Means the same to a shell inside any quotes or none. */
const plainWord = /^[\w./@+-]+$/

type Quoting = "'" | "$'" | '"' | "(" | "`"

const references: Readonly<Record<Quoting, string>> = {
  "'": `'"$${variable}"'`,
  "$'": `'"$${variable}"$'`,
  '"': `$${variable}""`,
  "(": `"$${variable}"`,
  "`": `"$${variable}"`,
}

/** The next token that matters, inside each kind of quoting. */
const unquoted = /\$\{pwd\}|\\.|(?<![^\s;&|(])#.*|\$'|['"`()]/g
const tokens: Readonly<Record<Quoting, RegExp>> = {
  "'": /\$\{pwd\}|'/g,
  "$'": /\$\{pwd\}|\\.|'/g,
  '"': /\$\{pwd\}|\\.|\$\(|["`]/g,
  "(": unquoted,
  "`": unquoted,
}
const closers: Readonly<Record<Quoting, string>> = { "'": "'", "$'": "'", '"': '"', "(": ")", "`": "`" }

/** Replaces each `${pwd}` of a POSIX command line according to the quoting around it. */
const substitute = (line: string, replacement: (quoting: Quoting) => string): string => {
  const open: Array<Quoting> = []
  let result = ""
  for (let offset = 0; ; ) {
    const quoting = open.at(-1) ?? "("
    tokens[quoting].lastIndex = offset
    const match = tokens[quoting].exec(line)
    if (match === null) return result + line.slice(offset)
    const [token] = match
    result += line.slice(offset, match.index) + (token === placeholder ? replacement(quoting) : token)
    offset = match.index + token.length
    if (token === closers[quoting]) open.pop()
    else if (token === "$(") open.push("(")
    else if (token in closers) open.push(token as Quoting)
  }
}

/** Unverified. A Windows path holds no double quote, so one kind of quoting is enough. */
const forWindows = (line: string, reference: string): string =>
  line.replace(/"[^"]*"|\$\{pwd\}/g, (token) =>
    (token === placeholder ? `"${token}"` : token).replaceAll(placeholder, () => reference),
  )

/** Every shell but cmd expands a leading `~` itself. */
const commandLineFor = (line: string, { directory, shell }: ExpansionContext): string => {
  switch (dialectOf(shell)) {
    case "posix":
      return substitute(line, (quoting) => (plainWord.test(directory) ? directory : references[quoting]))
    case "powershell":
      return forWindows(line, `\${env:${variable}}`)
    case "cmd":
      return forWindows(line.replace(/^~(?=$|[\\/\s])/, '"%USERPROFILE%"'), `%${variable}%`)
  }
}

/**
 * Expands `${pwd}` and a leading `~`. A directory whose name is more than a plain word reaches the shell in a
 * variable, never as text: quoting alone would not stop a line editor from acting on a tab or a control character.
 */
export const expandCommand = ({ command, cwd = "" }: ProjectCommand, context: ExpansionContext): ExpandedCommand => {
  const { directory, home } = context
  const path = cwd.replace(/^~(?=$|[\\/])|\$\{pwd\}/g, (token) => (token === "~" ? home : directory))
  return {
    commandLine: commandLineFor(command, context),
    cwd: resolve(directory, path),
    env: { [variable]: directory },
  }
}
