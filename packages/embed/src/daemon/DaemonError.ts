import type { ErrorFields } from "@ptyard/core/internal"

/** A request to the daemon failed. The message gives the cause and the way out. */
export class DaemonError extends Error {
  constructor(
    /** `absent`: none runs. `unusable`: none can. `lost`: it went mid-call. */
    readonly kind: "absent" | "unusable" | "lost" | "refused",
    message: string,
    /** The library's own error, if that is why the daemon refused. */
    readonly fields?: ErrorFields | undefined,
  ) {
    super(message)
  }
}
