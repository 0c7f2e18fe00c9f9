// Turns a release's API report into a program that compiles only if today's package still fits it.
//
// Each exported declaration `X` is renamed `X_then`, and `X` is imported from today's package. So a signature such as
// `follow(session: Session)` means today's `Session`, as it does in a user's program after an upgrade.

/** What only ptyard makes. It may gain required members. */
const onlyGiven = /^(Session|Sessions|Owner|Yard)$/

/** What users make for ptyard. Its members may accept more than they did, and it may stand for more services. */
const onlyTaken = /Options$|^PtyHandlers$/

/** A result may have a value that only a new option brings about. This is each such result, without that value. */
const withoutNewOptions = {
  WaitResult: 'Omit<WaitResult, "reason"> & { reason: Exclude<WaitResult["reason"], "screen"> }',
}

const head = /^(export )?(?:declare )?(?:abstract )?(const|class|function|interface|type|namespace) (\w+)(<\w+)?/

const parse = (report: string) =>
  report.split(/\n\n(?=\S)/).map((text) => {
    const [, exported, kind, name, generic] = head.exec(text) ?? []
    return { text, kind, name, isExported: exported !== undefined, isGeneric: generic !== undefined }
  })

const exportsOf = (report: string) => parse(report).flatMap(({ name, isExported }) => (isExported ? [name] : []))

const fits = (from: string, to: string) => `{ const fits = (value: ${from}): ${to} => value }`

const typeChecks = (name: string, now: string, then: string) => [
  fits(`keyof ${then}`, `keyof ${now}`),
  ...(onlyGiven.test(name) ? [] : [fits(then, now)]),
  ...(onlyTaken.test(name) ? [] : [fits(withoutNewOptions[name] ?? now, then)]),
]

const checksOf = ({ text, kind, name, isGeneric }, report: string): Array<string> => {
  const [now, then] = [name, `${name}_then`]
  if (kind === "interface" || kind === "type")
    return isGeneric ? typeChecks(name, `${now}<never>`, `${then}<never>`) : typeChecks(name, now, then)
  // A tag is invariant in its service, so the two are compared apart.
  if (new RegExp(`^const ${name}_base: \\S*Tag`, "m").test(report))
    return [
      ...typeChecks(name, `${now}["Type"]`, `${then}["Type"]`),
      fits(`typeof ${now}.key`, `typeof ${then}.key`),
      fits(`typeof ${now}`, `Omit<typeof ${then}, keyof import("effect/Context").TagClass<never, "", never>>`),
    ]
  // So are schemas and routes. A schema has a type of the same name, and routes are compared as OpenAPI.
  if (name === "PtyApi" || /^export const \w+: Schema\./.test(text)) return [`void ${now}`]
  return [fits(`typeof ${now}`, `typeof ${then}`)]
}

/** From a report's name, such as `core-files`, or a separate package's. */
const entryOf = (name: string) => (name === "embed" ? "ptyard" : `ptyard/${name.replace(/(?<!driver.*)-/, "/")}`)

/** `core` is that release's report of `ptyard/core`, whose types the other reports repeat without exporting them. */
export const programFor = (reportName: string, report: string, core: string): string => {
  const declarations = parse(report)
  const own = new Set(exportsOf(report))
  const ofCore = new Set(exportsOf(core))
  const repeated = new Set(declarations.map(({ name }) => name).filter((name) => ofCore.has(name) && !own.has(name)))
  const passedOn = [...report.matchAll(/^export { (\w+) }$/gm)].map(([, name]) => `${name} as ${name}_passedOn`)
  return [
    `import { ${[...own, ...passedOn].join(", ")} } from "${entryOf(reportName)}"`,
    `import { ${[...repeated].join(", ")} } from "ptyard/core"`,
    ...declarations.flatMap((declaration) => {
      const { text, kind, name, isExported } = declaration
      if (kind === undefined) return text.replace(/@ptyard\/([\w-]+)/g, (_, name) => entryOf(name))
      if (repeated.has(name) || (!isExported && own.has(name))) return []
      const declared = text.replace(/^(export )?(declare )?/, "declare ")
      if (!isExported) return declared
      return [declared.replace(`${kind} ${name}`, `$&_then`), ...checksOf(declaration, report)]
    }),
  ].join("\n")
}
