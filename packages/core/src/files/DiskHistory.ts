import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { History } from "../lines/History.js"
import { openDiskStore } from "./DiskStore.js"

/** `History` in files. */
export const DiskHistory = {
  /**
   * Keeps up to `maxBytes` (64 MiB) a session, in private files under `directory` (the temporary one). They
   * have no name once they are open, so they go with the session, and with a host that crashes.
   */
  layer: (
    options: { readonly maxBytes?: number | undefined; readonly directory?: string | undefined } = {},
  ): Layer.Layer<History, never, FileSystem> => {
    const { maxBytes = 64 * 1_048_576, directory } = options
    return Layer.effect(
      History,
      Effect.map(FileSystem, (fs) => ({ open: ({ hold }) => openDiskStore({ fs, maxBytes, directory, hold }) })),
    )
  },
}
