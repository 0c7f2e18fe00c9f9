// Builds each package's dist/, and the all-in-one package in the root's: lib/ for imports, and bin/ for the commands.
import { execFileSync } from "node:child_process"
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { bundlePlugin } from "../apps/agent/bundlePlugin.js"
import { bundleCommands } from "./bundleCommands.js"
import { bundleDropIn, bundleLibrary, bundleNodePty } from "./bundleLibrary.js"
import { embedShellPrograms } from "./shellPrograms.js"
import { filesUnder, packages, root } from "./workspace.js"

const emitted = join(root, ".cache/emitted")
const dist = join(root, "dist")

const replace = (folder: string, source: string): void => {
  rmSync(folder, { recursive: true, force: true })
  cpSync(source, folder, { recursive: true })
}

const compile = (): void => {
  rmSync(emitted, { recursive: true, force: true })
  const options = ["--noEmit", "false", "--declaration", "--stripInternal", "--rootDir", root, "--outDir", emitted]
  execFileSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), "-p", root, ...options], {
    stdio: "inherit",
  })
}

/** In the all-in-one package, the types of the others are in folders. */
const linkByPath = (file: string): void => {
  const linked = readFileSync(file, "utf8").replace(/(?<=from |import\()"@ptyard\/([\w/-]+)"/g, (_, entry: string) =>
    JSON.stringify(relative(dirname(file), join(dist, "lib", entry, "index.js")).replaceAll("\\", "/")),
  )
  writeFileSync(file, linked)
}

embedShellPrograms()
await import("../apps/server/page/build.js")
compile()
rmSync(dist, { recursive: true, force: true })
for (const { name, folder } of packages)
  for (const target of [join(root, folder, "dist"), join(dist, "lib", name)])
    replace(target, join(emitted, folder, "src"))
const [lib, nodePty] = [join(dist, "lib"), join(root, "packages/node-pty/dist")]
for (const file of filesUnder(lib, /\.d\.ts$/)) linkByPath(file)
for (const file of [lib, nodePty].flatMap((folder) => filesUnder(folder, /\.js$/))) rmSync(file)
await Promise.all([bundleLibrary(lib), bundleNodePty(join(lib, "node-pty")), bundleDropIn(nodePty)])
bundleCommands(join(dist, "bin"))
for (const folder of [join(dist, "lib/agent"), join(root, "apps/agent/dist")])
  await bundlePlugin(join(folder, "opencode"))
