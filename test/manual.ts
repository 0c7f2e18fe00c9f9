import { readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { filesUnder, root } from "../scripts/workspace.js"

const paths = [join(root, "README.md"), join(root, "CHANGELOG.md"), ...filesUnder(join(root, "docs"), /\.md$/)]

/** The README, and then the changelog and every page of the manual. */
export const pages = paths.map((path) => ({ path, text: readFileSync(path, "utf8") }))

/** The blocks of code in one language, each named by its page and its place there. */
export const samplesIn = (somePages: typeof pages, language: string) =>
  somePages.flatMap(({ path, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code], index) => ({
      name: `${basename(path, ".md")}-${index + 1}`,
      code,
    })),
  )

export const samples = (language: string) => samplesIn(pages, language)
