import type { Comparison, Sample } from "../Comparison.js"
import { inC, inWorker, logFile, runtimeOf } from "../contenders.js"
import { withDaemon } from "../daemon.js"
import { lastLine, megabytes, outputOf, plainOutput, trueColourOutput } from "../realOutput.js"
import { newPane, withTmuxServer } from "../tmux.js"

/** With no echo, the answers to a recording's queries add nothing to the output. */
const printing = 'stty -echo; cat "$0"'

/** The options of a wait that tests every line, as the tool's arguments and as the command's flags. */
interface Testing {
  readonly args?: object
  readonly flags?: ReadonlyArray<string>
}

/** A reply that shows the last line has been through all the output. */
const reachingTheEnd = ({ output, ...sample }: Sample): Sample => {
  if (!output?.includes(lastLine)) throw new Error(`The reply lacks the last line: ${output}`)
  return sample
}

const throughTool = async (file: string, driver: string, { args }: Testing = {}, earlier = 0): Promise<Sample> => {
  const call = JSON.stringify({ command: "sh", args: ["-c", printing, file], ...args })
  return reachingTheEnd(await inWorker("toolFlood", [driver, call, `${earlier}`], runtimeOf(driver)))
}

/** The time includes the command's own start, but not the daemon's. */
const throughCommand = (file: string, { flags = [] }: Testing): Promise<Sample> =>
  withDaemon(async ({ ptyard }) => {
    const wait = ["--until", "exit", "--timeout", "600"]
    await ptyard("start", "first", ...wait, "--", "true")
    const start = performance.now()
    const output = await ptyard("start", "flood", ...wait, ...flags, "--", "sh", "-c", printing, file)
    return reachingTheEnd({ value: performance.now() - start, output })
  })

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
  { drivers = [], ...testing }: Testing & { readonly drivers?: ReadonlyArray<string> } = {},
): Comparison => {
  const ours = {
    "`pty_spawn`": () => throughTool(file(), "node-pty", testing),
    "`ptyard start`": () => throughCommand(file(), testing),
    "a host's fourth `pty_spawn`": () => throughTool(file(), "node-pty", testing, 3),
    ...Object.fromEntries(drivers.map((driver) => [`the tool on ${driver}`, () => throughTool(file(), driver)])),
  }
  return {
    work: `${megabytes} MB, up to the finished reply: ${work}`,
    unit: "ms",
    rounds: 3,
    contenders: {
      C: async () => ({ value: (await inC("sh", "-c", printing, file())).value }),
      tmux: () => inTmux(file()),
      "the least in Node": () => inWorker("leastFlood", ["sh", "-c", printing, file()]),
      ...ours,
    },
    ratios: [
      ...Object.keys(ours).flatMap((of) => (["C", "tmux"] as const).map((to) => ({ of, to, atMost: atMost[to] }))),
      { of: "the least in Node", to: "C" },
    ],
  }
}

/** The larger is more than history keeps. */
const tenfold = (what: string, unit: string, atMost: number, figure: (sample: Sample) => number): Comparison => {
  const flood = (size: number) => async (): Promise<Sample> => {
    const args = ["-c", `cat "$0"; echo ${lastLine}`, logFile(size)]
    return { value: figure(await throughTool("", "node-pty", { args: { args } })) }
  }
  return {
    work: `Ten times the output through \`pty_spawn\`: ${what}`,
    unit,
    rounds: 1,
    contenders: { "200 MB": flood(200), "20 MB": flood(20) },
    ratios: [{ of: "200 MB", to: "20 MB", atMost }],
  }
}

const log = { C: 2, tmux: 0.6 }
const sought = "Found [0-9]+ errors?|end of the (input|output)"
const listing = () => outputOf("ls")

export const comparisons: ReadonlyArray<Comparison> = [
  row("plain text", () => plainOutput("lines"), { C: 1.4, tmux: 1 }),
  row("`ls -lR --color`", listing, { tmux: 0.9 }, { drivers: ["script", "bun"] }),
  row(
    "the listing, with a pattern",
    listing,
    { tmux: 1 },
    { args: { untilPattern: sought }, flags: ["--pattern", sought] },
  ),
  row("the listing, with a filter", listing, { tmux: 1 }, { args: { filter: sought }, flags: ["--filter", sought] }),
  row("Node's test runner, with colour, tabs, CJK and emoji", () => outputOf("tests"), log),
  row("`grep -rn --color`", () => outputOf("grep"), log),
  row("`git log -p --color`", () => outputOf("git"), log),
  row("gcc's warnings, with colour and links", () => outputOf("gcc"), log),
  row("code with a true colour for each character", trueColourOutput, log),
  row("ninja's progress line", () => outputOf("ninja"), { tmux: 1 }),
  row("vim, scrolling through code", () => outputOf("vim"), { tmux: 1 }),
  row("one endless line", () => plainOutput("one line"), { tmux: 1 }),
  tenfold("time", "ms", 10, ({ value }) => value),
  tenfold("peak memory", "MB", 1.25, ({ also }) => also?.peak ?? Number.NaN),
]
