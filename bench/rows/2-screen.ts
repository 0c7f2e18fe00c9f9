import { readFileSync } from "node:fs"
import type { Comparison, Sample } from "../Comparison.js"
import { inC, inWorker, localDrivers, runtimeOf } from "../contenders.js"
import { lastLine, megabytes, outputOf, plainOutput, trueColourOutput } from "../realOutput.js"
import { newPane, withTmuxServer } from "../tmux.js"

/** With no echo, the answers to a recording's queries add nothing to the output. */
const printing = 'stty -echo; cat "$0"'

/** C counts bytes, and a session's cursor counts UTF-16 units. */
const unitsInC = async (file: string): Promise<Sample> => {
  const { value, output } = await inC("sh", "-c", printing, file)
  const bytes = readFileSync(file)
  return { value, output: String(Number(output) - bytes.length + bytes.toString().length) }
}

/** tmux keeps its default of 2,000 lines, where ours keeps them all. */
const inTmux = (file: string): Promise<Sample> =>
  withTmuxServer((tmux) => {
    const start = performance.now()
    const script = `${printing}; tmux wait-for -S done; cat > /dev/null`
    tmux(...newPane("sh", "-c", script, file), ";", "wait-for", "done")
    const value = performance.now() - start
    if (!tmux("capture-pane", "-p").includes(lastLine)) throw new Error("tmux does not show the last line")
    return { value }
  })

const row = (
  work: string,
  file: () => string,
  atMost: { readonly C?: number; readonly tmux?: number },
  {
    drivers = ["node-pty"],
    mode = "screen",
  }: { readonly drivers?: ReadonlyArray<string>; readonly mode?: string } = {},
): Comparison => ({
  work: `${megabytes} MB with a live screen and history on disk: ${work}`,
  unit: "ms",
  rounds: 3,
  contenders: {
    C: () => unitsInC(file()),
    tmux: () => inTmux(file()),
    ...Object.fromEntries(
      drivers.map((driver) => [
        driver,
        () => inWorker("flood", [driver, mode, "sh", "-c", printing, file()], runtimeOf(driver)),
      ]),
    ),
  },
  ratios: drivers.flatMap((of) => (["C", "tmux"] as const).map((to) => ({ of, to, atMost: atMost[to] }))),
})

const log = { C: 1.6, tmux: 0.8 }

export const comparisons: ReadonlyArray<Comparison> = [
  row("`ls -lR --color`", () => outputOf("ls"), log, { drivers: localDrivers }),
  row("the listing, while a wait tests each line", () => outputOf("ls"), { tmux: 1 }, { mode: "pattern" }),
  row("Node's test runner, with colour, tabs, CJK and emoji", () => outputOf("tests"), log),
  row("`grep -rn --color`", () => outputOf("grep"), log),
  row("`git log -p --color`", () => outputOf("git"), log),
  row("gcc's warnings, with colour and links", () => outputOf("gcc"), log),
  row("code with a true colour for each character", trueColourOutput, log),
  row("ninja's progress line", () => outputOf("ninja"), { tmux: 1 }),
  row("vim, scrolling through code", () => outputOf("vim"), { tmux: 1 }),
  row("plain text", () => plainOutput("lines"), { C: 1.5 }),
  row("one endless line", () => plainOutput("one line"), { C: 2 }),
]
