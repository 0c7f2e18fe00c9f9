// How Windows finds a program, as pure rules.
import { win32 } from "node:path"

/** What can be started. `PATHEXT` also lists scripts, such as `.JS`, that only a shell knows how to open. */
const runnable = [".com", ".exe", ".bat", ".cmd"]

/** The value of a variable, whose name has any case on Windows. */
export const windowsVariable = (env: Readonly<Record<string, string | undefined>>, name: string): string | undefined =>
  Object.entries(env).findLast(([other]) => other.toUpperCase() === name.toUpperCase())?.[1]

/**
 * The files that `command` may mean, in the order to try them. A name with no runnable extension is never one of them:
 * npm keeps a script for sh under that name, beside `npm.cmd`. The working directory is searched only if PATH names it.
 */
export const windowsCandidates = (
  command: string,
  where: { readonly cwd: string; readonly path: string | undefined; readonly pathExt: string | undefined },
): Array<string> => {
  const listed = (where.pathExt ?? "").toLowerCase().split(";")
  const extensions = [...new Set([...listed, ...runnable])].filter((extension) => runnable.includes(extension))
  const isComplete = runnable.includes(win32.extname(command).toLowerCase())
  const names = isComplete ? [command] : extensions.map((extension) => command + extension)
  // An entry may be quoted, and must be if it has a semicolon in it.
  const entries = (where.path?.match(/(?:"[^"]*"|[^;])+/g) ?? []).map((entry) => entry.replaceAll('"', ""))
  const places = /[\\/:]/.test(command) ? ["."] : entries
  return places.flatMap((place) => names.map((name) => win32.resolve(where.cwd, place, name)))
}
