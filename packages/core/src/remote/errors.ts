import { ExpectError } from "../dialogue/expect.js"
import * as Errors from "../errors.js"

/** One of core's errors, as plain data. */
export interface ErrorFields {
  readonly _tag: string
  readonly message: string
  readonly [field: string]: unknown
}

/** The cause stays behind: it can be anything. */
export const fieldsOf = (error: { readonly _tag: string; readonly message: string }): ErrorFields => ({
  ...error,
  message: error.message,
  cause: undefined,
})

const classes = { ...Errors, ExpectError } as unknown as Readonly<Record<string, new (fields: object) => Error>>

/** The error again, as an instance of its class. One from a later release becomes a `DriverError`. */
export const errorFrom = ({ _tag, ...fields }: ErrorFields): Error => {
  const Class = Object.hasOwn(classes, _tag) ? classes[_tag] : undefined
  return Class ? new Class(fields) : new Errors.DriverError({ driver: "daemon", reason: "Failed", ...fields })
}
