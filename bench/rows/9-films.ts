import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { root } from "../../scripts/workspace.js"
import type { Comparison, Sample } from "../Comparison.js"
import { cached } from "../contenders.js"

const linesPerSecond = 30

/** The costliest minute that is usual: coloured code, which scrolls a named terminal's whole screen with no pause. */
const recording = (): string =>
  cached("minute.cast", (path) => {
    const lines = readFileSync(join(root, "packages/core/src/screen/Screen.ts"), "utf8").split("\n")
    const events = Array.from({ length: 60 * linesPerSecond }, (_, index) => {
      const coloured = lines[index % lines.length]?.replace(
        /\w+/g,
        (word) => `\x1b[3${1 + (word.length % 7)}m${word}\x1b[m`,
      )
      return [index / linesPerSecond, "o", `${index} ${coloured}\r\n`]
    })
    writeFileSync(
      path,
      [{ version: 2, width: 120, height: 40 }, ...events].map((line) => `${JSON.stringify(line)}\n`).join(""),
    )
  })

const rendering = (format: string) => async (): Promise<Sample> => {
  const cast = recording()
  const start = performance.now()
  execFileSync(process.execPath, [join(root, "dist/bin/ptyard.js"), "render", cast, "--output", `${cast}.${format}`])
  return { value: (performance.now() - start) / 1_000 }
}

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "`ptyard render` of a minute that scrolls at 120×40",
    unit: "s",
    rounds: 3,
    contenders: { GIF: rendering("gif"), HTML: rendering("html") },
    ratios: ["GIF", "HTML"].map((of) => ({ of, atMost: 10 })),
  },
]
