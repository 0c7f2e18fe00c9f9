// opencode needs every pattern of a question to be allowed, and refuses if any is denied. A command can be written in
// several ways, of which a user's rule matches one. So we read the rules, and ask about the ways that they speak of.
import { basename } from "node:path"
import type { PermissionRequest } from "@ptyard/core"
import { plainCommand } from "../plainCommand.js"

/** One of opencode's rules, in the words of 1.x. The last that matches decides. */
export interface Rule {
  readonly permission: string
  readonly pattern: string
  readonly action: string
}

type ShellRequest = Pick<Extract<PermissionRequest, { kind: "shell" }>, "command" | "args" | "env" | "commandLine">

/** opencode's wildcards: `*` is any text, `?` one character, `\` the same as `/`, and a final ` *` may be nothing. */
const matches = (pattern: string, text: string): boolean => {
  const translate = (character: string): string =>
    character === "*" ? ".*" : character === "?" ? "." : character === "\\" ? "/" : `\\${character}`
  const stem = pattern.replace(/ \*$/, "")
  const source = `^${stem.replace(/[^\w\s]/g, translate)}${stem === pattern ? "" : "(?: .*)?"}$`
  return new RegExp(source, process.platform === "win32" ? "is" : "s").test(text.replaceAll("\\", "/"))
}

/** The rules that concern one permission, such as `bash`. */
export const rulesFor = (permission: string, rules: ReadonlyArray<Rule>): Array<Rule> =>
  rules.filter((rule) => matches(rule.permission, permission))

/** A quoted text, or a character after a backslash. */
const quotation = String.raw`\$'(?:\\.|[^'\\])*'|'[^']*'|"(?:\\.|[^"\\])*"|\\.`

/** The text between a script's operators. Those inside quotes do not count, and nor does the `&` of `2>&1`. */
const simpleCommand = new RegExp(String.raw`(?:${quotation}|[<>]&|&>|[^;&|()\x60\n'"\\])+`, "gs")

/** A comment or a here-document, where it is not itself inside quotes. */
const prose = new RegExp(
  String.raw`${quotation}|(?<text>(?<![^\s;&|()])#[^\n]*|<<-? *['"\\]?(?<end>\w+).*?^\t*\k<end>$)`,
  "gms",
)
const quotedOrStray = new RegExp(String.raw`(${quotation})|['"\\]`, "g")

/** The apostrophe in `# it's done` opens no quote. Taken for one, it would hide the commands up to the next. */
const withoutStrayQuotes = (script: string): string =>
  script.replace(prose, (match, text: string | undefined) =>
    text === undefined ? match : text.replace(/.+/g, (line) => line.replace(quotedOrStray, "$1")),
  )

const keywords = /^(?:(?:[!{}]|if|then|elif|else|fi|while|until|do|done|esac|time)(?:\s+|$))+|^(?:for|case)\s.*|^#.*/s
const beforeProgram = /^(?:(?:exec|command|env|\w+=(?:'[^']*'|"[^"]*"|[^\s'"])*)\s+)+/

/** A quoted text that a shell runs: a substitution between double quotes, or the argument of `sh -c` or `eval`. */
const quotedScript =
  /\$\(([^()]*)\)|`([^`]*)`|(?:\b(?:ba|da|z|k|fi)?sh\s+-[a-z]*c[a-z]*|\beval)\s+(?:'([^']*)'|"((?:\\.|[^"\\])*)")/gs

/** The commands of a script, each as it is written. */
const commandsIn = (script: string): Array<string> =>
  (withoutStrayQuotes(script).match(simpleCommand) ?? [])
    .flatMap((part) => [
      part.replace(/\$$/, "").trim().replace(keywords, ""),
      ...[...part.matchAll(quotedScript)].flatMap(([, ...inner]) => commandsIn(inner.join(""))),
    ])
    .filter((command) => command !== "")

/** A command without its variables, and then without its program's directory too. */
const barerForms = (command: string): Array<string> => {
  const bare = command.replace(beforeProgram, "")
  return [bare, bare.replace(/^\S*\//, "").replace(/\s+/g, " ")]
}

/** What a rule for `git push *` should also stop: `A=1 git push`, `/usr/bin/git push`, `sh -c 'cd x && git push'`. */
const innerCommands = ({ command, args }: ShellRequest): Array<string> => {
  const program = basename(command)
  const flag = /^(ba|da|z|k|fi)?sh$/.test(program) ? args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg)) : -1
  const script = flag < 0 ? "" : (args.slice(flag).find((arg) => !arg.startsWith("-")) ?? "")
  return [plainCommand(command, args), plainCommand(program, args), ...commandsIn(script).flatMap(barerForms)]
}

/** The action of the last rule that names a command. One for `*` is only the default, and has no say over such a rule. */
const namedActionOn = (text: string, rules: ReadonlyArray<Rule>): string | undefined => {
  const rule = rules.findLast(({ pattern }) => matches(pattern, text))
  return rule?.pattern === "*" ? undefined : rule?.action
}

/** The patterns for text that is entered at a shell's prompt. As in opencode's own shell, each of its commands must pass. */
export const patternsForScript = (script: string, rules: ReadonlyArray<Rule> | undefined): Array<string> => {
  const commands = commandsIn(script)
  const isRestricted = (text: string): boolean =>
    rules === undefined || (namedActionOn(text, rules) ?? "allow") !== "allow"
  return [...new Set([...commands, ...commands.flatMap(barerForms).filter(isRestricted)])]
}

/** How to put one command to opencode. */
export interface Wording {
  /** The command as a person types it, or with every word quoted if the rule that decides is written so. */
  readonly line: string
  /** Other ways to write it, or parts of it, that a rule denies or asks about. */
  readonly restricted: ReadonlyArray<string>
}

/** `rules` are those of the shell permission, in order. If they are unknown, both forms must pass, so a deny holds. */
export const wordingOf = (request: ShellRequest, rules: ReadonlyArray<Rule> | undefined): Wording => {
  const plain = plainCommand(request.command, request.args, request.env)
  const quoted = request.commandLine
  if (rules === undefined) return { line: plain, restricted: [quoted] }
  const deciding = (text: string): number => rules.findLastIndex(({ pattern }) => matches(pattern, text))
  const line = deciding(quoted) > deciding(plain) ? quoted : plain
  const namedAction = (text: string): string | undefined => namedActionOn(text, rules)
  const restricted = new Set([
    ...[plain, quoted].filter((text) => namedAction(text) === "deny"),
    ...innerCommands(request).filter((text) => text !== plain && (namedAction(text) ?? "allow") !== "allow"),
  ])
  restricted.delete(line)
  return { line, restricted: [...restricted] }
}
