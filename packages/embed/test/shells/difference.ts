// Runs the same files and keys through a shell with and without integration. The plain shell is the judge.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { presets } from "ptyard"
import { expect } from "vitest"
import { openYard, scratch } from "../rig.js"

/** A line to enter, or any input, and the code that it must give. */
export type Step = readonly [string | object | ((session) => Promise<unknown>), number?]

export interface Scene {
  /** By path in the home directory. */
  readonly files?: Record<string, string>
  readonly args?: Array<string>
  readonly env?: Record<string, string>
  readonly steps: ReadonlyArray<Step>
}

export interface Shell {
  readonly command: string
  readonly args?: Array<string>
  /** A line that writes the shell's variables, options, traps and so on to `~/state`. */
  readonly dump: string
  /** The lines of that which differ from one run to the next. */
  readonly volatile: RegExp
}

const promptVariable =
  /^(declare -\S+ |typeset (-\S+ )*|export )?(PS[012]|PROMPT_COMMAND|PROMPT_EOL_MARK|pre(cmd|exec)_functions)\b/

const linesOf = (path: string): Array<string> => (existsSync(path) ? readFileSync(path, "utf8").split("\n") : [])

const play = async (yard, shell: Shell, scene: Scene, home: string, integrated: boolean) => {
  const { files = {}, args = [], env, steps } = scene
  for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true })
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true })
    writeFileSync(join(home, name), `${text}\n`)
  }
  const session = await yard.spawn({
    command: shell.command,
    args: [...(shell.args ?? []), ...args],
    project: home,
    env: { HOME: home, ...JSON.parse(JSON.stringify(env ?? {}).replaceAll("~", home)) },
    size: { rows: 100, cols: 60 },
    shellIntegration: integrated,
  })
  const isAlive = async () => (await session.info()).status === "running"
  const codes = [(await session.wait({ until: "input" })).commandExit]
  for (const [input] of steps) {
    if (!(await isAlive())) break
    const result =
      typeof input === "function"
        ? await input(session).then(() => session.wait({ until: "input" }))
        : await session.send(typeof input === "string" ? { text: `${input}\n` } : input)
    codes.push(result.commandExit)
  }
  const { text, cursor } = await session.screen()
  const lives = await isAlive()
  if (lives) await session.send({ text: `${shell.dump}; env >| ~/environment\n` })
  const nonce = /ptyard=(\w+)/.exec((await session.read()).text)?.[1]
  const environment = linesOf(join(home, "environment"))
  const differs = (line: string) =>
    shell.volatile.test(line) || promptVariable.test(line) || /__ptyard|PTYARD_MARK/.test(line)
  const seen = {
    screen: text.split("\n"),
    cursor,
    lives,
    state: linesOf(join(home, "state")).filter((line) => !differs(line)),
    environment: environment.filter((line) => !differs(line)).sort(),
    leaks: environment.filter(
      (line) => /^(__ptyard_(?!prompts=)|PTYARD_SHELL)/.test(line) || (nonce !== undefined && line.includes(nonce)),
    ),
    log: linesOf(join(home, "log")),
    files: readdirSync(home).sort(),
  }
  await session.remove()
  return { seen, codes }
}

/** The shell behaves the same with integration as without, and each step gives its code, or none if it names none. */
export const expectNoDifference = async (shell: Shell, scene: Scene): Promise<void> => {
  const home = scratch()
  const yard = await openYard(presets.agent)
  const plain = await play(yard, shell, scene, home, false)
  const integrated = await play(yard, shell, scene, home, true)
  expect(plain.seen.lives && plain.seen.state.length === 0, "the dump wrote nothing").toBe(false)
  expect.soft(integrated.seen).toEqual(plain.seen)
  const steps = [["the start"], ...scene.steps]
  expect(integrated.codes.map((code, at) => [steps[at][0], code])).toEqual(steps.map(([input, code]) => [input, code]))
}

/** Every scene ends with these. `fail(4)` is a command that ends with 4. */
export const lastSteps = (fail: (code: number) => string): Array<Step> => [[fail(4), 4], [""], ["true", 0]]

export const keys = (...names: Array<string>) => ({ keys: names })

/** Empty lines, Ctrl-C and a command's own input, between commands that end alike. */
export const nothingRuns = (fail: (code: number) => string): Array<Step> => [
  [fail(7), 7],
  [""],
  ["   "],
  [fail(7), 7],
  [fail(7), 7],
  [{ text: "half a line" }],
  [keys("Ctrl+C")],
  [""],
  ["true", 0],
  ["cat"],
  ["some input"],
  [keys("Ctrl+D"), 0],
  [keys("Ctrl+C")],
  ["cat"],
  [keys("Ctrl+C"), 130],
  [""],
]

/** A line editor draws its prompt again. */
export const redraws = (fail: (code: number) => string): Array<Step> => [
  [fail(3), 3],
  [keys("Ctrl+L")],
  [{ text: "ls /usr/l" }],
  [keys("Tab", "Tab")],
  [keys("Ctrl+U")],
  [{ text: `echo ${"word ".repeat(20)}` }],
  [keys("Ctrl+A")],
  [{ text: "true; " }],
  [keys("Enter"), 0],
  [fail(4), 4],
]

/** A block that is finished, and a quotation that is abandoned. Not for fish. */
export const severalLines: Array<Step> = [
  ["if true"],
  [""],
  ["then (exit 6)"],
  ["fi", 6],
  ["echo 'open"],
  [keys("Ctrl+C")],
]
