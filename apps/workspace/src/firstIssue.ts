import { InvalidArgumentError } from "@ptyard/core"
import { ArrayFormatter, type ParseError } from "effect/ParseResult"

/** The first thing that a schema found wrong with `subject`, as one line. */
export const firstIssue = (subject: string, error: ParseError): InvalidArgumentError => {
  const [issue] = ArrayFormatter.formatErrorSync(error)
  const field = [subject, ...(issue?.path ?? [])].map(String).join(".")
  return new InvalidArgumentError({ field, message: `${field}: ${issue?.message.slice(0, 300)}.` })
}
