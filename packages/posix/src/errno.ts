/** The `code` of a failed system call, such as `ENOENT`. */
export const errnoOf = (error: unknown): string | undefined =>
  error instanceof Object && "code" in error && typeof error.code === "string" ? error.code : undefined

/** The message of whatever was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
