// Builds each package's dist/, and the all-in-one package in the root's: lib/ for imports, cjs/ for `require`, and
// bin/ for the commands.
import { execFileSync } from "node:child_process"
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { bundlePlugin } from "../apps/agent/bundlePlugin.js"
import { bundleCommands } from "./bundleCommands.js"
import { bundleClient, bundleDropIn, bundleLibrary, bundleNodePty } from "./bundleLibrary.js"
import { writeCommonJs } from "./commonJs.js"
import { packPictureFiles } from "./packPictureFiles.js"
import { embedShellPrograms } from "./shellPrograms.js"
import { entries, filesUnder, packages, reachedFrom, root } from "./workspace.js"

const emitted = join(root, ".cache/emitted")
const dist = join(root, "dist")
const [lib, bin] = [join(dist, "lib"), join(dist, "bin")]

const replace = (folder: string, source: string): void => {
  rmSync(folder, { recursive: true, force: true })
  cpSync(source, folder, { recursive: true })
}

/** `typecheck` does the checking. An install from git could not: npm gives packages/effect4 no Effect 4. */
const compile = (): void => {
  rmSync(emitted, { recursive: true, force: true })
  const options = ["--noCheck", "--noEmit", "false", "--declaration", "--stripInternal"]
  options.push("--rootDir", root, "--outDir", emitted)
  execFileSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", root, ...options], {
    stdio: "inherit",
  })
}

/** Points a file's imports at other files of the all-in-one package. */
const relink = (file: string, specifiers: RegExp, targetOf: (name: string) => string): void => {
  const linked = readFileSync(file, "utf8").replace(specifiers, (_, name: string) =>
    JSON.stringify(relative(dirname(file), targetOf(name)).replaceAll("\\", "/")),
  )
  writeFileSync(file, linked)
}

/** Puts in lib/ the types that its entry points reach. Those of the other packages are in folders there. */
const gatherTypes = (): void => {
  const all = join(emitted, "lib")
  for (const { name, folder } of packages) replace(join(all, name), join(emitted, folder, "src"))
  for (const file of filesUnder(all, /\.d\.ts$/))
    relink(file, /(?<=from |import\()"@ptyard\/([\w/-]+)"/g, (entry) => join(all, entry, "index.js"))
  const starts = entries.map(({ folder }) => join(all, folder, "index"))
  for (const file of reachedFrom(starts, ".d.ts")) cpSync(file, join(lib, relative(all, file)))
}

const buildSeparatePackages = async (): Promise<void> => {
  for (const { folder } of packages) replace(join(root, folder, "dist"), join(emitted, folder, "src"))
  const plugin = join(root, "apps/agent/dist/opencode")
  await Promise.all([bundleDropIn(join(root, "packages/node-pty/dist")), bundlePlugin(plugin)])
  for (const folder of [join(root, "packages/pictures/dist"), plugin]) packPictureFiles(folder, "esm")
}

const buildAllInOne = async (): Promise<void> => {
  rmSync(dist, { recursive: true, force: true })
  gatherTypes()
  await Promise.all([
    bundleLibrary(lib),
    bundleNodePty(join(lib, "node-pty")),
    bundleClient(join(lib, "server/client")),
    bundlePlugin(join(lib, "agent/opencode")),
  ])
  bundleCommands(bin)
  for (const file of filesUnder(lib, /\.js$/)) relink(file, /"\.\/(pictureFiles\.js)"/g, (name) => join(bin, name))
  await writeCommonJs(lib, join(dist, "cjs"))
}

embedShellPrograms()
await import("../apps/server/page/build.js")
compile()
await buildSeparatePackages()
await buildAllInOne()
