import { type Machine, SpawnError } from "@ptyard/core"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** What a fake machine has on it. */
export interface FakeMachineOptions {
  /** The directories that exist, with their parents. By default, every directory does. */
  readonly directories?: ReadonlyArray<string>
  /** Symbolic links, from an absolute path to its target. */
  readonly links?: Readonly<Record<string, string>>
  /** Where relative paths start. Default `/home/user`. */
  readonly cwd?: string
  /** The variables that programs inherit. Default: a `HOME`, `USER`, `PATH`, `LANG`, and `SHELL=/bin/sh`. */
  /** The system whose rules a registry follows, such as `darwin` or `win32`. The terminal stays Linux's. */
  readonly platform?: string
  readonly environment?: Readonly<Record<string, string>>
}

const home = "/home/user"

/** Linux gives up on a path after as many. */
const mostLinks = 40

const refuse = (reason: SpawnError["reason"], message: string) => Effect.fail(new SpawnError({ reason, message }))

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1)

/** A `Machine` in memory. A test may change its links and variables at any time. */
export class FakeMachine implements Context.Tag.Service<Machine> {
  readonly platform: string | undefined
  /** Undefined while every directory exists. */
  readonly directories: Set<string> | undefined
  readonly links: Map<string, string>
  /** The text of each plain file, by path. `stage` puts its files here. */
  readonly files = new Map<string, string>()
  readonly variables: Record<string, string>
  readonly #cwd: string
  readonly #staged = new Map<string, string>()
  readonly #hasProgram: (command: string) => boolean

  /** @internal */
  constructor(options: FakeMachineOptions, hasProgram: (command: string) => boolean) {
    this.platform = options.platform
    this.#cwd = options.cwd ?? home
    this.#hasProgram = hasProgram
    this.directories = options.directories && new Set([this.#cwd, ...options.directories])
    this.links = new Map(Object.entries(options.links ?? {}))
    this.variables = {
      ...(options.environment ?? {
        HOME: home,
        USER: "user",
        PATH: "/usr/bin:/bin",
        LANG: "C.UTF-8",
        SHELL: "/bin/sh",
      }),
    }
  }

  readonly defaultShell: Effect.Effect<string> = Effect.sync(() => this.variables.SHELL ?? "/bin/sh")

  readonly environment: Effect.Effect<Readonly<Record<string, string>>> = Effect.sync(() => ({ ...this.variables }))

  readonly resolveDirectory = (path: string, base?: string): Effect.Effect<string, SpawnError> =>
    Effect.suspend(() => {
      const directory = this.#canonical(path, base ?? this.#cwd)
      if (directory === undefined) return refuse("DirectoryNotUsable", `${path} is a loop of links.`)
      if (this.files.has(directory)) return refuse("DirectoryNotUsable", `${path} is not a directory.`)
      return this.directories === undefined || this.#isKnownDirectory(directory)
        ? Effect.succeed(directory)
        : refuse("DirectoryNotFound", `The directory ${path} does not exist.`)
    })

  readonly resolveExecutable = (
    command: string,
    where: { readonly cwd: string; readonly path: string | undefined },
  ): Effect.Effect<string, SpawnError> =>
    Effect.suspend(() => {
      const search = (where.path ?? "/usr/bin").split(":")
      const folder = command.includes("/") ? where.cwd : search.find((entry) => this.#mayHoldPrograms(entry))
      const file = folder === undefined ? undefined : this.#canonical(command, folder)
      if (file !== undefined && (this.files.has(file) || this.#isKnownDirectory(file)))
        return refuse("NotExecutable", `${command} is not an executable file.`)
      return file !== undefined && this.#hasProgram(command)
        ? Effect.succeed(file)
        : refuse("ProgramNotFound", `The program ${command} was not found.`)
    })

  readonly stage = (files: Readonly<Record<string, string>>): Effect.Effect<string> =>
    Effect.sync(() => {
      const key = JSON.stringify(Object.entries(files).sort())
      const directory = this.#staged.get(key) ?? `/tmp/ptyard-staged-${this.#staged.size + 1}`
      this.#staged.set(key, directory)
      this.directories?.add(directory)
      for (const [name, text] of Object.entries(files)) this.files.set(`${directory}/${name}`, text)
      return directory
    })

  #mayHoldPrograms(folder: string): boolean {
    return this.directories === undefined || folder.endsWith("/bin") || this.#isKnownDirectory(folder)
  }

  #isKnownDirectory(path: string): boolean {
    return path === "/" || [...(this.directories ?? [])].some((known) => `${known}/`.startsWith(`${path}/`))
  }

  #canonical(path: string, base: string): string | undefined {
    const rest = (path.startsWith("/") ? path : `${base}/${path}`).split("/")
    let walked: Array<string> = []
    let followed = 0
    for (let name = rest.shift(); name !== undefined; name = rest.shift()) {
      if (name === "..") walked.pop()
      if (name === "" || name === "." || name === "..") continue
      const target = this.links.get(`/${[...walked, name].join("/")}`)
      if (target === undefined) walked.push(name)
      else if (++followed > mostLinks) return undefined
      else {
        if (target.startsWith("/")) walked = []
        rest.unshift(...target.split("/"))
      }
    }
    return `/${walked.join("/")}`
  }
}
