/** A request to the daemon failed. The message gives the cause and the way out. */
export class DaemonError extends Error {
  constructor(
    /** `absent`: none runs. `unusable`: none can. `foreign`: it is another release's, or user's. `lost`: it went mid-call. */
    readonly kind: "absent" | "unusable" | "foreign" | "lost" | "refused",
    message: string,
    /** The library's own error, if that is why the daemon refused. */
    readonly fields?: { readonly _tag: string; readonly message: string } | undefined,
  ) {
    super(message)
  }
}

export const isDaemonError = (error: unknown, ...kinds: Array<DaemonError["kind"]>): error is DaemonError =>
  error instanceof DaemonError && kinds.includes(error.kind)
