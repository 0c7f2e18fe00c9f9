// After a release: `node --import tsx test/releases/keep.ts COMMIT` notes in last/ what that commit's manual promises.
import { readFileSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { filesUnder, root } from "../../scripts/workspace.js"
import { inCheckout, samplesIn } from "../manual.js"
import { unpack } from "./built.js"
import { argumentsIn, complaintsOf, holderNames, optionsIn, programNaming, routesIn } from "./promised.js"

const source = join(root, ".cache/release")
unpack(process.argv[2], source)

const read = (path: string) => readFileSync(join(source, path), "utf8")
const withText = (path: string) => ({ path, text: readFileSync(path, "utf8") })
const pages = [join(source, "README.md"), ...filesUnder(join(source, "docs"), /\.md$/)]
  .filter((path) => !/(architecture|contributing)\.md$/.test(path))
  .map(withText)
const manual = pages.map(({ text }) => text).join("\n")

const examples = filesUnder(join(source, "examples"), /\.ts$/)
  .filter((path) => !path.includes("__screens__"))
  .map(withText)
const samples = [
  ...samplesIn(pages, "ts").map(({ name, code }) => [name, inCheckout(code)]),
  ...examples.map(({ path, text }) => [`example-${basename(path, ".ts")}`, text]),
]

// A word that the manual sets as code is a promised name wherever the release's compiler finds it.
const code = manual.replace(/```.*?```/gs, "").match(/`[^`]+`/g)
const words = [...new Set(code.join(" ").match(/[a-z]\w+/gi))].sort()
const entries = Object.keys(JSON.parse(read("package.json")).exports).filter((entry) => !entry.endsWith(".json"))
const candidates = [...entries.map((entry) => `ptyard${entry.slice(1)}`), ...holderNames].flatMap((holder) =>
  words.map((word) => `${holder} ${word}`),
)
const complaints = await complaintsOf(
  "names",
  { names: programNaming(candidates) },
  { extends: "../release/tsconfig.json" },
)
const missing = new Set(complaints.map((line) => Number(/^names\.ts\((\d+)/.exec(line)?.[1]) - 1))

const keep = (name: string, text: string) => writeFileSync(join(root, "test/releases/last", name), `${text}\n`)
keep("samples.json", JSON.stringify(Object.fromEntries(samples), null, 2))
keep("names.txt", candidates.filter((_, index) => !missing.has(index)).join("\n"))
keep("options.txt", optionsIn(read("docs/cli.md")).join("\n"))
keep("arguments.txt", argumentsIn(read("docs/tools.md")).join("\n"))
keep("routes.txt", [...new Set(routesIn(manual))].join("\n"))
