import type { SessionInfo } from "@ptyard/core"
import type { BodyOf, CallName, ErrorFields, ResultOf } from "@ptyard/core/internal"
import { DaemonError, findHome, findProject, isDaemonError, Link } from "@ptyard/embed/daemon"

const namesShown = 50

/** The library's own error, if that is why the daemon refused a request. */
export const causeOf = (error: unknown): ErrorFields | undefined =>
  isDaemonError(error, "refused") ? error.fields : undefined

export const isGone = (error: unknown): boolean => causeOf(error)?._tag === "SessionNotFoundError"

/** The command line that runs this very program. */
export const ownCommand = (): ReadonlyArray<string> => [process.execPath, process.argv[1] ?? "ptyard"]

/** A terminal by its name, or by its description, which never stands for a later one of that name. */
export type Named = string | Pick<SessionInfo, "id" | "createdAt">

export const nameOf = (terminal: Named): string => (typeof terminal === "string" ? terminal : terminal.id)

/** One command's way to the daemon's routes, for one project. */
export class Daemon {
  readonly link: Link

  constructor(project: string | undefined) {
    this.link = new Link(findHome(), findProject(project), ownCommand)
  }

  async post<A>(path: string, body: object = {}): Promise<A> {
    return JSON.parse(await this.link.call(path, JSON.stringify(body)))
  }

  list(): Promise<ReadonlyArray<SessionInfo>> {
    return this.post("/pty-sessions/list")
  }

  /** Makes one of a session's calls. If the terminal is unknown, the error lists those that exist. */
  call<Name extends CallName>(terminal: Named, call: Name, body?: BodyOf<Name>): Promise<ResultOf<Name>> {
    return this.about([nameOf(terminal)], () => this.post(pathOf(terminal, call), body as object))
  }

  /** The same for a call that is a stream, whose items come in batches. */
  async *follow<Name extends CallName>(
    terminal: Named,
    call: Name,
    body: BodyOf<Name>,
  ): AsyncIterable<ReadonlyArray<ResultOf<Name>>> {
    const answer = () => this.link.follow(pathOf(terminal, call), JSON.stringify(body))
    for await (const lines of await this.about([nameOf(terminal)], answer))
      yield lines.flatMap((line) => {
        const items: ReadonlyArray<ResultOf<Name>> | ErrorFields = JSON.parse(line)
        if ("message" in items) throw new Error(items.message)
        return items
      })
  }

  /** A request's answer, or `otherwise` if no daemon runs and the request was not one that starts it. */
  orElse<A>(request: Promise<A>, otherwise: () => A | Promise<A>): Promise<A> {
    return request.catch((error: unknown) => (isDaemonError(error, "absent") ? otherwise() : Promise.reject(error)))
  }

  /** A request about these terminals. If one is unknown, the error lists those that exist. */
  async about<A>(names: ReadonlyArray<string>, request: () => Promise<A>): Promise<A> {
    if (names.includes("")) throw new Error("The name is empty. Is it a shell variable that was not set?")
    try {
      return await this.orElse(request(), () => Promise.reject(this.#unknown(names, [])))
    } catch (error) {
      if (!isGone(error)) throw error
      const existing = (await this.orElse(this.list(), () => [])).map(({ id }) => id)
      throw names.every((name) => existing.includes(name)) ? error : this.#unknown(names, existing)
    }
  }

  #unknown(names: ReadonlyArray<string>, existing: ReadonlyArray<string>): Error {
    const name = names.find((one) => !existing.includes(one))
    const more = existing.length > namesShown ? ` and ${existing.length - namesShown} more` : ""
    const others =
      existing.length === 0
        ? "It has none: see ptyard start --help, and ptyard list --all for other projects'."
        : `It has ${existing.slice(0, namesShown).join(", ")}${more}.`
    const message = `No terminal is named ${JSON.stringify(name)} in the project ${this.link.project}. ${others}`
    return new DaemonError("refused", message, { _tag: "SessionNotFoundError", message })
  }
}

const pathOf = (terminal: Named, call: CallName): string =>
  `/pty-sessions/${encodeURIComponent(nameOf(terminal))}/${call}` +
  (typeof terminal === "string" ? "" : `?createdAt=${terminal.createdAt}`)
