import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import {
  type DriverError,
  type InvalidArgumentError,
  type Machine,
  type PtyDriver,
  presets,
  type Rules,
  Sessions,
} from "@ptyard/core"
import { DiskHistory } from "@ptyard/core/files"
import * as Layer from "effect/Layer"

/** The registry that the tools are made for: `presets.agent` under `rules`, with history on disk. */
export const agentSessions = (
  rules: Partial<Rules> = {},
): Layer.Layer<Sessions, InvalidArgumentError | DriverError, PtyDriver | Machine> =>
  Sessions.layer({ ...presets.agent, ...rules }).pipe(
    Layer.provide(DiskHistory.layer()),
    Layer.provide(NodeFileSystem.layer),
  )
