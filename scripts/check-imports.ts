// Holds every package to the layering in docs/architecture.md, and its manifest to what it really imports.
import { readFileSync } from "node:fs"
import { dirname, join, relative, resolve } from "node:path"
import { version } from "../packages/core/src/version.js"
import { dependenciesOf, filesUnder, packages, readManifest, root } from "./workspace.js"

const localDrivers = ["driver-bun", "driver-node-pty", "driver-script"]
const libraries = packages.filter(({ folder }) => folder.startsWith("packages/")).map(({ name }) => name)

const mayImport: Readonly<Record<string, ReadonlyArray<string>>> = {
  core: [],
  posix: ["core"],
  pictures: ["core"],
  testing: ["core", "embed", "pictures"],
  ...Object.fromEntries([...localDrivers, "driver-supervisor"].map((driver) => [driver, ["core", "posix"]])),
  "node-pty": ["core", "posix", ...localDrivers],
  embed: ["core", "pictures", "posix", ...localDrivers],
  agent: libraries,
  workspace: libraries,
  server: [...libraries, "workspace"],
  cli: packages.map(({ name }) => name),
}

/** Core's folders. Each imports only from those after it, and from the files beside them, which import from none. */
const coreFolders =
  "internal remote reply files registry session launch dialogue shell input screen search lines output info driver".split(
    " ",
  )

const coreSource = join(root, "packages/core/src")

const levelInCore = (file: string): number => {
  const [folder = "", inside] = relative(coreSource, file).split("/")
  if (inside !== undefined) return coreFolders.indexOf(folder)
  return folder === "index.ts" ? 0 : coreFolders.length
}

const faultInCore = (file: string, imported: string): string | undefined => {
  if (levelInCore(file) < 0) return "is in a folder that has no place in core's order"
  return levelInCore(imported) < levelInCore(file) ? "goes against the order of core's folders" : undefined
}

/** Each of these loads every module of its package, which takes up to a second. */
const barrels = ["effect", "@effect/platform", "@effect/platform-node"]

const importsOf = (file: string): Array<string> =>
  [
    ...readFileSync(file, "utf8").matchAll(
      /(?:^import |^[^/*\n]* from |\bimport\(|\brequire(?:\.resolve)?\()"([^"\s]+)"/gm,
    ),
  ].map(([, specifier = ""]) => specifier)

const packageOf = (specifier: string): string => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/")

const faultIn = ({ name, folder, manifest }: (typeof packages)[number], file: string, specifier: string) => {
  if (specifier.startsWith(".")) {
    const imported = resolve(dirname(file), specifier)
    if (!imported.startsWith(join(root, folder, "src/"))) return "leaves its package"
    return name === "core" ? faultInCore(file, imported) : undefined
  }
  if (/^(node|bun):/.test(specifier)) return name === "core" ? "ties core to a runtime" : undefined
  if (barrels.includes(specifier)) return "is a barrel; import a subpath"
  // The drop-in for node-pty is published as one bundle, which holds what it imports.
  const declared = name === "node-pty" ? (manifest.devDependencies ?? {}) : dependenciesOf(manifest)
  if (!(packageOf(specifier) in declared)) return "is not a dependency"
  const sibling = packages.find((other) => other.manifest.name === packageOf(specifier))
  if (sibling === undefined) return undefined
  if (!mayImport[name]?.includes(sibling.name)) return "is against the layering"
  return specifier.replace(sibling.manifest.name, ".") in sibling.manifest.exports ? undefined : "is not public"
}

const sourcesIn = (folder: string): Array<string> => filesUnder(join(root, folder, "src"), /(?<!\.generated)\.ts$/)

/** Each chain of imports, of types too, that leads back to where it began. The layering rules that out between packages. */
const circlesAmong = (files: ReadonlyArray<string>): Array<string> => {
  const unvisited = new Set(files)
  const visit = (file: string, chain: ReadonlyArray<string>): Array<string> => {
    if (chain.includes(file)) {
      const circle = [...chain.slice(chain.indexOf(file)), file].map((one) => relative(root, one))
      return [`These import each other in a circle: ${circle.join(" > ")}.`]
    }
    if (!unvisited.delete(file)) return []
    return importsOf(file).flatMap((specifier) =>
      visit(resolve(dirname(file), specifier.replace(/\.js$/, ".ts")), [...chain, file]),
    )
  }
  return files.flatMap((file) => visit(file, []))
}

/** What the all-in-one package does not install, it has bundled. */
const allInOne = { ...readManifest(".").devDependencies, ...dependenciesOf(readManifest(".")) }

/** All that a package may export and the all-in-one does not: three for our own packages, and the helper's program. */
const privateEntries = ["core/internal", "posix/internal", "embed/daemon", "driver-supervisor/helper"]

const faults = packages.flatMap((one) => [
  ...circlesAmong(sourcesIn(one.folder)),
  ...sourcesIn(one.folder).flatMap((file) =>
    importsOf(file).flatMap((specifier) => {
      const fault = faultIn(one, file, specifier)
      return fault === undefined ? [] : `${relative(root, file)}: the import of ${specifier} ${fault}.`
    }),
  ),
  ...Object.entries(dependenciesOf(one.manifest))
    .map(([name, range]) => {
      const [, dependency = name, version = range] = /^npm:(.+)@(.+)$/.exec(range) ?? []
      return [dependency, version] as const
    })
    // It stands on the all-in-one package, and on another Effect.
    .filter(() => one.name !== "effect4")
    .filter(([dependency, range]) => !dependency.startsWith("@ptyard/") && allInOne[dependency] !== range)
    .map(([dependency, range]) => `package.json: it must have ${dependency} at ${range}, as ${one.folder} does.`),
  ...Object.keys(one.manifest.exports)
    .filter((entry) => entry !== ".")
    .map((entry) => one.name + entry.slice(1))
    .filter((entry) => !(`./${entry}` in readManifest(".").exports || privateEntries.includes(entry)))
    .map((entry) => `${entry} is a new private entry point. Make what it has public, or move that.`),
  ...(one.manifest.version === version ? [] : [`${one.folder}: its version must be core's, ${version}.`]),
])

for (const fault of faults) console.error(fault)
process.exitCode = faults.length === 0 ? 0 : 1
