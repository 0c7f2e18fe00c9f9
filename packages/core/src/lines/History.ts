import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { Replaceable } from "../service.js"
import type { Block } from "./Block.js"
import { openDiskStore } from "./DiskStore.js"
import { MemoryStore } from "./MemoryStore.js"

/** One session's settled lines. It may forget the oldest, and never fails. */
export interface LineStore {
  /** The offset of the oldest line kept. */
  readonly start: number
  /** Adds the lines that follow the last. It runs on the output path, so it must be quick and must not throw. */
  append(block: Block): void
  /** Some lines that include the one at `offset`, or if that is gone the oldest kept. Undefined if none is left. */
  read(offset: number): Effect.Effect<Block | undefined>
}

/** What a session offers its store. */
export interface StoreOptions {
  /** The size of the session's raw buffer, in UTF-16 units. */
  readonly maxOutput: number
  /** Pauses the program, while the store is too far behind, and lets it go on. */
  readonly hold: (holding: boolean) => void
}

/** Stores settled lines. The default keeps them in memory: as many characters as the raw buffer. */
export class History extends Replaceable<
  History,
  {
    /** The scope closes when the session is removed. */
    open(options: StoreOptions): Effect.Effect<LineStore, never, Scope.Scope>
  }
>()("ptyard/History", { open: ({ maxOutput }) => Effect.sync(() => new MemoryStore(maxOutput)) }) {
  /**
   * Keeps up to `maxBytes` (64 MiB) a session, in a private file under `directory` (the temporary one). The file
   * has no name once it is open, so it goes with the session, and with a host that crashes.
   */
  static layerDisk(
    options: { readonly maxBytes?: number | undefined; readonly directory?: string | undefined } = {},
  ): Layer.Layer<History, never, FileSystem> {
    const { maxBytes = 64 * 1_048_576, directory } = options
    return Layer.effect(
      History,
      Effect.map(FileSystem, (fs) => ({ open: ({ hold }) => openDiskStore({ fs, maxBytes, directory, hold }) })),
    )
  }
}
