import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { launch } from "puppeteer-core"
import { expect, it, onTestFinished } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { expectSoon, prompt } from "./browser.js"
import { listCommands, startServer } from "./server.js"

// Playwright needs its own build of Firefox. Puppeteer drives the one that people have.
it("does the main jobs in Firefox", async () => {
  const browser = await launch({ browser: "firefox", executablePath: peer("firefox"), timeout: 0 })
  onTestFinished(() => browser.close())
  const { link, project, network, stop } = await startServer()
  listCommands(project, { bad: "ls /nonexistent" })
  writeFileSync(join(project, "notes.txt"), "one\ntwo\nthree\n")
  const page = await browser.newPage()
  const errors: Array<unknown> = []
  // Firefox gives its own note of a socket that did not open as an error of the page, and this test cuts sockets.
  page.on("pageerror", (error) => /\bws:\/\//.test(error.message) || errors.push(error))
  const text = (selector: string) => () =>
    page.$$eval(selector, (all) => all.map((one) => one.textContent.replaceAll("\u00a0", " ").trimEnd()).join("\n"))
  const screen = text(".screen:not([hidden]) .xterm-rows > div")
  const sees = (pattern: RegExp) => expectSoon(screen).toMatch(pattern)

  await page.goto(link)
  await sees(prompt)
  await page.keyboard.type(`${peer("vim")} -u NONE -N notes.txt; echo left-$?\n`)
  await sees(/^one\ntwo/)
  const small = await text("#size")()
  await page.setViewport({ width: 1200, height: 800 })
  await expectSoon(text("#size")).not.toBe(small)
  // A stream that is left open, as by another tab or by the page before a reload, must not hold up a new one.
  const other = await browser.newPage()
  await other.goto(link)
  await other.waitForSelector("[role=tab]", { timeout: 60_000 })
  await other.close()
  await page.reload()
  await sees(/^one\ntwo\nthree(\n~){36}/)

  network.cut()
  await expectSoon(text("#outage-what")).toBe("The server cannot be reached.")
  await page.keyboard.press("ArrowDown")
  await page.keyboard.type("dd")
  network.down = false
  await sees(/^one\nthree/)
  await page.keyboard.type(":wq\n")
  await sees(/left-0/)
  expect(readFileSync(join(project, "notes.txt"), "utf8")).toBe("one\nthree\n")

  await page.click("#command-list .run")
  await expectSoon(text("#command-list .outcome")).toBe("failed 2")
  // The list can show the outcome before the page goes to the command's tab, which closes the search.
  await sees(/such file/)
  await page.click("#open-search")
  await page.keyboard.type("such file")
  await expectSoon(text("#search-count")).toBe("1 of 1")
  await page.click("[aria-label='Close bad']")
  await expectSoon(text("[role=tab]")).toBe("Terminal 1")
  await stop()
  await expectSoon(text("#outage-what")).toBe("The server has stopped.")
  expect(errors).toEqual([])
})
