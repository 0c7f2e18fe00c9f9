import type { LocalToolboxOptions } from "../openToolbox.js"
import { Mount } from "./mount.js"
import { hooksV1, type InputV1 } from "./v1.js"
import { type ContextV2, setupV2 } from "./v2.js"

/** A plugin module's default export. opencode 1.x calls `server`, and 2.x calls `setup`. */
export interface OpencodePlugin {
  readonly id: string
  server(input: InputV1): Promise<object>
  setup(context: ContextV2): Promise<() => Promise<void>>
}

/** The plugin with other rules than the default's, such as `{ rules: { environment: "inherit" } }`. */
export const createPlugin = (options: Pick<LocalToolboxOptions, "driver" | "rules"> = {}): OpencodePlugin => ({
  id: "local-pty",
  server: async (input) => hooksV1(new Mount(options), input),
  setup: (context) => setupV2(new Mount(options), context),
})

/** The six tools for opencode 1.x and 2.x. */
export default createPlugin()
