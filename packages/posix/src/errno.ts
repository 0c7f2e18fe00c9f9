/** The `code` of a failed system call, such as `ENOENT`. */
export const errnoOf = (error: unknown): string | undefined =>
  error instanceof Object && "code" in error && typeof error.code === "string" ? error.code : undefined

/** The message of whatever was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** For a call that fails as a matter of course. Its error's stack would cost many times what the call does. */
export const orUndefined = <A>(call: () => A): A | undefined => {
  const { stackTraceLimit } = Error
  // Not an assignment, which would throw in a host that has frozen its built-ins.
  Reflect.set(Error, "stackTraceLimit", 0)
  try {
    return call()
  } catch {
    return undefined
  } finally {
    Reflect.set(Error, "stackTraceLimit", stackTraceLimit)
  }
}
