import { ArrayFormatter, type ParseIssue } from "effect/ParseResult"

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

/** The first thing that a schema found wrong. It is quick and short, however large the value is. */
export const issueOf = ({ issue }: { readonly issue: ParseIssue }): Issue => {
  const [first] = ArrayFormatter.formatIssueSync(firstFault(issue))
  return { path: first?.path.map((key) => `${sketchOf(String(key))}`) ?? [], message: first?.message ?? "" }
}
