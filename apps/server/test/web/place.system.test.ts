import { readFileSync } from "node:fs"
import { ptyCreate, ptyList } from "@ptyard/server/client"
import { describe, expect, it } from "vitest"
import { expectSoon, prompt, withChromium } from "./browser.js"
import { listCommands, script, startServer } from "./server.js"

const { visit, start } = withChromium()

describe("the person's place", () => {
  it("stays at its line and its match through a resize, among wrapped lines", async () => {
    const { page, enter, sees, says, rows, resize, button } = await start()
    await enter(`for n in {1..700}; do printf "line-$n %0$((n % 7 * 25))d\\n" 0; done`)
    await sees(/^line-700/m)
    await page.keyboard.press("Control+Shift+F")
    await page.keyboard.insertText("40 0")
    await says("7 of 7")
    await page.keyboard.press("Enter")
    await sees(/^line-540/m)
    await says("6 of 7")
    const top = async () => (await rows()).find((row) => row.startsWith("line-")).split(" ")[0]
    const before = await top()
    for (const change of [{ width: 800, height: 600 }, () => button("Show or hide the commands").click()]) {
      await resize(change)
      await expectSoon(top).toBe(before)
    }
    await says("6 of 7")
    await button("Previous match").click()
    await says("5 of 7")
    const [bar, screen] = [await page.locator("#search").boundingBox(), await page.locator(".screen").boundingBox()]
    expect(bar.y + bar.height).toBeLessThanOrEqual(screen.y)
  })

  it("wraps an ended terminal's unfinished last line, and unwraps it", async () => {
    const { link, direct } = await startServer()
    await ptyCreate(direct, script("printf 'start%065dend' 0"))
    const { sees, says, resize } = await visit(link)
    await says("Exited with code 0")
    await resize({ width: 400, height: 700 })
    await sees(/^start0+\n0+end$/m)
    await resize({ width: 1100, height: 700 })
    await sees(/^start0{65}end$/m)
  })
})

it("marks each command by its outcome, steps through them, and copies one's output", async () => {
  const { page, enter, sees, marks, resize } = await start({ permissions: ["clipboard-read", "clipboard-write"] })
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText())
  await enter("seq 60")
  await sees(/^60\n.*[$#]$/m)
  await enter("printf '%0200d\\n' 7; (exit 3)")
  await expectSoon(marks).toEqual(["failed printf '%0200d\\n' 7; (exit 3)"])
  await enter("echo one; echo two")
  const both = ["failed printf '%0200d\\n' 7; (exit 3)", "done echo one; echo two"]
  await expectSoon(marks).toEqual(both)
  await resize({ width: 1000, height: 600 })
  await page.reload()
  await expectSoon(marks).toEqual(both)

  await page.keyboard.press("Alt+Shift+O")
  await expectSoon(clipboard).toBe("one\ntwo\n")
  await page.locator(".marks [data-outcome=failed]").click()
  await expectSoon(clipboard).toBe(`${"0".repeat(199)}7\n`)
  for (const _ of [1, 2, 3]) await page.keyboard.press("Control+Shift+ArrowUp")
  await expectSoon(marks).toEqual(["done seq 60"])
  await page.keyboard.press("Alt+Shift+O")
  await expectSoon(clipboard).toMatch(/^1\n2\n.*\n60\n$/s)
  for (const _ of [1, 2, 3]) await page.keyboard.press("Control+Shift+ArrowDown")
  await expectSoon(marks).toEqual(both)

  await enter("clear")
  await expectSoon(marks).toEqual([])
  await sees(/^\S*[$#]\n/)
  await enter("false")
  await expectSoon(marks).toEqual(["failed false"])
})

describe("the person's work", () => {
  it("is not ended by Run or by closing a tab without a question, and the keys go on arriving", async () => {
    const { link, project, direct } = await startServer()
    listCommands(project, { check: "true" })
    const { page, button, enter, sees, says, outcomes, tabs } = await visit(link)
    await sees(prompt)
    await enter("tail -f /dev/null & echo started-$?")
    await sees(/^started-0\n.*[$#]$/m)
    await button("Run check").click()
    await expectSoon(outcomes).toEqual(["prompt", "done"])
    await enter("cat")
    await expectSoon(outcomes).toEqual(["prompt", "waiting"])
    await button("Run check").click()
    await says("cat is still running in its terminal, and will be ended.")
    await page.keyboard.press("Escape")

    await page.getByRole("tab", { name: "check" }).click()
    await button("Close Terminal 1").click()
    await says("Its background jobs will be ended: tail.")
    await button("End and close").click()
    await expectSoon(tabs).toEqual(["check"])
    await enter("still here")
    await sees(/^still here\nstill here$/m)

    await button("New terminal").dblclick()
    await sees(prompt)
    for (const _ of [1, 2]) await page.keyboard.press("Alt+Shift+N")
    await expectSoon(async () => (await tabs()).sort()).toEqual(["Terminal 1", "Terminal 2", "Terminal 3", "check"])
    await expectSoon(() => ptyList(direct)).toHaveLength(4)
  })

  it("is kept when two windows edit the list, or the server hangs during a save", async () => {
    const { link, project } = await startServer()
    const file = listCommands(project, { dev: "false" })
    const [one, other] = [await visit(link), await visit(link)]
    const field = ({ page }) => page.getByLabel("Command", { exact: true })
    const row = ({ page }) => page.locator("#command-list li").innerText()
    await one.button("Run dev").click()
    await expectSoon(() => row(other)).toMatch(/failed 1/)
    for (const [person, text] of [
      [one, "echo first"],
      [other, "echo second"],
    ] as const) {
      await person.button("Run dev").hover()
      await person.button("Edit dev").click()
      await field(person).fill(text)
    }
    await one.button("Save").click()
    await expectSoon(() => row(other)).toBe("dev\necho first")
    await expectSoon(other.tabs).toContain("dev (old)")
    await other.button("Save").click()
    await other.page.getByText("“dev” has been changed elsewhere, and now runs: echo first").waitFor()
    expect(readFileSync(file, "utf8")).toContain("echo first")

    const held = []
    await other.page.route(/\/commands/, (route) => held.push(route), { times: 1 })
    await other.button("Save").click()
    await other.button("Hide").click()
    await other.button("Add command").click()
    await other.button("Saving…").waitFor()
    expect(await field(other).inputValue()).toBe("echo second")
    await expectSoon(() => held).toHaveLength(1)
    await held[0].continue()
    await expectSoon(() => row(one)).toBe("dev\necho second")

    await one.button("Run dev").hover()
    await one.button("Edit dev").press("Enter")
    await one.button("Delete").press("Enter")
    await one.enter("echo keys-$((6*7))")
    await one.sees(/^keys-42$/m)
  })
})
