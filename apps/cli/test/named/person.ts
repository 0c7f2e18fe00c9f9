import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { openYard, scratch } from "../../../../packages/embed/test/rig.js"
import { ptyardLine } from "../cli.js"
import { eventually } from "./rig.js"

/** What a snapshot holds, besides text and moves, for a terminal in which nothing is set. */
export const plainModes = []

/** A person's terminal, in which a shell prints `before`, runs ptyard with these arguments, and then stays. */
export const personIn = async ({ env }, { directory }, ...args: Array<string>) => {
  const notes = scratch()
  const script = `echo before; stty -g > ${notes}/before
    sh -c 'echo $$ > ${notes}/pid; exec "$@"' sh "$@"; status=$?
    stty -g > ${notes}/after; echo "status $status"; read forever`
  const yard = await openYard()
  const terminal = await yard.spawn({
    command: "sh",
    args: ["-c", script, "sh", ...ptyardLine, ...args],
    cwd: directory,
    env,
  })
  const note = (name: string) => readFileSync(join(notes, name), "utf8")
  const shown = async () => (await terminal.screen()).text
  const sees = (text: string) => eventually(async () => expect(await shown()).toContain(text))
  return {
    terminal,
    sees,
    signalClient: async (signal: string) => process.kill(Number(note("pid")), signal),
    after: async () => {
      await sees("status ")
      const { text } = await terminal.snapshot({ scrollback: 0 })
      return {
        status: Number(/status (\d+)/.exec(await shown())[1]),
        sameStty: note("before") === note("after"),
        modes: text
          .split("\x1b")
          .slice(1)
          .filter((sequence) => /^\[[\d;?>=]*[hlmru]/.test(sequence)),
        firstRow: (await shown()).split("\n")[0],
      }
    },
  }
}
