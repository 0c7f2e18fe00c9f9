import { expect, test, testWith } from "@ptyard/testing/vitest"
import { onTestFinished, vi } from "vitest"

/** Prints each of its steps when Enter is typed, with no echo. */
const steps = (...printed: Array<string>) => ({
  command: "sh",
  args: ["-c", 'stty -echo; for step; do printf "$step"; read _; done; exit 3', "sh", ...printed],
})

const failureOf = (assertion: Promise<void>): Promise<string> =>
  assertion.then(
    () => "it passed",
    (error) => error.message,
  )

const now = { timeoutMs: 0 }

test("a matcher waits for its condition, and uses up no output", async ({ yard }) => {
  const cli = await yard.spawn(steps("Loading", "\\r\\033[KName: "))
  await expect(cli).toShow("Loading")
  const waits = [
    expect(cli).not.toShow("Loading"),
    expect(cli).toShow("Name: "),
    expect(cli).toHaveCursor({ column: 6 }),
  ]
  await cli.type({ keys: ["Enter"] })
  await Promise.all(waits)
  await expect(cli).toShow(/^Name:$/, now)
  await cli.type({ keys: ["Enter"] })
  await expect(cli).toExitWith(3)
  await expect(cli).not.toExitWith(0)
  expect((await cli.wait({ pattern: "Name" })).reason).toBe("pattern")
})

test("a text has a style if all its characters have, wherever it is shown", async ({ yard }) => {
  const cli = await yard.spawn(
    steps(
      "2 failed\\n日本 \\033[1;31m2\\033[m \\033[1;31mfailed\\033[m \\033[38;2;171;205;239;100mrgb\\033[0;8m secret\\033[m end",
    ),
  )
  await expect(cli).toShow("end")
  await expect(cli).toShow("2 failed", { foreground: "red", background: "default", bold: true, ...now })
  await expect(cli).toShow("failed\n日本", { foreground: "default", ...now })
  await expect(cli).toShow(/r.b/, { foreground: "#ABCDEF", background: 8, ...now })
  await expect(cli).not.toShow("secret", now)
  expect(await failureOf(expect(cli).toShow("本 2", { foreground: "red", ...now }))).toMatch(
    /^Expected the screen to show "本 2" as {"foreground":"red"}, but time ran out\. The text is there, as: plain; bold red\. The screen:\n {2}│ 2 failed\n/,
  )
})

test("each matcher fails with the screen, and at once if the program has ended", async ({ yard }) => {
  const cli = await yard.spawn(steps("hello"))
  await expect(cli).toShow("hello")
  expect(await failureOf(expect(cli).not.toExitWith(0, now))).toContain("anything but 0, but time ran out")
  await cli.type({ keys: ["Ctrl+C"] })
  await expect(cli).toExitWith("SIGINT")
  for (const assertion of [
    () => expect(cli).toShow("goodbye"),
    () => expect(cli).not.toShow("hello"),
    () => expect(cli).toHaveCursor({ row: 0, visible: false }),
    () => expect(cli).not.toHaveCursor({ row: 0 }),
    () => expect(cli).toExitWith(0),
  ])
    expect(await failureOf(assertion())).toMatch(/but the program was ended by SIGINT\..* The screen:\n {2}│ hello$/)
})

test("a mistake in a matcher is an error, also where not would make it pass", async ({ yard }) => {
  const cli = await yard.spawn(steps("hello"))
  const mistakes: Array<[string, () => Promise<void>]> = [
    ["foreground must be #rrggbb", () => expect(cli).not.toShow("hello", { foreground: "crimson" })],
    ["background must be #rrggbb", () => expect(cli).not.toShow("hello", { background: 256 })],
    ["color is not an option", () => expect(cli).not.toShow("hello", { color: "red" })],
    ["text must be a RegExp, or a text", () => expect(cli).not.toShow("")],
    ["cursor must have a row", () => expect(cli).not.toHaveCursor({ row: -1 })],
    ["cursor must have a row", () => expect(cli).not.toHaveCursor({ col: 1 })],
    ["status must be an exit code", () => expect(cli).not.toExitWith("0")],
    ["name must be 1 to 60 letters", () => expect(cli).toMatchScreen("../menu")],
    ["style is not an option", () => expect(cli).toMatchScreen("menu", { style: true })],
    ["timeoutMs must be a number", () => expect(cli).not.toShow("goodbye", { timeoutMs: "5s" })],
    ["must be a session", () => expect("hello").toShow("hello")],
  ]
  for (const [words, assertion] of mistakes) expect(await failureOf(assertion())).toContain(words)
})

testWith({ size: { cols: 120, rows: 40 } })("options reach the registry", async ({ yard }) => {
  await expect(await yard.spawn({ command: "stty", args: ["size"] })).toShow("40 120")
})

test("a text is found where the terminal has wrapped it, and not across two lines", async ({ yard }) => {
  const printed = "0123456 \\033[31mred text\\033[m\\nabcdefg日本\\nabcdefg 日本\\n12345678\\nnext"
  const cli = await yard.spawn({ ...steps(printed), size: { cols: 8, rows: 10 } })
  await expect(cli).toShow("next")
  for (const text of ["0123456 red text", "abcdefg日本", "abcdefg 日本", "0123456\nred", /^red text$/, /^0\d+ red/])
    await expect(cli).toShow(text, now)
  await expect(cli).toShow("red text", { foreground: "red", ...now })
  await expect(cli).not.toShow("8next", now)
  expect(await failureOf(expect(cli).not.toShow("6 red", now))).toContain('not to show "6 red"')
  expect(await failureOf(expect(cli).toShow("12345678 Next", now))).toContain(
    String.raw`It shows "12345678\nnext", which differs in case or spacing.`,
  )
})

test("not.toShow waits for a program to draw something, but not for a screen that it has cleared", async ({ yard }) => {
  const cli = await yard.spawn(steps("\\033[?25l", "Error", "\\033[2J"))
  await expect(cli).toHaveCursor({ visible: false })
  expect(await failureOf(expect(cli).not.toShow("Error", now))).toContain("has drawn nothing yet")
  await cli.type({ keys: ["Enter"] })
  await expect(cli).toShow("Error")
  await cli.type({ keys: ["Enter"] })
  await expect(cli).not.toShow("Error")
  await expect(await yard.spawn({ command: "true" })).not.toShow("Error")
})

test("fake timers stop neither a matcher, nor a wait, nor a kill", async ({ yard }) => {
  vi.useFakeTimers({ now: 0 })
  onTestFinished(() => void vi.useRealTimers())
  const cli = await yard.spawn({ command: "sh", args: ["-c", "sleep 0.05; echo ready; sleep 600"] })
  await expect(cli).toShow("ready")
  expect(await failureOf(expect(cli).toShow("never", { timeoutMs: 20 }))).toContain("time ran out")
  expect((await cli.wait({ until: "idle", idleMs: 20 })).reason).toBe("idle")
  await cli.kill()
  expect([Date.now(), vi.getTimerCount()]).toEqual([0, 0])
})
