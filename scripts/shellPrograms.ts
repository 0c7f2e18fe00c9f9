// Core has no file system and the command is bundled, so each shell program is also a module: `x.sh` is the default
// export of `x.sh.generated.ts`. Running this file renews them, and the module of the films' page.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { filmPage } from "./filmPage.js"
import { filesUnder, packages, root } from "./workspace.js"

const suffix = ".generated.ts"
const sources = (name: RegExp) => packages.flatMap(({ folder }) => filesUnder(join(root, folder, "src"), name))

/** The path of every shell program that ships. */
export const shellPrograms = sources(/\.(sh|bash|zsh|fish|nu|ps1)$/)

const renew = ({ path, text }: { readonly path: string; readonly text: string }): void => {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return
  // A test that starts meanwhile must find a whole module.
  const draft = `${path}.${process.pid}${suffix}`
  writeFileSync(draft, text)
  renameSync(draft, path)
}

/** Build, typecheck and vitest each do this first, so none of them meets a stale module. */
export const embedShellPrograms = (): void => {
  for (const module of sources(/\.(sh|bash|zsh|fish|nu|ps1)\.generated\.ts$/))
    if (!shellPrograms.includes(module.slice(0, -suffix.length))) rmSync(module, { force: true })

  for (const program of shellPrograms) {
    const text = `const program: string = ${JSON.stringify(readFileSync(program, "utf8"))}\nexport default program\n`
    renew({ path: program + suffix, text })
  }
  renew(filmPage())
}

if (process.argv[1] === fileURLToPath(import.meta.url)) embedShellPrograms()
