import { existsSync, realpathSync } from "node:fs"
import { dirname, join, resolve } from "node:path"

/** A project that has been deleted may still have terminals, which must stay within reach. */
const canonical = (directory: string): string => (existsSync(directory) ? realpathSync(directory) : resolve(directory))

const checkoutAround = (directory: string): string | undefined => {
  if (existsSync(join(directory, ".git"))) return directory
  return dirname(directory) === directory ? undefined : checkoutAround(dirname(directory))
}

/** The project that names belong to: the one given, else the nearest directory with `.git` from `cwd` up, else `cwd`. */
export const findProject = (given: string | undefined, cwd = "."): string =>
  given === undefined ? (checkoutAround(canonical(cwd)) ?? canonical(cwd)) : canonical(given)
