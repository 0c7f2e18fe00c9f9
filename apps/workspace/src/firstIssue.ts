import { InvalidArgumentError } from "@ptyard/core"
import { issueOf } from "@ptyard/core/remote"
import type { ParseError } from "effect/ParseResult"

/** The first thing that a schema found wrong with `subject`, as an error. */
export const firstIssue = (subject: string, error: ParseError): InvalidArgumentError => {
  const { path, message: fault } = issueOf(error)
  const field = path.join(".")
  const message = `Invalid ${field ? `${field} in ${subject}` : subject}: ${fault}.`.slice(0, 500)
  return new InvalidArgumentError({ field: field || subject, message })
}
