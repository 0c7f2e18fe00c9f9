import { InvalidArgumentError } from "@ptyard/core"
import { ArrayFormatter, type ArrayFormatterIssue, type ParseError } from "effect/ParseResult"

const format = (error: ParseError): Pick<ArrayFormatterIssue, "path" | "message"> => {
  try {
    return ArrayFormatter.formatErrorSync(error)[0] ?? { path: [], message: "it has the wrong shape" }
  } catch {
    // The formatter quotes the value by recursion, and JSON.parse gives values far deeper than the stack.
    return { path: [], message: "a value is nested too deeply" }
  }
}

/** The first thing that a schema found wrong with `subject`, and where. Cut short, since it may quote the value. */
export const firstIssue = (subject: string, error: ParseError): InvalidArgumentError => {
  const { path, message } = format(error)
  const field = path.map(String).join(".")
  const place = field === "" ? subject : `${field} in ${subject}`
  return new InvalidArgumentError({ field: field || subject, message: `Invalid ${place}: ${message}.`.slice(0, 500) })
}
