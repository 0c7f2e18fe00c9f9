import type { IncomingMessage } from "node:http"
import { InvalidArgumentError, type Rules } from "@ptyard/core"
import type { Yard } from "@ptyard/embed"

type Authorized = string | Yard | null | undefined

/** What to serve, and to whom. `Request` is your framework's, such as Express's. */
export interface HandlerOptions<Request extends IncomingMessage = IncomingMessage> {
  /** Where the routes are in the whole URL, such as `/terminals`. By default at the root. */
  readonly prefix?: string | undefined
  /** The directories that terminals may start in. The first is the default. */
  readonly projects: ReadonlyArray<string>
  /** Gives the name of the caller, who reaches only that owner's terminals, or nothing for a 401. Or give the `yard`. */
  readonly authorize: (request: Request) => Authorized | Promise<Authorized>
  /** The origins whose pages may call the routes. Only on loopback does the server's own go without saying. */
  readonly cors?: ReadonlyArray<string> | undefined
  /** Also serves the web terminal, at the prefix. */
  readonly page?: boolean | undefined
  /** Serves your own registry, in which a caller has the sessions of `yard.forOwner(name)`. */
  readonly yard?: Yard | undefined
  /** Without a `yard`: overrides of `presets.server`, such as `maxSessionsPerOwner`. */
  readonly rules?: Partial<Rules> | undefined
}

export const checkOptions = ({
  prefix = "",
  projects,
  authorize,
  cors = [],
  yard,
  rules,
}: HandlerOptions<never>): void => {
  const must = (holds: boolean, field: string, be: string): void => {
    if (!holds) throw new InvalidArgumentError({ field, message: `${field} must be ${be}.` })
  }
  const isTexts = (list: unknown): boolean => Array.isArray(list) && list.every((one) => typeof one === "string")
  must(typeof authorize === "function", "authorize", "a function that gives the caller's name, or nothing to refuse")
  must(isTexts(projects) && projects.length > 0, "projects", 'a list of one or more directories, such as ["."]')
  must(/^(\/[\w.~@%+-]+)*\/?$/.test(prefix), "prefix", "a plain path, such as /terminals")
  must(isTexts(cors), "cors", "a list of origins")
  must(yard === undefined || yard?.layer !== undefined, "yard", "what open() resolves to")
  must(yard === undefined || rules === undefined, "rules", "given to open(), when there is a yard")
}
