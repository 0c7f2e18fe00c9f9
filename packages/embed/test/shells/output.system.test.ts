import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { presets } from "ptyard"
import { expect, it, onTestFinished, vi } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { ShellMarks } from "../../../core/src/shell/ShellMarks.js"
import { openYard, scratch } from "../rig.js"

it.each([
  ["bash", () => ({ command: "bash" })],
  ["bash 4.4", () => ({ command: peer("bash4.4") })],
  ["bash without PS0", () => ({ command: peer("bash4.4"), bashrc: "__ptyard_version=302" })],
  ["zsh", () => ({ command: peer("zsh") })],
  ["fish 3", () => ({ command: peer("fish") })],
  ["fish 4", () => ({ command: peer("fish4") })],
  ["dash", () => ({ command: "dash" })],
  ["busybox sh", () => ({ command: peer("busybox"), args: ["sh"] })],
])("the marks of %s say when it prompts, and which text is each command's own", async (name, shell) => {
  const { bashrc = "", ...program } = shell()
  const home = scratch()
  for (const folder of [".local/share", ".cache"])
    mkdirSync(join(home, folder, "fish/generated_completions"), { recursive: true })
  writeFileSync(join(home, ".zshrc"), "")
  writeFileSync(join(home, ".bashrc"), bashrc)
  const started = vi.spyOn(ShellMarks.prototype, "startProgram")
  onTestFinished(() => started.mockRestore())
  const yard = await openYard(presets.agent)
  const session = await yard.spawn({ ...program, project: home, env: { HOME: home }, size: { cols: 60, rows: 10 } })
  await session.wait({ until: "input" })
  const marks = started.mock.contexts.at(-1)
  expect([marks.isOwnShellAtPrompt, marks.promptCount]).toEqual([true, 1])

  const commandsOf = async (input) => {
    const before = marks.commandCount
    await session.send(typeof input === "string" ? { text: `${input}\n` } : input)
    const { lines } = await session.lines({ limit: 1_000 })
    return marks.commandsSince(before).map(({ exitCode, output: { from, to } }) => {
      const texts = lines.slice(from.line, to.line + 1).map(({ text }) => text)
      return [exitCode, [...texts.slice(0, -1), texts.at(-1).slice(0, to.column)].join("\n").slice(from.column)]
    })
  }
  const isFish = name.startsWith("fish")
  expect(await commandsOf(`echo ${"x".repeat(130)} | wc -c`)).toEqual([[0, "131\n"]])
  expect(await commandsOf("seq 12; false")).toEqual([[1, "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n"]])
  expect(await commandsOf("true")).toEqual([[0, ""]])
  expect(await commandsOf(isFish ? "if true\necho in\nend" : "if true\nthen echo in\nfi")).toEqual([[0, "in\n"]])

  expect(await commandsOf("echo 'open")).toEqual([])
  expect([marks.isOwnShellAtPrompt, marks.wantsMore]).toEqual([false, !isFish])
  expect(await commandsOf("shut'")).toEqual([[0, "open\nshut\n"]])

  const prompts = marks.promptCount
  await session.resize({ cols: 70, rows: 12 })
  expect(await commandsOf("printf unended")).toEqual([[0, "unended"]])
  expect(marks.promptCount).toBe(prompts + 1)

  await commandsOf("echo )")
  expect(await commandsOf({ keys: ["Ctrl+C"] })).toEqual([])
  expect([marks.atPrompt, marks.isOwnShellAtPrompt, marks.wantsMore]).toEqual([true, true, false])
})
