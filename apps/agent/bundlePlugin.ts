import { fileURLToPath } from "node:url"
import { build } from "esbuild"
import { bundling } from "../../scripts/bundling.js"
import { pictureFiles } from "../../scripts/packPictureFiles.js"

/**
 * Writes the opencode plugin as `index.js` in a folder, with its dependencies inside. opencode 2.x gives a plugin its
 * own Effect 4 for every import of `effect`, so ours must bring Effect 3 without importing it.
 */
export const bundlePlugin = async (outdir: string): Promise<void> => {
  const entryPoints = [fileURLToPath(new URL("src/opencode/index.ts", import.meta.url))]
  const external = [...bundling.external, pictureFiles]
  await build({ ...bundling, entryPoints, outdir, external, splitting: true, minify: true })
}
