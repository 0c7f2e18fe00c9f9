import { Machine, SpawnError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { messageOf } from "../errno.js"
import { resolveDirectory, resolveExecutable } from "./resolve.js"
import { StagedFiles } from "./StagedFiles.js"

const defaultShell = (): string => {
  if (process.platform === "win32") return process.env.ComSpec ?? "cmd.exe"
  const where = { cwd: "/", path: process.env.PATH }
  const found = [process.env.SHELL, "bash", "sh"].flatMap((shell) => (shell ? [resolveExecutable(shell, where)] : []))
  return found.find(Either.isRight)?.right ?? "/bin/sh"
}

const layer: Layer.Layer<Machine> = Layer.scoped(
  Machine,
  Effect.gen(function* () {
    const stage = new StagedFiles()
    yield* Effect.addFinalizer(() => Effect.sync(() => stage.clear()))
    return Machine.of({
      platform: process.platform,
      resolveDirectory: (path, base) => Effect.suspend(() => resolveDirectory(path, base)),
      resolveExecutable: (command, where) => Effect.suspend(() => resolveExecutable(command, where)),
      defaultShell: Effect.sync(defaultShell),
      environment: Effect.sync(() => ({ ...process.env }) as Record<string, string>),
      stage: (files) =>
        Effect.try({
          try: () => stage.put(files),
          catch: (cause) =>
            new SpawnError({
              reason: "Failed",
              message: `Temporary files could not be written: ${messageOf(cause)}. Check TMPDIR and the free space there.`,
              cause,
            }),
        }),
    })
  }),
)

/** The machine that this process runs on. */
export const LocalMachine = { layer } as const
