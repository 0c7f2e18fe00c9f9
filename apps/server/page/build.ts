// Bundles the page into a module of strings, so that a server never has to find its files on disk.
import { randomUUID } from "node:crypto"
import { readFileSync, renameSync, writeFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { build } from "esbuild"

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const bundle = async (entry: string): Promise<string> => {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", "chrome111", "firefox115", "safari16.4"],
    write: false,
  })
  return outputFiles.map(({ text }) => text).join("")
}

const files = {
  html: readFileSync(here("index.html"), "utf8"),
  icon: readFileSync(here("icon.svg"), "utf8"),
  script: await bundle("main.ts"),
  styles: await bundle("styles/page.css"),
}
const module = Object.entries(files).map(([name, text]) => `export const ${name}: string = ${JSON.stringify(text)}\n`)
// A server that starts during the build must find a whole module.
const draft = here(`../src/page/${randomUUID()}.generated.ts`)
writeFileSync(draft, module.join(""))
renameSync(draft, here("../src/page/bundle.generated.ts"))
