import { chmodSync, existsSync, mkdtempSync, renameSync } from "node:fs"
import { join, relative, resolve } from "node:path"
import { buildSync } from "esbuild"
import { inject } from "vitest"
import { bundling } from "../scripts/bundling.js"
import { root } from "../scripts/workspace.js"

/**
 * A file that Node or Bun can run, for a TypeScript program given by its path from the root. It is bundled once in a
 * run, for all the test files. Through tsx, each start would compile it again, which takes seconds.
 */
export const bundled = (program: string): string => {
  const source = resolve(root, program)
  const folder = join(inject("bundles"), relative(root, source).replaceAll("/", "-"))
  if (!existsSync(folder)) {
    const draft = mkdtempSync(`${folder}-`)
    buildSync({ ...bundling, entryPoints: { main: source }, outdir: draft, splitting: true })
    chmodSync(join(draft, "main.js"), 0o755)
    try {
      renameSync(draft, folder)
    } catch (error) {
      // Another worker may have finished first.
      if (!existsSync(folder)) throw error
    }
  }
  return join(folder, "main.js")
}

/** The `ptyard` command, as today's sources have it. */
export const ptyardFile = (): string => bundled("apps/cli/src/bin/ptyard.ts")
