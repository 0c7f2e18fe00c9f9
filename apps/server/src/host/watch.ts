import { randomUUID } from "node:crypto"
import { mkdir, readdir, rm, writeFile } from "node:fs/promises"
import { join } from "node:path"
import type { Owner } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { newSecret } from "../access/secrets.js"
import { Tokens } from "../access/Tokens.js"
import { PtyApi } from "../api/PtyApi.js"
import { page } from "../routes/page.js"
import { routes } from "../routes/routes.js"
import { because, type ServerError } from "../ServerError.js"
import { watchedOwner } from "../terminals/watchedOwner.js"
import { defaultDataDirectory } from "./dataDirectory.js"
import { listenOnPort, makeApp } from "./listen.js"
import { linkTo } from "./serve.js"

/** A file that holds the link to a running `watchInBrowser`. */
export interface WatchLink {
  readonly file: string
  readonly pid: number
}

const folderIn = (dir: string | undefined): string => join(dir ?? defaultDataDirectory(), "links")

const isRunning = ({ pid }: WatchLink): boolean => {
  try {
    // Signal 0 only asks whether it is there.
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

const linksIn = async (folder: string): Promise<Array<WatchLink>> => {
  const names = await readdir(folder).catch(() => [])
  return names
    .filter((name) => /^[1-9]\d*-.*\.txt$/.test(name))
    .map((name) => ({ file: join(folder, name), pid: Number.parseInt(name, 10) }))
}

const saveLink = async (folder: string, link: string): Promise<string> => {
  await mkdir(folder, { recursive: true, mode: 0o700 })
  for (const left of await linksIn(folder)) if (!isRunning(left)) await rm(left.file, { force: true })
  const file = join(folder, `${process.pid}-${randomUUID().slice(0, 8)}.txt`)
  await writeFile(file, `${link}\n`, { mode: 0o600, flag: "wx" })
  return file
}

/** The link files of the processes that are running `watchInBrowser` with this data directory. */
export const listWatchLinks = (dir?: string): Effect.Effect<ReadonlyArray<WatchLink>> =>
  Effect.promise(async () => (await linksIn(folderIn(dir))).filter(isRunning))

/**
 * Serves the web terminal for one owner's sessions, on loopback, until the scope closes. A person can watch them,
 * type into them and end them, but start none. The link signs in, and is also put in a file that only the user can
 * read, under the data directory `dir`.
 */
export const watchInBrowser = (
  owner: Owner,
  options: { readonly port?: number | undefined; readonly dir?: string | undefined } = {},
): Effect.Effect<{ readonly link: string; readonly file: string }, ServerError, Scope.Scope> =>
  Effect.gen(function* () {
    const token = newSecret()
    const app = yield* makeApp(
      Layer.provide(Layer.merge(routes(PtyApi, []), page), [watchedOwner(owner, process.cwd()), Tokens.layer([token])]),
    )
    const link = linkTo(yield* listenOnPort(app, options.port ?? 0), token)
    const file = yield* Effect.acquireRelease(
      Effect.tryPromise({
        try: () => saveLink(folderIn(options.dir), link),
        catch: (error) => because("Cannot save the link")(error as Error),
      }),
      (saved) => Effect.ignore(Effect.tryPromise(() => rm(saved))),
    )
    return { link, file }
  })
