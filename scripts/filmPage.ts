import { join } from "node:path"
import { buildSync } from "esbuild"
import { root } from "./workspace.js"

const bundle = (entry: string): string =>
  buildSync({
    entryPoints: [join(root, "packages/pictures/page", entry)],
    bundle: true,
    minify: true,
    target: ["es2022", "chrome111", "firefox115", "safari16.4"],
    write: false,
  })
    .outputFiles.map(({ text }) => text)
    .join("")

/** The script and the styles of a player or a trace as a module of strings, since such a page is one file. */
export const filmPage = (): { readonly path: string; readonly text: string } => ({
  path: join(root, "packages/pictures/src/film/page.generated.ts"),
  text: Object.entries({ script: bundle("main.ts"), styles: bundle("page.css") })
    .map(([name, text]) => `export const ${name}: string = ${JSON.stringify(text)}\n`)
    .join(""),
})
