import { win32 } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type DriverError, Machine, type Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { Foreground, Shell } from "../api/schemas.js"

const loginShells = ["bash", "dash", "fish", "ksh", "sh", "zsh"]
const unlikeSh = ["fish", "nu"]

/** Windows' rules take both kinds of slash. */
const nameOf = (path: string): string => win32.basename(path).replace(/\.exe$/i, "")

/** A shell that is given nothing else to do is a login shell. After `-c` and a script, `-l` would be its `$0`. */
export const argumentsFor = (command: string, args: ReadonlyArray<string> = []): ReadonlyArray<string> =>
  args.length === 0 && loginShells.includes(nameOf(command)) ? ["-l"] : args

const existing = (candidates: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<string>, DriverError, Machine> =>
  Effect.gen(function* () {
    const machine = yield* Machine
    const { PATH, Path } = yield* machine.environment
    const where = { cwd: "/", path: PATH ?? Path }
    const found = yield* Effect.allSuccesses(candidates.map((command) => machine.resolveExecutable(command, where)))
    return [...new Set(found)]
  })

const windowsShells = Effect.gen(function* () {
  const { COMSPEC, ComSpec } = yield* (yield* Machine).environment
  return yield* existing(["pwsh", "powershell", COMSPEC ?? ComSpec ?? "cmd.exe"])
})

/** What a terminal with no command runs. */
export const defaultShell = (platform: string): Effect.Effect<string, DriverError, Machine> =>
  Effect.gen(function* () {
    const [preferred] = platform === "win32" ? yield* windowsShells : []
    return preferred ?? (yield* (yield* Machine).defaultShell)
  })

/** The shells that can be run, the default one first. */
export const listShells = (platform: string): Effect.Effect<ReadonlyArray<Shell>, DriverError, Machine | FileSystem> =>
  Effect.gen(function* () {
    const registered = yield* Effect.orElseSucceed((yield* FileSystem).readFileString("/etc/shells"), () => "/bin/sh")
    const paths = yield* platform === "win32"
      ? windowsShells
      : existing([yield* defaultShell(platform), ...(registered.match(/^\/\S+/gm) ?? [])])
    return paths.map((path) => ({ path, name: nameOf(path), acceptable: !unlikeSh.includes(nameOf(path)) }))
  })

/** The programs that ending the terminal would cut short: any but a shell that waits at its prompt. */
export const programsAtWork = (session: Session): Effect.Effect<typeof Foreground.Type> =>
  Effect.gen(function* () {
    const { command, args, pid } = yield* session.info
    const foreground = yield* session.foreground
    const name = foreground?.name ?? nameOf(command)
    const hasScript = args.some((arg) => !/^(--.*|-[^c]*)$/.test(arg))
    const isShell = foreground?.pid === pid && [...loginShells, ...unlikeSh].includes(name) && !hasScript
    // A command may be a loop or a `read` of the shell's own.
    const isAtPrompt = isShell && (yield* session.commands).at(-1)?.outcome !== "running"
    const jobs = yield* session.background
    return { program: isAtPrompt ? null : name, background: jobs ? [...new Set(jobs.map((job) => job.name))] : null }
  })
