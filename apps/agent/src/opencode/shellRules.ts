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

/** The text between a script's operators, where those inside quotes do not count. */
const simpleCommand = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^;&|()`\n'"\\])+/gs
const beforeProgram = /^(?:(?:[!{]|if|then|elif|else|while|until|do|time|exec|\w+=(?:'[^']*'|"[^"]*"|[^\s'"])*)\s+)+/

/** What a rule for `git push *` should also stop: `A=1 git push`, `/usr/bin/git push`, `sh -c 'cd x && git push'`. */
const innerCommands = ({ command, args }: ShellRequest): Array<string> => {
  const program = basename(command)
  const flag = /^(ba|da|z|k|fi)?sh$/.test(program) ? args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg)) : -1
  const script = flag < 0 ? "" : (args.slice(flag).find((arg) => !arg.startsWith("-")) ?? "")
  const parts = (script.match(simpleCommand) ?? []).map((part) => part.trim().replace(beforeProgram, ""))
  return [plainCommand(command, args), plainCommand(program, args), ...parts]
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
  // A rule for `*` is the default for commands that no other rule names, so it has no say over one that is named.
  const namedAction = (text: string): string | undefined => {
    const rule = rules[deciding(text)]
    return rule?.pattern === "*" ? undefined : rule?.action
  }
  const restricted = new Set([
    ...[plain, quoted].filter((text) => namedAction(text) === "deny"),
    ...innerCommands(request).filter((text) => text !== plain && (namedAction(text) ?? "allow") !== "allow"),
  ])
  restricted.delete(line)
  return { line, restricted: [...restricted] }
}
