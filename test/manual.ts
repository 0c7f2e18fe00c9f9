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

export const isForEffect4 = (code: string) => code.includes('"@ptyard/effect4"')

/** A sample for a folder in .cache. In the checkout, `effect` is Effect 4 only inside that package. */
export const inCheckout = (code: string) =>
  isForEffect4(code)
    ? code.replace(/"effect\/(\w+)"/g, '"../../packages/effect4/node_modules/effect/dist/$1.js"')
    : code
