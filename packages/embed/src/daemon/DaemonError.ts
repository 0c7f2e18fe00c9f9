/** A request to the daemon failed. The message gives the cause and the way out. */
export class DaemonError extends Error {
  constructor(
    /** `absent`: none runs. `unusable`: none can. `lost`: it went mid-call. */
    readonly kind: "absent" | "unusable" | "lost" | "refused",
    message: string,
    /** The library's own error, if that is why the daemon refused. */
    readonly fields?: { readonly _tag: string; readonly message: string } | undefined,
  ) {
    super(message)
  }
}
