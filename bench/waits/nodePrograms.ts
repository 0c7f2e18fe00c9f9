// Programs on an event loop, which read their terminal while they work: prompt libraries and watchers.
import { symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { peer } from "../../scripts/peers.js"
import { root } from "../../scripts/workspace.js"
import { type Program, work } from "./Program.js"
import { bash, line } from "./programs.js"

export const pause = `await new Promise((resolve) => setTimeout(resolve, ${work}e3))`

export const script = (source: string) => (directory: string) => {
  symlinkSync(peer("promptLibraries"), join(directory, "node_modules"))
  writeFileSync(join(directory, "main.mjs"), source)
  return line(process.execPath, "main.mjs")
}

/** A shell in a project that has this repository's vite and vitest. */
const inProject = (directory: string) => {
  writeFileSync(join(directory, "a.test.js"), `test("a", async () => { ${pause} })`)
  return { ...line(...bash), env: { PATH: `${join(root, "node_modules/.bin")}:${process.env.PATH}` } }
}

export const nodePrograms: ReadonlyArray<Program> = [
  {
    name: "readline",
    start: script(`
      import { createInterface } from "node:readline/promises"
      const reader = createInterface(process.stdin, process.stdout)
      ${pause}
      await reader.question("Name: ")
      console.log("Saving:")
      ${pause}
      console.log("What is your quest?")
      for await (const answer of reader) console.log(answer.toUpperCase())`),
    steps: [
      [undefined, /Name: /],
      ["ann\n", /quest\?/],
      ["grail\n", /GRAIL/],
    ],
  },
  {
    name: "clack",
    start: script(`
      import { confirm, select, spinner, text } from "@clack/prompts"
      await text({ message: "Project name" })
      await select({ message: "Framework", options: [{ value: "Vanilla" }, { value: "Svelte" }] })
      const turning = spinner()
      turning.start("Installing")
      ${pause}
      turning.stop("Installed")
      await confirm({ message: "Start it now" })`),
    steps: [
      [undefined, /Project name/],
      [{ text: "app" }, /app/],
      [{ keys: ["Enter"] }, /Svelte/],
      [{ keys: ["Down"] }, /Svelte/],
      [{ keys: ["F5"] }],
      [{ keys: ["Enter"] }, /Start it now/],
    ],
  },
  {
    name: "Ink",
    start: script(`
      import { render, Text, useInput } from "ink"
      import { createElement, useState } from "react"
      render(createElement(() => {
        const [shown, show] = useState("count 0")
        useInput(async (input, key) => {
          if (key.upArrow) show("count 1")
          if (!key.return) return
          show("Saving…")
          ${pause}
          show("all saved")
        })
        return createElement(Text, null, shown)
      }))`),
    steps: [[undefined, /count 0/], [{ keys: ["Up"] }, /count 1/], [{ data: "x" }], [{ keys: ["Enter"] }, /all saved/]],
  },
  {
    name: "vitest in watch mode",
    isSlow: true,
    start: inProject,
    steps: [
      [undefined, /[$#] /],
      ["vitest --globals --watch\n", /Waiting for file changes/],
      [{ data: "a" }, /Waiting for file changes/],
      [{ data: "q" }, /bash-.*[$#] /],
    ],
  },
  {
    name: "vite",
    isSlow: true,
    start: inProject,
    steps: [
      [undefined, /[$#] /],
      ["vite --host 127.0.0.1 --port 0\n", /to show help/],
      ["h\n", /to quit/],
      [{ keys: ["Ctrl+C"] }, /bash-.*[$#] /],
    ],
  },
]
