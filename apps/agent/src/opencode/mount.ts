import type { PermissionRequest } from "@ptyard/core"
import { type LocalToolbox, type LocalToolboxOptions, openToolbox } from "../openToolbox.js"
import type { Caller } from "../Toolbox.js"
import { patternsForScript, type Rule, wordingOf } from "./shellRules.js"

/** A call as both versions of opencode make it. `worktree` is `/` outside a repository. */
export interface ChatCall extends Pick<Caller, "directory" | "notify" | "signal"> {
  readonly chat: string
  readonly worktree: string
  /** Resolves if opencode's rules, or the person, allow it. */
  readonly ask: (question: Question) => Promise<void>
  /** The shell permission's rules for this agent in this chat, in order, if opencode tells them. */
  readonly shellRules: () => Promise<ReadonlyArray<Rule> | undefined>
}

/** What opencode matches its rules against, and what "always allow" adds to them. */
export interface Question {
  readonly kind: PermissionRequest["kind"]
  readonly patterns: Array<string>
  readonly always: Array<string>
  readonly metadata: Record<string, string>
}

/** opencode cuts a reply at 2,000 lines, our tags and notices among them. */
const maxReadLines = 1_900

/** opencode's rules cannot escape a wildcard, so saving text that has one would allow more than was shown. */
const saved = (text: string, pattern: string): Array<string> => (/[*?]/.test(text) ? [] : [pattern])

const questionOf = async (request: PermissionRequest, call: ChatCall): Promise<Question> => {
  if (request.kind === "shell") {
    const { kind } = request
    const rules = await call.shellRules()
    const { line, restricted } = wordingOf(request, rules)
    const isEntered = request.session !== undefined
    const patterns = isEntered ? patternsForScript(request.commandLine, rules) : [line, ...restricted]
    const command = isEntered ? request.commandLine : line
    return { kind, patterns, always: patterns.flatMap((text) => saved(text, text)), metadata: { command } }
  }
  const { kind, directory } = request
  const pattern = `${directory.replace(/\/$/, "")}/*`
  return { kind, patterns: [pattern], always: saved(directory, pattern), metadata: { parentDir: directory } }
}

/** The tools as one loaded plugin holds them. No driver is loaded until the first call. */
export class Mount {
  #toolbox: Promise<LocalToolbox> | undefined

  constructor(private readonly options: LocalToolboxOptions) {}

  /** Gives the reply's parts, or throws: opencode shows the model an error's message. */
  async call(name: string, args: unknown, call: ChatCall): Promise<Array<string>> {
    this.#toolbox ??= openToolbox({ ...this.options, maxReadLines })
    const { text, isError, notices } = await (await this.#toolbox).call(name, args, {
      owner: call.chat,
      directory: call.directory,
      project: call.worktree === "/" ? undefined : call.worktree,
      permission: (request) =>
        questionOf(request, call)
          // A line such as `done` holds no command.
          .then((question) => (question.patterns.length > 0 ? call.ask(question) : undefined))
          .then(() => true),
      notify: call.notify,
      signal: call.signal,
    })
    if (isError) throw new Error([text, ...notices].join("\n"))
    return [text, ...notices]
  }

  async closeChat(chat: string): Promise<void> {
    await (await this.#opened())?.closeOwner(chat)
  }

  async close(): Promise<void> {
    await (await this.#opened())?.close()
  }

  /** A toolbox that failed to open has told its callers why, and holds nothing. */
  async #opened(): Promise<LocalToolbox | undefined> {
    return this.#toolbox?.catch(() => undefined)
  }
}
