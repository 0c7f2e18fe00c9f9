import { once } from "node:events"
import { readFileSync } from "node:fs"
import { type Comparison, median, type Sample } from "../Comparison.js"
import { inC, logFile } from "../contenders.js"
import { prompt, type Server, type ServerName, untilPrompt, withServer } from "../servers.js"

const ours = ["ptyard on Node", "ptyard on Bun"] as const
const all = [...ours, "opencode"] as const

const onEach = (names: ReadonlyArray<ServerName>, work: (server: Server) => Promise<Sample>, suffix = "") =>
  Object.fromEntries(names.map((name) => [name + suffix, () => withServer(name, work)]))

/** Prints a file when told to. It then stays, so that no server is judged on output that races an exit. */
const printing = (file: string): string =>
  `stty -echo; printf '${prompt}'; read go; cat '${file}'; printf '${prompt}'; read end`

const flood = async ({ start, connect }: Server): Promise<Sample> => {
  const socket = await connect(await start(printing(logFile())))
  const began = performance.now()
  socket.send("\r")
  const bytes = await untilPrompt(socket)
  return { value: performance.now() - began, output: String(bytes) }
}

const echo = async ({ start, connect }: Server): Promise<Sample> => {
  const socket = await connect(await start(`stty raw -echo; printf '${prompt}'; exec cat`))
  const times: Array<number> = []
  // opencode is still busy starting for its first few, which a median of hundreds leaves out.
  while (times.length < 500) {
    const began = performance.now()
    socket.send("x")
    const [answer] = await once(socket, "message")
    times.push((performance.now() - began) * 1_000)
    if (`${answer}` !== "x") throw new Error(`The echo of x was ${answer}.`)
  }
  return { value: median(times) }
}

/** Each terminal has two sockets. On every other terminal, one of them reads nothing. */
const crowd =
  (megabytes: number) =>
  async ({ start, connect, peakMegabytes }: Server): Promise<Sample> => {
    const file = logFile(megabytes)
    const expected = readFileSync(file, "latin1").replaceAll("\n", "\r\n").length
    const pairs = await Promise.all(
      Array.from({ length: 64 }, async () => {
        const id = await start(printing(file))
        return Promise.all([connect(id), connect(id)])
      }),
    )
    const counts = pairs.flatMap(([first, second], index) => {
      if (index % 2 === 1) second.pause()
      first.send("\r")
      return (second.isPaused ? [first] : [first, second]).map(untilPrompt)
    })
    const wrong = (await Promise.all(counts)).find((bytes) => bytes !== expected)
    if (wrong !== undefined) throw new Error(`A healthy reader got ${wrong} bytes of ${expected}.`)
    return { value: peakMegabytes() }
  }

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "`cat` of 50 MB, out through the WebSocket",
    unit: "ms",
    rounds: 5,
    contenders: { C: () => inC("cat", logFile()), ...onEach(ours, flood) },
    ratios: ours.map((of) => ({ of, to: "C", atMost: 1.5 })),
  },
  {
    work: "The same, once, beside opencode",
    unit: "ms",
    rounds: 0,
    contenders: onEach(all, flood),
    ratios: ours.map((of) => ({ of, to: "opencode", atMost: 0.1 })),
  },
  {
    work: "A keystroke's echo over the WebSocket, p50",
    unit: "µs",
    rounds: 0,
    contenders: onEach(all, echo),
    ratios: ours.map((of) => ({ of, to: "opencode", atMost: 0.2 })),
  },
  {
    work: "The server's peak memory: 64 terminals print 2 MB each to 128 sockets, 32 of them stalled",
    unit: "MB",
    rounds: 0,
    contenders: onEach(all, crowd(2)),
    ratios: ours.map((of) => ({ of, to: "opencode" })),
  },
  {
    work: "The same, with more output",
    unit: "MB",
    rounds: 0,
    contenders: { ...onEach(ours, crowd(8), ", 8 MB each"), ...onEach(ours, crowd(16), ", 16 MB each") },
    ratios: ours.flatMap((name) => [
      { of: `${name}, 8 MB each`, atMost: 400 },
      { of: `${name}, 16 MB each`, to: `${name}, 8 MB each`, atMost: 1.15 },
    ]),
  },
]
