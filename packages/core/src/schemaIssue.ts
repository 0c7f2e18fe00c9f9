import { ArrayFormatter, type ParseIssue } from "effect/ParseResult"
import { InvalidArgumentError } from "./errors.js"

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

const kinds: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  "an integer": "a whole number",
}

/** The schema library names what it expected as TypeScript would. */
const kindOf = (expected: string): string =>
  kinds[expected] ?? (/^(an? |["\d])/.test(expected) ? expected : /^[^{]*Array/.test(expected) ? "a list" : "an object")

/** What a schema rejected. */
export interface Rejection {
  readonly issue: ParseIssue
}

/** Where a value is wrong, and how. */
export interface Fault {
  readonly path: ReadonlyArray<string>
  /** The rest of a sentence about that place, such as "must be text". It leaves out the value, which may be a secret. */
  readonly problem: string
}

/** The first thing that a schema found wrong. It is quick and short, however large the value is. */
export const faultOf = ({ issue }: Rejection): Fault => {
  const [{ path, message } = { path: [], message: "is wrong" }] = ArrayFormatter.formatIssueSync(firstFault(issue))
  const expected = /^Expected (.*?), actual /s.exec(message)?.[1]
  const said = expected === undefined ? message : `must be ${kindOf(expected)}`
  return {
    path: path.map((key) => `${sketchOf(String(key))}`),
    problem: /^(is|has|must|cannot) /.test(said) ? said : `cannot be used: ${said}`,
  }
}

/** The same as an error, for a `subject` such as "the body" or a file's path. */
export const invalidIn = (subject: string, rejection: Rejection): InvalidArgumentError => {
  const { path, problem } = faultOf(rejection)
  const field = path.join(".")
  const place = field === "" ? subject.replace(/^the /, "The ") : `The field ${field} in ${subject}`
  return new InvalidArgumentError({ field, message: `${place} ${problem}.` })
}
