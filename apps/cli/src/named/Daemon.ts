import type { SessionInfo } from "@ptyard/core"
import { DaemonError, findHome, findProject, Link, startDaemon, takeLostNotice } from "@ptyard/embed/daemon"
import type { Requests } from "../daemon/requests.js"
import { remark } from "../remark.js"

const namesShown = 50

const is = (error: unknown, ...kinds: Array<DaemonError["kind"]>): error is DaemonError =>
  error instanceof DaemonError && kinds.includes(error.kind)

/** The command line that runs this very program. */
export const ownCommand = (): ReadonlyArray<string> => [process.execPath, process.argv[1] ?? "ptyard"]

/** One command's way to the daemon, for one project. */
export class Daemon {
  readonly link: Link
  readonly #madeAt = Date.now()

  constructor(project: string | undefined) {
    this.link = new Link(findHome(), findProject(project))
  }

  /** Calls one of the daemon's own routes. */
  async call<Name extends keyof Requests>(name: Name, body: Requests[Name]["body"]): Promise<Requests[Name]["reply"]> {
    return JSON.parse(await this.link.call(`/daemon/${name}`, JSON.stringify(body)))
  }

  /** Calls a member of a terminal's session. */
  async session<A>(name: string, member: string, body: object = {}): Promise<A> {
    return JSON.parse(await this.link.call(`/pty-sessions/${encodeURIComponent(name)}/${member}`, JSON.stringify(body)))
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
  async about<A>(names: ReadonlyArray<string>, request: Promise<A>): Promise<A> {
    try {
      return await this.orElse(request, () => Promise.reject(this.#unknown(names, [])))
    } catch (error) {
      if (!is(error, "refused") || error.fields?._tag !== "SessionNotFoundError") throw error
      const sessions: ReadonlyArray<SessionInfo> = JSON.parse(await this.link.call("/pty-sessions/list"))
      throw this.#unknown(
        names,
        sessions.map(({ id }) => id),
      )
    }
  }

  #unknown(names: ReadonlyArray<string>, existing: ReadonlyArray<string>): Error {
    const name = names.find((one) => !existing.includes(one)) ?? names[0]
    const more = existing.length > namesShown ? ` and ${existing.length - namesShown} more` : ""
    const others =
      existing.length === 0
        ? "It has none: see ptyard start --help, and ptyard list --all for other projects'."
        : `It has ${existing.slice(0, namesShown).join(", ")}${more}.`
    return new Error(`No terminal is named ${JSON.stringify(name)} in the project ${this.link.project}. ${others}`)
  }
}
