// The all-in-one package's CommonJS half. An entry point has one if its export has the condition `require`.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { transform } from "esbuild"
import { bundling } from "./bundling.js"
import { entries, reachedFrom } from "./workspace.js"

const asCommonJs = async (module: string): Promise<string> => {
  const { code } = await transform(module, {
    format: "cjs",
    platform: "node",
    target: bundling.target,
    // jest refuses `import()` too.
    supported: { "dynamic-import": false },
    // Our code gives this only to createRequire, which takes a path too.
    define: { "import.meta.url": "__filename" },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
  })
  return code
}

/**
 * Copies what those entry points reach in `lib`, file by file, so that they share one core as the modules do. The
 * types are the same text: the folder's manifest makes them CommonJS.
 */
export const writeCommonJs = async (lib: string, cjs: string): Promise<void> => {
  const starts = entries.filter(({ hasCommonJs }) => hasCommonJs).map(({ folder }) => join(lib, folder, "index"))
  const copy = async (file: string): Promise<void> => {
    const [text, target] = [readFileSync(file, "utf8"), join(cjs, relative(lib, file))]
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(target, file.endsWith(".js") ? await asCommonJs(text) : text)
  }
  const files = [...reachedFrom(starts, ".js"), ...reachedFrom(starts, ".d.ts")]
  await Promise.all(files.filter((file) => file.startsWith(lib)).map(copy))
  writeFileSync(join(cjs, "package.json"), '{ "type": "commonjs", "sideEffects": false }\n')
}
