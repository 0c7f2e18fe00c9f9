import { spawnSync } from "node:child_process"
import { chmodSync, copyFileSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { buildSync } from "esbuild"
import { scriptBundling } from "./bundling.js"
import { packPictureFiles, pictureFiles } from "./packPictureFiles.js"
import { root } from "./workspace.js"

/** The runs whose compiled code the launcher stores. If one cannot run here, the command only starts more slowly. */
const trainingRuns = [["run", "--format", "text", "--", "echo", "trained"], ["mcp"], ["wait", "absent"]]

/** Writes the commands into a folder. Loading Effect's modules one by one would take several times a short run. */
export const bundleCommands = (bin: string): void => {
  const bundle = (name: string, outfile: string) =>
    buildSync({
      ...scriptBundling,
      entryPoints: [join(root, `apps/cli/src/bin/${name}.ts`)],
      outfile: join(bin, outfile),
      external: [...scriptBundling.external, pictureFiles],
      minify: true,
      // Only `connect()` reads it, to find the command, and the command knows where it is.
      logOverride: { "empty-import-meta": "silent" },
    })
  bundle("ptyard", "bundle.cjs")
  bundle("client", "client.cjs")
  bundle("ptyard-helper", "ptyard-helper.js")
  packPictureFiles(bin, "cjs")
  writeFileSync(join(bin, "package.json"), '{ "type": "commonjs" }\n')

  const launcher = join(bin, "ptyard.js")
  copyFileSync(join(root, "scripts/launcher.cjs"), launcher)
  chmodSync(launcher, 0o755)
  // No daemon answers in this home, so training leaves the user's own alone.
  const env = {
    PATH: process.env.PATH,
    PTYARD_BUILD_TRAINING: "1",
    PTYARD_HOME: join(tmpdir(), `ptyard-build-${process.pid}`),
  }
  for (const args of trainingRuns)
    spawnSync(process.execPath, [launcher, ...args], { env, stdio: "ignore", timeout: 60_000 })
}
