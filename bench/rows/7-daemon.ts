import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { spawn } from "node-pty"
import { peer } from "../../scripts/peers.js"
import { type Comparison, median, type Sample } from "../Comparison.js"
import { root } from "../contenders.js"
import { builtPtyard, type OwnDaemon, withDaemon } from "../daemon.js"
import { newPane, withTmuxServer } from "../tmux.js"

const echoer = ["sh", "-c", "stty raw -echo; printf ready; exec cat"]

/** The median time of many runs, since one daemon's start would outweigh any single one. */
const timeCommand = ([program = "", ...args]: ReadonlyArray<string>, { cwd, env }: OwnDaemon): Sample => {
  const times = Array.from({ length: 15 }, () => {
    const start = performance.now()
    const { status, stderr } = spawnSync(program, args, { cwd, env })
    if (status !== 0) throw new Error(`${args.join(" ")}: ${stderr}`)
    return performance.now() - start
  })
  return { value: median(times) }
}

const withEchoer = (work: (daemon: OwnDaemon) => Sample | Promise<Sample>) => () =>
  withDaemon(async (daemon) => {
    await daemon.ptyard("start", "it", "--pattern", "ready", "--", ...echoer)
    return work(daemon)
  })

const command = (...args: Array<string>) => withEchoer((daemon) => timeCommand([...builtPtyard, ...args], daemon))

const inShell = (firstLines: ReadonlyArray<string>, work: (daemon: OwnDaemon) => Sample) => () =>
  withDaemon(async (daemon) => {
    await daemon.ptyard("start", "sh", "--until", "input", "--", "bash", "--norc")
    await daemon.ptyard("send", "sh", ...firstLines, "true")
    return work(daemon)
  })

const execTrue = (daemon: OwnDaemon): Sample => timeCommand([...builtPtyard, "exec", "sh", "true"], daemon)

/** The median microseconds from a key being typed in the person's terminal until it is drawn there. */
const timeEcho = async ([program = "", ...args]: ReadonlyArray<string>, options: object = {}): Promise<Sample> => {
  const terminal = spawn(program, args, { name: "xterm-256color", cols: 120, rows: 40, ...options })
  const exited = new Promise((resolve) => terminal.onExit(resolve))
  let hear = (_: string): void => {}
  terminal.onData((text) => hear(text))
  const shown = (text: string) =>
    new Promise<void>((resolve) => {
      hear = (heard) => heard.includes(text) && resolve()
    })
  await shown("ready")
  const times: Array<number> = []
  for (let count = 0; count < 1_000; count++) {
    // No escape sequence has either of these.
    const key = count % 2 === 0 ? "_" : "#"
    const [echo, start] = [shown(key), performance.now()]
    terminal.write(key)
    await echo
    times.push((performance.now() - start) * 1_000)
    // A person's keys never follow each other at once.
    await new Promise((resolve) => setTimeout(resolve, 1))
  }
  terminal.kill()
  await exited
  return { value: median(times) }
}

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "A command to the daemon",
    unit: "ms",
    rounds: 3,
    contenders: {
      "`node -e 0`": withEchoer((daemon) => timeCommand([process.execPath, "-e", "0"], daemon)),
      "`screen`": command("screen", "it"),
      "`send`": command("send", "it", "--text", "x", "--pattern", "x"),
    },
    ratios: [
      { of: "`screen`", to: "`node -e 0`", atMost: 2 },
      { of: "`send`", to: "`node -e 0`", atMost: 2 },
    ],
  },
  {
    work: "A shell's command, with `exec`",
    unit: "ms",
    rounds: 3,
    contenders: {
      "`node -e 0`": inShell([], (daemon) => timeCommand([process.execPath, "-e", "0"], daemon)),
      "its own shell": inShell([], execTrue),
      "an adopted shell": inShell(["bash --norc"], execTrue),
    },
    ratios: [
      { of: "its own shell", to: "`node -e 0`", atMost: 2.5 },
      { of: "an adopted shell", to: "its own shell" },
    ],
  },
  {
    work: "A keystroke's echo, attached",
    unit: "µs",
    rounds: 3,
    contenders: {
      "`attach`": withEchoer(({ cwd, env }) => timeEcho([...builtPtyard, "attach", "it"], { cwd, env })),
      tmux: () =>
        withTmuxServer((tmux) => {
          tmux(...newPane("--", ...echoer))
          return timeEcho([peer("tmux"), "-S", tmux("display", "-p", "#{socket_path}").trim(), "attach"])
        }),
      "a bare relay in Node": () =>
        withDaemon(({ cwd }) =>
          timeEcho([process.execPath, join(root, "bench/bareRelay.cjs"), join(cwd, "s"), ...echoer]),
        ),
    },
    ratios: [
      { of: "`attach`", to: "tmux", atMost: 2.6 },
      { of: "a bare relay in Node", to: "tmux" },
    ],
  },
]
