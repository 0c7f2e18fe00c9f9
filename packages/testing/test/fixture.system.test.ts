import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, test } from "vitest"
import { makeProject, runVitest } from "../../../bench/cliTests/project.js"
import { root } from "../../../scripts/workspace.js"

const project = makeProject()
afterAll(() => rmSync(project, { recursive: true }))

const read = (path: string): string => readFileSync(join(project, path), "utf8")

const ownTests = String.raw`
  import { writeFileSync } from "node:fs"
  import { expect, test } from "ptyard/testing/vitest"

  const asking = { command: "sh", args: ["-c", 'printf "\\033[1;32m$$ is $WORD\\033[m: "; read _'], env: { WORD: process.env.WORD } }

  test("stored", async ({ yard }) => {
    await expect(await yard.spawn(asking)).toMatchScreen("asking", { styles: true, mask: [/\d+/], timeoutMs: 50_000 })
  })
  test("changed", async ({ yard }) => {
    await expect(await yard.spawn({ command: "echo", args: [process.env.WORD] })).toMatchScreen("word")
  })
  test("plain", async ({ yard }) => {
    const cli = await yard.spawn(asking)
    await expect(cli).toShow(":")
    writeFileSync("pid", String((await cli.info()).pid))
    expect(1).toBe(2)
  })
  test("late", { timeout: 2_000 }, async ({ yard }) => {
    await expect(await yard.spawn(asking)).toShow("never")
  })`

test("in a user's project, screens are stored and compared, and a failure shows and saves the screen", async () => {
  writeFileSync(join(project, "own.test.js"), ownTests)
  const run = async (args: Array<string>, env: NodeJS.ProcessEnv) => {
    const { tests, printed } = await runVitest(project, args, env)
    const failed = tests.filter(({ status }) => status === "failed").map(({ title }) => title)
    return { failed, printed, passed: tests.filter(({ status }) => status === "passed").length }
  }

  const inCi = await run(["own", "-t", "changed"], { WORD: "one", CI: "true" })
  expect(inCi.printed).toContain("__screens__/own.test.js/word.txt is missing. Run vitest -u")
  expect(existsSync(join(project, "__screens__/own.test.js"))).toBe(false)

  expect((await run(["own", "-t", "stored|changed"], { WORD: "one" })).passed).toBe(2)
  const stored = "__screens__/own.test.js/asking.txt"
  expect(read(stored)).toBe("‹bold green›[masked] is one‹/›:\n")
  writeFileSync(join(project, stored), "\ufeff‹bold green›[masked] is two‹/›:\r\n")

  // The guide's own tests run here too. If they inherited these variables, clack would lose its colours and Ink its frames.
  const { failed, passed, printed } = await run([], { WORD: "two", CI: "true", NO_COLOR: "1" })
  expect({ failed, passed }, printed).toEqual({ failed: ["changed", "plain", "late"], passed: 3 })
  expect(printed).toContain('Expected: "one"\nReceived: "two"')
  expect(printed).toMatch(/Expected the screen to show "never", but time ran out|Test timed out.*\n.*\n\nProgram 1/)
  const [, picture, recording] =
    /to be 2.*\n\nProgram 1: .*\nThe screen:\n {2}│ \d+ is two:\nPicture: (.*)\nRecording: (.*)/.exec(printed)!
  expect(read(picture!).slice(1, 4)).toBe("PNG")
  const [header, ...events] = read(recording!)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
  expect(header).toMatchObject({ version: 2, width: 80, height: 24 })
  expect(events.map(([, , text]) => text).join("")).toContain("is two")
  expect(() => process.kill(Number(read("pid")), 0)).toThrow("ESRCH")

  expect((await run(["own", "-u", "-t", "changed"], { WORD: "two" })).passed).toBe(1)
  expect(read("__screens__/own.test.js/word.txt")).toBe("two\n")
})

test("the guide shows the tests that are run", () => {
  const guide = readFileSync(join(root, "docs/testing-a-cli.md"), "utf8")
  for (const part of read("cli.test.ts").trim().split("\n\n")) expect(guide).toContain(part)
  expect(guide).toContain(read("__screens__/cli.test.ts/created.txt"))
})
