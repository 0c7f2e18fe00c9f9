// What a manual promises, as lists that a later release can be held to.
import { mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { root } from "../../scripts/workspace.js"
import { tsc } from "../tsc.js"

/** The sections whose headings match, each followed by the sections of shared options that it links to. */
const sectionsOf = (page: string, heading: RegExp) => {
  const sections = page.split("\n## ").slice(1)
  const anchorOf = (section: string) => section.split("\n")[0].toLowerCase().replaceAll(" ", "-")
  const linkedFrom = (section: string) => sections.filter((other) => section.includes(`](#${anchorOf(other)})`))
  return sections.filter((section) => heading.test(section)).map((one) => [one, ...linkedFrom(one)].join("\n"))
}

/** Each option in cli.md, as `ptyard run --cols=`, where `=` means that it takes a value. */
export const optionsIn = (page: string) =>
  sectionsOf(page, /^ptyard /).flatMap((section) => {
    const [command] = section.split("\n")
    const options = [...section.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( \S)?/gm)]
    return [command, ...options.map(([, name, value]) => `${command} ${name}${value ? "=" : ""}`)]
  })

/** Each argument in tools.md, as `pty_read id`. One that may be left out is also listed as `pty_read limit?`. */
export const argumentsIn = (page: string) =>
  sectionsOf(page, /^`pty_/).flatMap((section) => {
    const [tool] = /\w+/.exec(section)
    const rows = [...section.matchAll(/^\| `(\w+)`( \(required\))?/gm)]
    return [
      tool,
      ...rows.flatMap(([, name, required]) => [`${tool} ${name}`, ...(required ? [] : [`${tool} ${name}?`])]),
    ]
  })

/** Each route, as `GET /pty/:`, without the names of its parameters. */
export const routesIn = (text: string) =>
  [...text.matchAll(/`((?:GET|POST|PUT|DELETE) \/[\w./:{}-]*)/g)].map(([, route]) => route.replace(/:\w+|{\w+}/g, ":"))

/** The types whose members a manual names, by the way in which a program comes to them. */
const holders = {
  Yard: "Awaited<ReturnType<typeof import('ptyard').open>>",
  OpenOptions: "NonNullable<Parameters<typeof import('ptyard').open>[0]>",
  Owner: "Awaited<ReturnType<typeof import('ptyard').connect>>",
  SpawnOptions: "NonNullable<Parameters<Yard['spawn']>[0]>",
  Session: "Awaited<ReturnType<Yard['spawn']>>",
  Input: "Parameters<Session['type']>[0]",
  WaitOptions: "NonNullable<Parameters<Session['wait']>[0]>",
  WaitResult: "Awaited<ReturnType<Session['wait']>>",
  RunOptions: "NonNullable<Parameters<Session['run']>[1]>",
  RunResult: "Awaited<ReturnType<Session['run']>>",
  Info: "WaitResult['info']",
  EffectOwner: "import('ptyard/core').Owner",
  EffectSession: "import('ptyard/core').Session",
  Process: "import('ptyard/core').PtyProcess",
  Fake: "import('ptyard/testing').FakeDriver",
  FakeProcess: "ReturnType<Fake['process']>",
}

export const holderNames = Object.keys(holders)

/** A program whose Nth line compiles only if the Nth name exists: `ptyard/core Keys`, or `Session wait`. */
export const programNaming = (names: Array<string>) =>
  [
    ...names.map((entry, index) => {
      const [holder, name] = entry.split(" ")
      return holder in holders
        ? `export type _${index} = ${holder}["${name}"]`
        : `export type { ${name} as _${index} } from "${holder}"`
    }),
    ...Object.entries(holders).map(([name, type]) => `type ${name} = ${type}`),
  ].join("\n")

/** Compiles programs, by name, in a folder of .cache, and gives the compiler's complaints. */
export const complaintsOf = async (folderName: string, programs: Record<string, string>, config: object) => {
  const folder = join(root, ".cache", folderName)
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const [name, code] of Object.entries(programs)) writeFileSync(join(folder, `${name}.ts`), code)
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ ...config, include: ["."] }))
  const { stdout } = await tsc(folder, "--noUnusedLocals", "false")
  return stdout.match(/^\S.*/gm) ?? []
}
