import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { build, type Metafile, type Plugin } from "esbuild"
import { bundling } from "./bundling.js"
import { pictureFiles } from "./packPictureFiles.js"
import { dependenciesOf, entries, readManifest, root } from "./workspace.js"

/** These get a bundle of their own, without the installed Effect. */
const apart = ["node-pty", "server/client", "agent/opencode"]

const external = [...bundling.external, pictureFiles, ...Object.keys(dependenciesOf(readManifest(".")))]

/**
 * `effect/Schema` takes longer to load than the rest of Effect, since it brings a property-testing library. So what
 * `import "ptyard"` uses of it is copied in. A schema is plain data to any copy, and every effect and service still
 * comes from the installed Effect, which the user's code shares. `const { … } = Schema` would copy in all of it.
 */
const copiedSchema: Plugin = {
  name: "copied-schema",
  setup: (build) => {
    const copied = /^(Schema|SchemaAST|ParseResult)$/
    build.onResolve({ filter: /^effect\// }, ({ path, importer }) => {
      const name = basename(path)
      return copied.test(name) && /[\\/]packages[\\/](core|embed)[\\/]src[\\/]/.test(importer)
        ? { path: join(root, `node_modules/effect/dist/esm/${name}.js`), sideEffects: false }
        : undefined
    })
    build.onResolve({ filter: /^\.+\/(.*\/)?[A-Z]\w+\.js$/ }, ({ path, importer }) => {
      const name = basename(path, ".js")
      if (!/[\\/]effect[\\/]dist[\\/]/.test(importer)) return undefined
      return copied.test(name)
        ? { path: join(root, `node_modules/effect/dist/esm/${name}.js`), sideEffects: false }
        : { path: `effect/${name}`, external: true, sideEffects: false }
    })
  },
}

/**
 * `@effect/platform` is copied in, since it is a fifth of an install. But `ptyard/server` must use the user's own: a
 * second copy has a second router, and would put the routes where their server never looks. The handler has no user
 * of Effect, so it gets the server's modules a second time, on the copy.
 */
const platformOfTheUser: Plugin = {
  name: "platform-of-the-user",
  setup: (build) => {
    const server = join(root, "apps/server/src")
    const suffix = "?handler"
    const forHandler = (path: string) => ({ path, suffix, sideEffects: false })
    build.onResolve({ filter: /^@ptyard\/server\/handler$/ }, () => forHandler(join(server, "handler/index.ts")))
    build.onLoad({ filter: /\.ts$/ }, ({ path, suffix: given }) =>
      given === suffix ? { contents: readFileSync(path), loader: "ts", pluginData: suffix } : undefined,
    )
    build.onResolve({ filter: /^\./ }, ({ path, resolveDir, pluginData }) => {
      const file = join(resolveDir, path.replace(/\.js$/, ".ts"))
      // The page's files are large, and need nothing of the platform.
      return pluginData === suffix && dirname(file) !== join(server, "page") ? forHandler(file) : undefined
    })
    build.onResolve({ filter: /^@effect\/platform/ }, ({ path, importer, pluginData }) =>
      importer.startsWith(server) && pluginData !== suffix ? { path, external: true, sideEffects: false } : undefined,
    )
  },
}

/** The licence of each package that has code in a bundle. */
const licences = ({ inputs }: Metafile): string => {
  const folders = Object.keys(inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [])
  const licenceIn = (folder: string): string => {
    const { name, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"))
    const file = readdirSync(join(root, folder)).find((file) => /^licen[cs]e/i.test(file))
    return `${name} (${license})\n\n${file === undefined ? "" : readFileSync(join(root, folder, file), "utf8")}`
  }
  return [...new Set(folders)].map(licenceIn).join("\n\n")
}

/**
 * Writes the all-in-one package's entry points as a few files that share one core. The root's dependencies stay
 * outside, and everything else that they import is inside.
 */
export const bundleLibrary = async (lib: string): Promise<void> => {
  const together = entries.map(({ folder }) => folder).filter((folder) => !apart.includes(folder))
  const entryPoints = Object.fromEntries(together.map((folder) => [`${folder}/index`, `@ptyard/${folder}`]))
  const { metafile } = await build({
    ...bundling,
    absWorkingDir: root,
    metafile: true,
    // The launcher runs the conformance suite from here.
    entryPoints: { ...entryPoints, "cli/bin/ptyard": "./apps/cli/src/bin/ptyard.ts" },
    outdir: lib,
    splitting: true,
    chunkNames: "shared/[hash]",
    external,
    plugins: [copiedSchema, platformOfTheUser],
    // No bundled code calls `require`, and the banner would break a bundle of this bundle.
    banner: {},
  })
  writeFileSync(join(lib, "LICENSES.txt"), licences(metafile))
}

/** Writes the server's client as one file. Tree-shaken, it brings a browser nothing of core but `widths`. */
export const bundleClient = async (outdir: string): Promise<void> => {
  await build({ ...bundling, entryPoints: { index: "@ptyard/server/client" }, outdir, external, banner: {} })
}

const nodePty = { ...bundling, entryPoints: [join(root, "packages/node-pty/src/index.ts")], banner: {} }

/** Writes `ptyard/node-pty` as one file. Tree-shaken, it leaves Effect behind, which is slower to load than node-pty. */
export const bundleNodePty = async (outdir: string): Promise<void> => {
  await build({ ...nodePty, outdir })
}

/** Writes the same as the package that takes node-pty's place: CommonJS, as that is, with no need of another of ours. */
export const bundleDropIn = async (outdir: string): Promise<void> => {
  for (const file of readdirSync(outdir)) if (!/^(index|api)\.d\.ts$/.test(file)) rmSync(join(outdir, file))
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n')
  const define = { NODE_PTY_NAME: '"node-pty-original"', "import.meta.url": "__filename" }
  await build({ ...nodePty, outdir, format: "cjs", define })
}
