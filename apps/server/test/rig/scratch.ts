import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { onTestFinished } from "vitest"

/** A directory that goes when the test ends. */
export const scratch = () => {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-server-")))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  return path
}

export const onDisk = <A>(effect: Effect.Effect<A, unknown, FileSystem>) =>
  Effect.runPromise(Effect.provide(effect, NodeFileSystem.layer))
