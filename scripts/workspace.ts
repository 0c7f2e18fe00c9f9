import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"

export const root = fileURLToPath(new URL("..", import.meta.url))

export interface Manifest {
  readonly name: string
  readonly version: string
  readonly exports: Readonly<Record<string, unknown>>
  readonly publishConfig?: { readonly exports: Readonly<Record<string, string>> }
  readonly dependencies?: Readonly<Record<string, string>>
  readonly devDependencies?: Readonly<Record<string, string>>
  readonly optionalDependencies?: Readonly<Record<string, string>>
  readonly peerDependencies?: Readonly<Record<string, string>>
}

export const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"))

/** Every package: `name` is its folder's, as in `@ptyard/NAME`, and `folder` is from the root. */
export const packages = ["packages", "apps"].flatMap((parent) =>
  readdirSync(join(root, parent)).map((name) => ({
    name,
    folder: `${parent}/${name}`,
    manifest: readManifest(`${parent}/${name}`),
  })),
)

/** The files under a folder whose names match, as absolute paths. */
export const filesUnder = (folder: string, name: RegExp): Array<string> =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => name.test(path))
    .sort()
    .map((path) => join(folder, path))

/** What a package needs at run time. */
export const dependenciesOf = (manifest: Manifest): Readonly<Record<string, string>> => ({
  ...manifest.peerDependencies,
  ...manifest.optionalDependencies,
  ...manifest.dependencies,
})

/** The all-in-one package's entry points. `folder` is under dist/lib, such as `core/files`. */
export const entries = Object.entries(readManifest(".").exports)
  .filter(([path]) => !path.endsWith(".json"))
  .map(([path, target]) => ({
    specifier: `ptyard${path.slice(1)}`,
    folder: path === "." ? "embed" : path.slice(2),
    hasCommonJs: target instanceof Object && "require" in target,
  }))

/** The built files of one kind that some modules import, directly or not. `modules` are paths with no extension. */
export const reachedFrom = (modules: ReadonlyArray<string>, extension: ".js" | ".d.ts"): Set<string> => {
  const reached = new Set(modules.map((module) => module + extension))
  for (const file of reached)
    for (const [, path = ""] of readFileSync(file, "utf8").matchAll(/(?:from |import ?\(?)"(\.[^"]*)\.js"/g)) {
      const imported = join(dirname(file), path + extension)
      // A comment or a string may look like an import.
      if (existsSync(imported)) reached.add(imported)
    }
  return reached
}
