import { Buffer } from "node:buffer"
import { randomUUID } from "node:crypto"
import { dirname } from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"

/**
 * Replaces a file so that a reader, a crash or another writer finds the old content or the new, never a part.
 * It creates the folder, writes through a symlink, and keeps the file's mode unless one is given.
 */
export const writeAtomically = (
  path: string,
  content: Uint8Array | string,
  options: { readonly mode?: number } = {},
): Effect.Effect<void, PlatformError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const exists = yield* fs.exists(path)
    const target = exists ? yield* fs.realPath(path) : path
    const mode = options.mode ?? (exists ? (yield* fs.stat(target)).mode & 0o777 : undefined)
    const draft = `${target}.${randomUUID()}.tmp`
    yield* fs.makeDirectory(dirname(target), { recursive: true })
    yield* fs.open(draft, { flag: "wx", mode: mode ?? 0o666 }).pipe(
      Effect.tap((file) => file.writeAll(Buffer.from(content))),
      Effect.tap((file) => file.sync),
      Effect.scoped,
      // The umask has narrowed the mode given to `open`.
      Effect.andThen(mode === undefined ? Effect.void : fs.chmod(draft, mode)),
      Effect.andThen(fs.rename(draft, target)),
      Effect.onError(() => Effect.ignore(fs.remove(draft))),
      Effect.uninterruptible,
    )
  })
