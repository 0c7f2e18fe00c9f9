// The public API is a promise. After an intended addition, `pnpm test:system api -u` rewrites the reports.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor"
import { beforeAll, expect, it } from "vitest"
import { packages, root } from "../scripts/workspace.js"

const stage = join(root, ".cache/api")

// The extractor takes what is under node_modules for another package, so each is laid out there and beside it.
beforeAll(() => {
  rmSync(stage, { recursive: true, force: true })
  for (const { name, folder, manifest } of packages)
    for (const target of [join(stage, name), join(stage, "node_modules/@ptyard", name)]) {
      mkdirSync(target, { recursive: true })
      cpSync(join(root, folder, "dist"), join(target, "dist"), { recursive: true })
      writeFileSync(join(target, "package.json"), JSON.stringify({ ...manifest, ...manifest.publishConfig }))
    }
})

const entries = packages.flatMap(({ name, manifest }) =>
  Object.entries(manifest.publishConfig.exports).map(([entry, file]) => ({
    projectFolder: join(stage, name),
    types: join(stage, name, file.replace(/\.js$/, ".d.ts")),
    report: name + entry.slice(1).replace("/", "-"),
  })),
)

const compilerOptions = {
  strict: true,
  module: "nodenext",
  target: "es2022",
  lib: ["esnext"],
  types: ["node"],
  skipLibCheck: true,
}

const configOf = ({ projectFolder, types, report }) =>
  ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, "package.json"),
    configObject: {
      projectFolder,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: stage,
        reportTempFolder: join(stage, "draft"),
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: { default: { logLevel: "none" } },
        tsdocMessageReporting: { default: { logLevel: "none" } },
      },
    },
  })

// One program for all the entries, since reading Effect's types takes seconds.
let compilerState: CompilerState
beforeAll(() => {
  const additionalEntryPoints = entries.map(({ types }) => types)
  compilerState = CompilerState.create(configOf(entries[0]), { additionalEntryPoints })
})

it.each(entries)("$report exports what its report says", async (entry) => {
  const { report } = entry
  const messageCallback = (message) => (message.handled = true)
  Extractor.invoke(configOf(entry), { compilerState, localBuild: true, messageCallback })
  const [, declarations] = /```ts\n\n(.*)\n```/s.exec(readFileSync(join(stage, `${report}.api.md`), "utf8"))
  await expect(declarations.replace(/^ *\/\/.*\n+/gm, "")).toMatchFileSnapshot(join(root, "api", `${report}.txt`))
})

// The samples are checked against the sources, so they would not notice a name that the build strips as internal.
it.each(entries)("$report has types for all that its code exports", ({ types }) => {
  const namesIn = (file: string) =>
    [...readFileSync(file, "utf8").matchAll(/^export (?:\{([^}]*)\}|(?:declare )?const (\w+))/gm)].flatMap(
      ([, list, name]) => name ?? list.match(/\w+(?=\s*(,|$))/g) ?? [],
    )
  const named = namesIn(types.replace(/\.d\.ts$/, ".js")).filter((name) => name !== "default")
  expect(namesIn(types)).toEqual(expect.arrayContaining(named))
})
