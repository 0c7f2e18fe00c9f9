import { execFileSync } from "node:child_process"
import { chmodSync, copyFileSync, existsSync, mkdtempSync, renameSync, writeFileSync } from "node:fs"
import { join, relative, resolve } from "node:path"
import { buildSync } from "esbuild"
import { inject } from "vitest"
import { bundleCommands } from "../scripts/bundleCommands.js"
import { bundling, scriptBundling } from "../scripts/bundling.js"
import { root } from "../scripts/workspace.js"

/** A folder that `fill` makes from a program once in a run, for all the test files. */
const madeOnce = (kind: string, program: string, fill: (folder: string, source: string) => void): string => {
  const source = resolve(root, program)
  const folder = join(inject("bundles"), `${kind}-${relative(root, source).replaceAll("/", "-")}`)
  if (existsSync(folder)) return folder
  const draft = mkdtempSync(`${folder}-`)
  fill(draft, source)
  try {
    renameSync(draft, folder)
  } catch (error) {
    // Another worker may have finished first.
    if (!existsSync(folder)) throw error
  }
  return folder
}

/**
 * A file that Node or Bun can run, for a TypeScript program given by its path from the root. Through tsx, each start
 * would compile it again, which takes seconds.
 */
export const bundled = (program: string): string => {
  const folder = madeOnce("bundled", program, (outdir, main) => {
    buildSync({ ...bundling, entryPoints: { main }, outdir, splitting: true })
    chmodSync(join(outdir, "main.js"), 0o755)
  })
  return join(folder, "main.js")
}

/**
 * The same for a program that starts hundreds of times, and has no top-level `await`. Like the installed command, it
 * reuses the code that V8 compiled in one run, with these arguments. That halves the cost of a start.
 */
export const precompiled = (program: string, trainingArgs: Array<string>): string => {
  const folder = madeOnce("precompiled", program, (draft, source) => {
    buildSync({ ...scriptBundling, entryPoints: [source], outfile: join(draft, "bundle.cjs"), minify: true })
    copyFileSync(join(root, "scripts/launcher.cjs"), join(draft, "main.cjs"))
    // The launcher offers every command line to the daemon's client first.
    writeFileSync(join(draft, "client.cjs"), "module.exports.tryToRun = () => false")
    const env = { PATH: process.env.PATH, PTYARD_BUILD_TRAINING: "1" }
    execFileSync(process.execPath, [join(draft, "main.cjs"), ...trainingArgs], { env })
  })
  return join(folder, "main.cjs")
}

/** The `ptyard` command, as today's sources have it, and built as it is installed. It cannot run `conformance`. */
export const ptyardFile = (): string => join(madeOnce("installed", "apps/cli", bundleCommands), "ptyard.js")
