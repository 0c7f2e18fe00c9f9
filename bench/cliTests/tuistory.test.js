// The tests of examples/testing/cli.test.ts, with the same checks, for tuistory.
import { launchTerminal } from "tuistory"
import { expect, onTestFinished, test } from "vitest"

const timeout = 60_000

test("the wizard refuses a bad name, and creates a project", async () => {
  const cli = await launchTerminal({ command: "node", args: ["create-app.mjs"], cols: 80, rows: 24 })
  onTestFinished(() => cli.close())
  await cli.waitForText("Project name?", { timeout })
  await cli.type("Shop")
  await cli.press("enter")
  await cli.text({ only: { foreground: "#f0c674" }, waitFor: (text) => text.includes("Use lower-case"), timeout })
  await cli.press(["ctrl", "u"])
  await cli.type("shop")
  await cli.press("enter")
  await cli.waitForText("Framework?", { timeout })
  await cli.press("down")
  await cli.press("enter")
  await cli.waitForExit(timeout)
  expect(cli.exitInfo.exitCode).toBe(0)
  expect((await cli.text({ trimEnd: true })).replace(/\d+ ms/, "[masked]")).toMatchSnapshot()
})

test("the list moves its selection, and ticks a task", async () => {
  const cli = await launchTerminal({ command: "node", args: ["todo.mjs"], cols: 80, rows: 24 })
  onTestFinished(() => cli.close())
  await cli.waitForText("0 of 3 done", { timeout })
  await cli.press("down")
  const spans = () => cli.getTerminalData().lines.flatMap((line) => line.spans)
  await cli.text({ waitFor: () => spans().some(({ text, flags }) => text === "Test it" && flags & 16), timeout })
  await cli.press("space")
  await cli.text({ only: { foreground: "#b5bd68" }, waitFor: (text) => text.includes("Test it"), timeout })
  await cli.text({ waitFor: (text) => !text.includes("0 of 3 done"), timeout })
  await cli.press("q")
  await cli.waitForExit(timeout)
  expect(cli.exitInfo.exitCode).toBe(0)
})
