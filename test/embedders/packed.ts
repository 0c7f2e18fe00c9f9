// What test/install.system.test.ts and run.ts share: the tarballs, and the programs of those who install them.
import { exec, execFileSync } from "node:child_process"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { online } from "../../scripts/peers.js"
import { readManifest, root } from "../../scripts/workspace.js"
import { isForEffect4, samples } from "../manual.js"

/** The files of a folder of the checkout, by name. */
export const filesIn = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(join(root, folder), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(join(root, folder, name), "utf8")]),
  )

export const programs: Record<string, string> = {
  ...filesIn("test/embedders/programs"),
  "manual.test.cjs": samples("js").find(({ code }) => code.includes("it answers"))!.code,
  "effect4.mjs": samples("ts").find(({ code }) => isForEffect4(code))!.code,
}

/** Packs every package as it has been built. The only script is that build. */
export const packAll = async (folder: string): Promise<void> => {
  const all = "--recursive --include-workspace-root --config.ignore-scripts=true"
  await promisify(exec)(`npx -y pnpm@10 ${all} pack --pack-destination ${folder}`, { cwd: root, env: online })
}

/** The all-in-one package has no `name`. */
export const tarballIn = (folder: string, name = ""): string =>
  join(folder, `${["ptyard", name].filter(Boolean).join("-")}-${readManifest(".").version}.tgz`)

export const megabytesOf = (folder: string): number =>
  Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }), 10) / 1_024
