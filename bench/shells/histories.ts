// Random histories of a shell, in which each command writes down its true status, to hold against the one that we gave.
import * as fc from "fast-check"
import { type Input, open } from "ptyard"
import { Stage } from "./Stage.js"

const shells = ["bash", "zsh", "dash", "fish"]

/** A relay with a terminal of its own, as `docker exec` is. The kernel cannot see the shell behind it. */
const relay = "script -qec 'bash -i' /dev/null"

const stepsInHistory = 25
/** Most of a history is spent waiting for its shell. */
const historiesAtOnce = 4
const maxDepth = 3

export interface Tally {
  commands: number
  /** Those that gave 123 although they had ended, as a line behind a relay does before the first `run`. */
  unknown: number
  readonly faults: Array<string>
}

/** What one history knows of its terminal, and the checks of each call against the truth. */
class History {
  /** The shells, from the outermost in. */
  readonly shells = [{ isKnown: true, isBehindRelay: false }]
  #ids = 0

  constructor(
    readonly stage: Stage,
    readonly tally: Tally,
    readonly fault: (what: string) => void,
  ) {}

  get isKnown(): boolean {
    return this.shells.at(-1)?.isKnown === true
  }

  newId(): string {
    this.tally.commands++
    return `c${++this.#ids}`
  }

  hasRun(id: string): boolean {
    return this.stage.truth.some((line) => line.startsWith(`${id} `))
  }

  expect(what: string, status: number, ...allowed: Array<number>): void {
    if (status === 123 && !this.isKnown) this.tally.unknown++
    else if (!allowed.includes(status)) this.fault(`${what} gave ${status}, not ${allowed.join(" or ")}`)
  }

  expectRun(id: string, hasRun: boolean): void {
    if (this.hasRun(id) !== hasRun) this.fault(`${id} ${hasRun ? "did not run" : "ran, and should not have"}`)
  }

  async command(code: number, how: "lines" | "run", seconds = ""): Promise<void> {
    const id = this.newId()
    const text = `t ${id} ${code} ${seconds}`.trim()
    if (how === "run") Object.assign(this.shells.at(-1) ?? {}, { isKnown: true })
    this.expect(text, await this.stage.status(how === "run" ? { run: text } : { lines: [text] }), code)
    this.expectRun(id, true)
  }

  async enter(line: string, ...allowed: Array<number>): Promise<void> {
    this.expect(line, await this.stage.status({ lines: [line] }), ...allowed)
  }
}

type Step = (history: History, code: number, pick: number) => Promise<void>

const steps: Readonly<Record<string, Step>> = {
  line: (history, code) => history.command(code, "lines"),
  run: (history, code) => history.command(code, "run"),
  slow: (history, code) => history.command(code, "lines", "0.05"),

  async chain(history, code) {
    const [first, second] = [history.newId(), history.newId()]
    history.expect("a chain", await history.stage.status({ lines: [`t ${first} ${code}`, `t ${second} 0`] }), code)
    history.expectRun(second, code === 0 && history.isKnown)
  },

  async refused(history, _, pick) {
    if (!history.isKnown) return
    const id = history.newId()
    await history.enter(`t ${id} 0 ${pick % 2 === 0 ? ")" : "'open"}`, 2)
    history.expectRun(id, false)
  },

  async question(history, code) {
    const [id, stray] = [history.newId(), history.newId()]
    await history.enter(`ask ${id} ${code}`, 123)
    await history.enter(`t ${stray} 0`, 125)
    await history.enter("y", code)
    history.expectRun(stray, false)
  },

  async pager(history) {
    const stray = history.newId()
    history.expect("a pager", await history.stage.status({ lines: ["seq 500 | less", `t ${stray} 0`] }), 123)
    await history.enter(`t ${stray} 0`, 125)
    await history.enter("q", 0)
    history.expectRun(stray, false)
  },

  async leftover(history, code, pick) {
    const id = history.newId()
    await history.stage.session.write(`t ${id} 0 `)
    await history.command(code, pick % 2 === 0 ? "lines" : "run")
    history.expectRun(id, false)
  },

  async person(history, code, pick) {
    const id = history.newId()
    await history.stage.session.write(`t ${id} ${(code + 1) % 9}${pick % 2 === 0 ? " 0.05" : ""}\r`)
    await history.command(code, "lines")
    history.expectRun(id, true)
  },

  async twoCallers(history, code, pick) {
    if (!history.isKnown) return
    const calls = [code, (code + 1) % 9].map(async (own, index) => {
      const text = `t ${history.newId()} ${own}${pick % 2 === index ? " 0.05" : ""}`
      const input: Input = pick % 3 === index ? { run: text } : { lines: [text] }
      history.expect(`${text}, beside another caller`, await history.stage.status(input, `caller ${index}`), own)
    })
    await Promise.all(calls)
  },

  async callerBesideQuestion(history, code) {
    const [asking, other] = [history.newId(), history.newId()]
    const [asked, held] = await Promise.all([
      history.stage.status({ lines: [`ask ${asking} ${code}`] }),
      history.stage.status({ lines: [`t ${other} 0`] }, "second"),
    ])
    history.expect("a question", asked, 123)
    history.expect("a line beside another's question", held, 125)
    await history.enter("y", code)
    history.expectRun(other, false)
  },

  async innerShell(history, _, pick) {
    if (history.shells.length > maxDepth || !history.isKnown) return
    const line = [...shells, relay][pick % (shells.length + 1)] ?? relay
    // Behind a relay the kernel names no shell, so there an inner one is known only once `run` has said so.
    const isBehindRelay = line === relay || history.shells.some((shell) => shell.isBehindRelay)
    await history.enter(line, isBehindRelay ? 123 : 0)
    history.shells.push({ isKnown: !isBehindRelay, isBehindRelay })
  },

  async exit(history, code) {
    if (history.shells.length === 1) return
    await history.enter(`exit ${code}`, code)
    history.shells.pop()
  },
}

const stepOf = fc.record({
  name: fc.constantFrom(...Object.keys(steps)),
  code: fc.constantFrom(0, 0, 1, 2, 7),
  pick: fc.nat(59),
})

/** Plays histories until they have had this many commands. The same seed gives the same ones. */
export const playHistories = async (commands: number, firstSeed = 1): Promise<Tally> => {
  const tally: Tally = { commands: 0, unknown: 0, faults: [] }
  const yard = await open()
  const play = async (seed: number): Promise<void> => {
    const shell = shells[seed % shells.length] ?? "bash"
    const stage = await Stage.open(yard, shell, seed % 3 === 0 ? "" : "\n")
    const [played, faults]: [Array<string>, Array<string>] = [[], []]
    const history = new History(stage, tally, (what) => faults.push(what))
    await stage.session.wait({ until: "input", timeoutMs: 120_000 })
    for (const { name, code, pick } of fc.sample(stepOf, { seed, numRuns: stepsInHistory })) {
      played.push(name)
      await steps[name]?.(history, code, pick)
      faults.push(...stage.truth.filter((line) => /^(joined|answer (?!y$))/.test(line)))
      if (faults.length > 0) break
    }
    if (faults.length > 0) {
      const { text } = await stage.session.screen()
      tally.faults.push(`Seed ${seed}, in ${shell}, after ${played.join(", ")}: ${faults.join("; ")}\n${text}`)
    }
    await stage.close()
  }
  let seed = firstSeed
  const player = async (): Promise<void> => {
    while (tally.commands < commands) await play(seed++)
  }
  await Promise.all(Array.from({ length: historiesAtOnce }, player))
  await yard.close()
  return tally
}
