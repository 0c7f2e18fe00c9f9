/** Not by `instanceof`: under jest, Node's own errors are of another realm than this code. */
const textIn = (error: unknown, field: string): string | undefined => {
  const value: unknown = Object(error)[field]
  return typeof value === "string" ? value : undefined
}

/** The `code` of a failed system call, such as `ENOENT`. */
export const errnoOf = (error: unknown): string | undefined => textIn(error, "code")

/** The message of whatever was thrown. */
export const messageOf = (error: unknown): string => textIn(error, "message") ?? String(error)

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
