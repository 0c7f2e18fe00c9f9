const isProse = (key: string, value: unknown) => /^(description|summary|title)$/.test(key) && typeof value === "string"

/**
 * Where today's JSON Schema, or OpenAPI document, lacks something that a release's had, or asks for more. An answer may
 * gain required members, and a request may lose them.
 */
export const losses = (then, now, path = ""): Array<string> => {
  const unless = (holds: boolean) => (holds ? [] : [`${path}: ${JSON.stringify(then)} is now ${JSON.stringify(now)}`])
  if (/\.max(imum|Length|Items)$/.test(path)) return unless(!(now < then))
  if (/\.min(imum|Length|Items)$/.test(path)) return unless(!(now > then))
  if (typeof then !== "object" || then === null) return unless(now === then)
  if (Array.isArray(then)) {
    if (path.endsWith(".required") && /inputSchema|requestBody/.test(path))
      return unless((now ?? []).every((name) => then.includes(name)))
    return unless(then.every((one) => now?.some((other) => losses(one, other, `${path}[]`).length === 0)))
  }
  if (now === undefined) return [`${path} is gone`]
  return Object.entries(then).flatMap(([key, value]) =>
    isProse(key, value) ? [] : losses(value, now[key], `${path}.${key}`),
  )
}

/** The agent's tools by name, without the words for the model. */
export const argumentsOf = (tools) =>
  JSON.parse(
    JSON.stringify(Object.fromEntries(tools.map(({ name, inputSchema }) => [name, { inputSchema }])), (key, value) =>
      isProse(key, value) ? undefined : value,
    ),
  )

/** The options in a subcommand's `--help`. One that takes a value ends in `=`. */
export const optionsOf = (help: string): Array<string> =>
  [...help.matchAll(/^ {2}(--[\w-]+)( \S)?/gm)].map(([, name, value]) => (value ? `${name}=` : name))
