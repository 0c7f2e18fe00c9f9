import { randomUUID } from "node:crypto"
import { mkdir, readdir, rm, writeFile } from "node:fs/promises"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { because, type ServerError } from "../ServerError.js"
import { defaultDataDirectory } from "./dataDirectory.js"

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

/** Keeps the link in a private file until the scope closes, and gives the file's path. */
export const keepLink = (dir: string | undefined, link: string): Effect.Effect<string, ServerError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({
      try: () => saveLink(folderIn(dir), link),
      catch: (error) => because("Cannot save the link")(error as Error),
    }),
    (saved) => Effect.ignore(Effect.tryPromise(() => rm(saved))),
  )
