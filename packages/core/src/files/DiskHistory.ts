import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { History } from "../lines/History.js"
import { logFault } from "../telemetry.js"
import { defaultMaxBytes, openDiskStore } from "./DiskStore.js"
import { Segment } from "./Segment.js"

/** `History` in files. */
export const DiskHistory = {
  /**
   * Keeps up to `maxBytes` (64 MiB) a session, in private files under `directory` (the temporary one). They
   * have no name once they are open, so they go with the session, and with a host that crashes. Where nothing can
   * be written, a session keeps as many lines as it would in memory, and one warning is logged.
   */
  layer: (
    options: { readonly maxBytes?: number | undefined; readonly directory?: string | undefined } = {},
  ): Layer.Layer<History, never, FileSystem> => {
    const { maxBytes = defaultMaxBytes, directory } = options
    return Layer.effect(
      History,
      Effect.gen(function* () {
        const fs = yield* FileSystem
        let hasWarned = false
        const onFault = (cause: unknown): Effect.Effect<void> => {
          if (hasWarned) return Effect.void
          hasWarned = true
          return logFault(
            `History cannot be kept in ${directory ?? "the temporary directory"}, so less of it is kept, in memory`,
            cause,
          )
        }
        const openSegment = () => Segment.nameless(fs, directory)
        return { open: (store) => openDiskStore({ ...store, maxBytes, firstLine: 0, openSegment, onFault }) }
      }),
    )
  },
}
