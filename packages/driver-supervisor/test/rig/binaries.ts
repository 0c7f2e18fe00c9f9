import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { buildSync } from "esbuild"
import { bundling } from "../../../../scripts/bundling.js"

export const root = fileURLToPath(new URL("../../../..", import.meta.url))

/** Bundles a program, as a test starts it many times and tsx takes several times as long to. */
export const bundle = (entry: string, outfile: string) => {
  buildSync({ ...bundling, absWorkingDir: root, entryPoints: [entry], outfile })
  chmodSync(outfile, 0o755)
  return outfile
}

/** The commands and a durable host, each bundled on first use. They sit inside the project, to find node-pty. */
export const buildBinaries = () => {
  mkdirSync(join(root, ".cache"), { recursive: true })
  const folder = mkdtempSync(join(root, ".cache/supervisor-"))
  const rig = "packages/driver-supervisor/test/rig"
  const once = (entry: string, name: string) => {
    let path: string | undefined
    return () => (path ??= bundle(entry, join(folder, name)))
  }
  return {
    supervisor: once(`${rig}/supervisor.main.ts`, "supervisor.mjs"),
    ptyard: once("apps/cli/src/bin/ptyard.ts", "ptyard.mjs"),
    helper: once("apps/cli/src/bin/ptyard-helper.ts", "helper.mjs"),
    host: once(`${rig}/host.main.ts`, "host.mjs"),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  }
}
