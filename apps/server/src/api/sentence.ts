import type { Issue } from "@ptyard/core/remote"

const kinds: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  "an integer": "a whole number",
}

/** The schema library names what it expected as TypeScript would. */
const kindOf = (expected: string): string =>
  kinds[expected] ?? (/^an? /.test(expected) ? expected : /Array/.test(expected) ? "a list" : "an object")

const placeOf = (subject: string, path: Issue["path"]): string => {
  const [list, index, field] = path
  const command = Number(index) + 1
  if (list === "commands" && command > 0) return field ? `The ${field} of command ${command}` : `Command ${command}`
  return list === undefined ? subject.replace("the", "The") : `The field ${path.join(".")} in ${subject}`
}

/** Says to a person what a schema found wrong with `subject`, such as "the body". */
export const sentenceFor = (subject: string, { path, message }: Issue): string => {
  const expected = /^Expected (.*?), actual /s.exec(message)?.[1]
  // Our own messages may begin with the field's name.
  const fault = expected === undefined ? message.replace(/^"\w+" /, "") : `must be ${kindOf(expected)}`
  const place = placeOf(subject, path)
  return /^(is|has|must|cannot) /.test(fault) ? `${place} ${fault}.` : `${place} cannot be used: ${fault}.`
}
