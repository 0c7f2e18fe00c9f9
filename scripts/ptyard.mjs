// `pnpm ptyard`: runs the built command, and first builds it again if a source has changed since.
import { execFileSync } from "node:child_process"
import { readdirSync, statSync } from "node:fs"
import { join } from "node:path"

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
const inside = (folder, options) => readdirSync(folder, options).map((name) => join(folder, name))

const sources = [
  ...["packages", "apps"].flatMap((parent) => inside(parent)).map((folder) => join(folder, "src")),
  "apps/server/page",
]
const builtAt = changedAt("dist/bin/ptyard.js")
if (sources.flatMap((folder) => inside(folder, { recursive: true })).some((file) => changedAt(file) > builtAt))
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio: ["ignore", 2, 2] })

await import("../dist/bin/ptyard.js")
