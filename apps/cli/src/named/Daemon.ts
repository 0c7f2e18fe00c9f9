import type { SessionInfo } from "@ptyard/core"
import type { BodyOf, CallName, ErrorFields, ResultOf } from "@ptyard/core/internal"
import { DaemonError, findHome, findProject, Link, startDaemon, takeLostNotice } from "@ptyard/embed/daemon"
import { remark } from "../remark.js"

const namesShown = 50

const is = (error: unknown, ...kinds: Array<DaemonError["kind"]>): error is DaemonError =>
  error instanceof DaemonError && kinds.includes(error.kind)

/** The library's own error, if that is why the daemon refused a request. */
export const causeOf = (error: unknown): ErrorFields | undefined => (is(error, "refused") ? error.fields : undefined)

export const isGone = (error: unknown): boolean => causeOf(error)?._tag === "SessionNotFoundError"

/** The command line that runs this very program. */
export const ownCommand = (): ReadonlyArray<string> => [process.execPath, process.argv[1] ?? "ptyard"]

/** A terminal by its name, or by its description, which never stands for a later one of that name. */
export type Named = string | Pick<SessionInfo, "id" | "createdAt">

export const nameOf = (terminal: Named): string => (typeof terminal === "string" ? terminal : terminal.id)

/** One command's way to the daemon's routes, for one project. */
export class Daemon {
  readonly link: Link
  readonly #madeAt = Date.now()

  constructor(project: string | undefined) {
    this.link = new Link(findHome(), findProject(project))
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

  /** Makes a request, and starts the daemon if that finds none. */
  async starting<A>(request: () => Promise<A>): Promise<A> {
    return this.orElse(request(), async () => {
      await startDaemon(this.link.home, ownCommand())
      return request()
    })
  }

  /** A request's answer; or if no daemon runs, the other one, after a word about any terminals that were lost. */
  async orElse<A>(request: Promise<A>, otherwise: () => A | Promise<A>): Promise<A> {
    try {
      return await request
    } catch (error) {
      if (!is(error, "absent")) throw error
      const lost = takeLostNotice(this.link.home, this.#madeAt)
      if (lost !== undefined) remark(lost)
      return otherwise()
    }
  }

  /** A request about these terminals. If one is unknown, the error lists those that exist. */
  async about<A>(names: ReadonlyArray<string>, request: () => Promise<A>): Promise<A> {
    if (names.includes("")) throw new Error("The name is empty. Is it a shell variable that was not set?")
    try {
      return await this.orElse(request(), () => Promise.reject(this.#unknown(names, [])))
    } catch (error) {
      if (!isGone(error)) throw error
      const existing = (await this.list()).map(({ id }) => id)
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
