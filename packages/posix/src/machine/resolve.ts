import { accessSync, closeSync, constants, lstatSync, openSync, readSync, realpathSync, statSync } from "node:fs"
import { isAbsolute, sep } from "node:path"
import { SpawnError } from "@ptyard/core"
import * as Either from "effect/Either"
import { errnoOf, messageOf } from "../errno.js"
import { isShortage, outOfResources } from "../shortage.js"
import { windowsCandidates, windowsVariable } from "./windowsPrograms.js"

/** Where `execvp` looks when there is no `PATH`. */
const defaultPath = "/bin:/usr/bin"
/** How much of a `#!` line the kernel reads. */
const shebangBytes = 256
/** A package runner can make `PATH` thousands of characters long. */
const shownPathLength = 200
const windows = process.platform === "win32"

/** The `PATH` among a program's variables. */
export const pathIn = (env: Readonly<Record<string, string>>): string | undefined =>
  windows ? windowsVariable(env, "PATH") : env.PATH

const refuse = (reason: SpawnError["reason"], message: string, cause?: unknown): Either.Either<never, SpawnError> =>
  Either.left(new SpawnError({ reason, message, cause }))

/** Unlike `path.resolve`, leaves `..` for the kernel, which follows a symlink first. */
const under = (base: string, path: string): string =>
  isAbsolute(path) ? path : `${base.endsWith(sep) ? base : base + sep}${path}`

export const resolveDirectory = (path: string, base = "."): Either.Either<string, SpawnError> => {
  const wanted = base === "." ? path || "." : under(base, path)
  const name = JSON.stringify(wanted)
  try {
    const canonical = realpathSync.native(wanted)
    if (!statSync(canonical).isDirectory()) return refuse("DirectoryNotUsable", `${name} is not a directory.`)
    accessSync(canonical, constants.X_OK)
    return Either.right(canonical)
  } catch (cause) {
    // Bun opens a directory to resolve it.
    if (isShortage(cause)) return Either.left(outOfResources(`The directory ${name} could not be opened`, cause))
    return errnoOf(cause) === "ENOENT"
      ? refuse("DirectoryNotFound", `The directory ${name} does not exist. Create it, or give another.`, cause)
      : refuse("DirectoryNotUsable", `The directory ${name} cannot be entered: ${messageOf(cause)}`, cause)
  }
}

const kindOf = (file: string): "runnable" | "missing" | "not a file" | "not permitted" => {
  try {
    // A program from the Microsoft Store, such as pwsh, is a kind of link that cannot be followed.
    const stats = (windows ? lstatSync : statSync)(file, { throwIfNoEntry: false })
    if (stats === undefined) return "missing"
    if (windows && stats.isSymbolicLink()) return "runnable"
    if (!stats.isFile()) return "not a file"
    accessSync(file, constants.X_OK)
    return "runnable"
  } catch (error) {
    return errnoOf(error) === "EACCES" && isVisible(file) ? "not permitted" : "missing"
  }
}

const isVisible = (file: string): boolean => Either.isRight(Either.try(() => statSync(file)))

const interpreterOf = (file: string): string | undefined => {
  const head = Buffer.alloc(shebangBytes)
  try {
    const fd = openSync(file, "r")
    try {
      return /^#![ \t]*([^ \t\n\0]+)/.exec(head.toString("utf8", 0, readSync(fd, head)))?.[1]
    } finally {
      closeSync(fd)
    }
  } catch {
    // A program may be executable without being readable.
    return undefined
  }
}

/** After the fork, a failed `exec` looks like a program that ran and failed. So this finds out beforehand. */
export const resolveExecutable = (
  command: string,
  where: { readonly cwd: string; readonly path: string | undefined },
): Either.Either<string, SpawnError> => {
  const name = JSON.stringify(command)
  const isPath = command.includes("/") || command.includes(sep)
  const path = where.path ?? (windows ? "" : defaultPath)
  const places = isPath ? [where.cwd] : path.split(":").map((entry) => under(where.cwd, entry))
  const candidates = windows
    ? windowsCandidates(command, { ...where, pathExt: process.env.PATHEXT })
    : places.map((place) => under(place, command))
  let obstacle: string | undefined
  for (const file of candidates) {
    const kind = kindOf(file)
    if (kind === "not permitted") obstacle ??= `${file} lacks permission to execute. Grant it with chmod +x.`
    if (kind === "not a file" && isPath) obstacle ??= `${file} is not a regular file.`
    if (kind !== "runnable") continue
    const interpreter = windows ? undefined : interpreterOf(file)
    if (interpreter === undefined || kindOf(under(where.cwd, interpreter)) === "runnable")
      return Either.right(file.replaceAll("/./", "/"))
    obstacle ??= `the interpreter in its #! line, ${JSON.stringify(interpreter)}, is missing or not executable.`
  }
  const shownPath = path.length > shownPathLength ? `${path.slice(0, shownPathLength)}…` : path
  const remedy = /\s/.test(command) ? "Give its arguments apart from it." : "Install it, or give its full path."
  return obstacle === undefined
    ? refuse(
        "ProgramNotFound",
        `The program ${name} was not found${isPath ? "" : ` in PATH (${shownPath})`}. ${remedy}`,
      )
    : refuse("NotExecutable", `The program ${name} cannot be run: ${obstacle}`)
}
