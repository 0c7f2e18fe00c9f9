import { InvalidArgumentError } from "@ptyard/core"
import { ArrayFormatter, type ParseError, type ParseIssue } from "effect/ParseResult"

/** What a message shows of a value. The formatter would quote it whole, however large or deep. */
const sketchOf = (value: unknown): unknown => {
  if (typeof value === "string") return value.length > 80 ? `${value.slice(0, 80)}…` : value
  if (typeof value !== "object" || value === null) return value
  return { toString: () => (Array.isArray(value) ? "an array" : "an object") }
}

/** The way down to an issue's first fault, with a sketch in place of the value there. */
const firstFault = (issue: ParseIssue): ParseIssue => {
  if (issue._tag === "Type") return { ...issue, actual: sketchOf(issue.actual) }
  if (issue._tag === "Composite") return { ...issue, issues: firstFault([issue.issues].flat()[0] as ParseIssue) }
  return "issue" in issue ? { ...issue, issue: firstFault(issue.issue) } : issue
}

/** Where a value is wrong, and how. */
export interface Issue {
  readonly path: ReadonlyArray<string>
  readonly message: string
}

/** The first thing that a schema found wrong. */
export const issueOf = (error: ParseError): Issue => {
  const [first] = ArrayFormatter.formatIssueSync(firstFault(error.issue))
  return { path: first?.path.map((key) => `${sketchOf(String(key))}`) ?? [], message: first?.message ?? "" }
}

/** That issue of `subject`, as an error. */
export const firstIssue = (subject: string, error: ParseError): InvalidArgumentError => {
  const { path, message: fault } = issueOf(error)
  const field = path.join(".")
  const message = `Invalid ${field ? `${field} in ${subject}` : subject}: ${fault}.`.slice(0, 500)
  return new InvalidArgumentError({ field: field || subject, message })
}
