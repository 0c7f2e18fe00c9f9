import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { ptyCreate, ptyList, ptyRemove } from "@ptyard/server/client"
import { describe, expect, it } from "vitest"
import { eventually, prompt, withChromium } from "./browser.js"
import { script, startServer } from "./server.js"

const { visit, start } = withChromium()
const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true }

describe("tabs", () => {
  it("keeps titles that look like HTML as text", async () => {
    const { link, direct } = await startServer()
    const html = "<img src=x onerror=alert(1)><b>bold</b>"
    await ptyCreate(direct, script(`printf '\\e]0;%s\\a' '${html}!'; cat`, html))
    const { page, tabs, says } = await visit(link)
    await says(`${html}!`)
    expect(await tabs()).toEqual([html])
    expect(await page.locator("b, img[src=x]").count()).toBe(0)
  })

  it("creates, renames, switches and closes from the keyboard, and follows other clients", async () => {
    const { page, tabs, enter, sees, direct, says } = await start()
    await enter("place=first")
    await page.keyboard.press("Alt+Shift+N")
    await eventually(tabs).toEqual(["Terminal 1", "Terminal 2"])
    await page.getByRole("tab", { name: "Terminal 2", selected: true }).waitFor()
    await page.keyboard.press("Alt+Shift+R")
    await page.keyboard.type("logs\n")
    await eventually(async () => (await ptyList(direct)).map(({ title }) => title)).toEqual(["Terminal 1", "logs"])
    await page.reload()
    await page.getByRole("tab", { name: "logs", selected: true }).waitFor()
    await page.keyboard.press("Alt+Shift+ArrowLeft")
    await enter("echo in-$place")
    await sees(/in-first/)
    await page.keyboard.press("Alt+Shift+ArrowUp")
    await page.keyboard.press("Delete")
    await eventually(tabs).toEqual(["logs"])
    await says("Connected")
    const [left, ...others] = await ptyList(direct)
    expect(others).toEqual([])
    await ptyRemove(direct, left!.id)
    await says("No terminals")
  })

  it("keeps an ended terminal's output and exit code, also over a reload, until it is closed", async () => {
    const { page, enter, sees, says, button, tabs } = await start()
    await enter("echo last-$((6*7)); exit 3")
    await says("Exited with code 3")
    await page.reload()
    await says("Exited with code 3")
    await sees(/last-42/)
    await button("Close").click()
    await says("No terminals")
    await button("Open a terminal").click()
    await sees(prompt)
    expect(await tabs()).toHaveLength(1)
  })

  it("asks for the link when it has no token or a wrong one", async () => {
    const { link, remote } = await startServer()
    const { page, sees } = await visit(remote.url)
    await page.getByLabel("Link or token").fill("wrong")
    await page.keyboard.press("Enter")
    await page.getByText("This token is not valid").waitFor()
    await page.getByLabel("Link or token").fill(link)
    await page.keyboard.press("Enter")
    await sees(prompt)
  })
})

describe("commands", () => {
  it("adds a command, runs it, restarts it in its tab, edits it and deletes it", async () => {
    const { page, button, sees, screen, tabs, project, enter, says } = await start()
    const name = "dev/<b>1</b>"
    const saved = () => JSON.parse(readFileSync(join(project, ".pi/commands.json"), "utf8")).commands
    const command = "echo >> runs; echo run-$(wc -l < runs) | cat - /dev/tty"
    await button("Add command").waitFor()
    await page.keyboard.press("Alt+Shift+C")
    await page.keyboard.press("Enter")
    await page.keyboard.type(name)
    await page.keyboard.press("Tab")
    await page.keyboard.type(`${command}\n`)
    await button(`Run ${name}`).click()
    await sees(/^run-1$/m)
    expect(saved()).toEqual([{ name, command }])

    await button(`Restart ${name}`).click()
    await sees(/^run-2$/m)
    expect(await screen()).not.toContain("run-1")
    expect(await tabs()).toEqual(["Terminal 1", name])

    await page.keyboard.press("Control+C")
    await enter("exit 5")
    await says("Exited with code 5")
    await button("Run again").click()
    await sees(/^run-3$/m)
    expect(await tabs()).toEqual(["Terminal 1", name])

    const edit = async () => {
      await button(`Restart ${name}`).hover()
      await button(`Edit ${name}`).click()
    }
    await edit()
    await page.getByLabel("Directory").fill("..")
    await button("Save").click()
    await button(`Restart ${name}`).click()
    await page
      .getByRole("alert")
      .filter({ hasText: /outside/ })
      .waitFor()
    await edit()
    await button("Delete").click()
    await eventually(saved).toEqual([])
  })

  it("shows where the file is broken, and keeps the form when a save is refused", async () => {
    const { link, project } = await startServer()
    mkdirSync(join(project, ".pi"))
    writeFileSync(join(project, ".pi/commands.json"), "[\n{oops")
    const { page, button, sees } = await visit(link)
    await sees(prompt)
    await page.getByText(".pi/commands.json, line 2, column 2").waitFor()
    await button("Add command").click()
    await page.keyboard.type("dev")
    await page.getByLabel("Command", { exact: true }).fill("make")
    await button("Save").click()
    await page.getByText("not saved").waitFor()
    expect(await page.getByLabel("Name").inputValue()).toBe("dev")
  })
})

it("fits a phone, adds the keys that it lacks, and follows light and dark", async () => {
  const { page, enter, sees, button } = await start(phone)
  await enter("clear; echo wait-$((1)) | cat - /dev/tty")
  await sees(/^wait-1/)
  await button("Ctrl").tap()
  await page.keyboard.type("c")
  await enter("echo code-$?")
  await sees(/code-130/)
  for (const part of [".xterm-screen", "#new", "#touch-keys", "#size"]) {
    const { x, y, width, height } = (await page.locator(part).boundingBox())!
    expect([x + width <= 375, y + height <= 667], part).toEqual([true, true])
  }
  const ink = () => page.locator(".xterm-rows").evaluate((rows) => Number(/\d+/.exec(getComputedStyle(rows).color)))
  expect(await ink()).toBeLessThan(64)
  await page.emulateMedia({ colorScheme: "dark" })
  await eventually(ink).toBeGreaterThan(192)
  await button("Show or hide the commands").tap()
  await button("Add command").waitFor()
})

it("selects a tab at a tap on its far end, and ends nothing", async () => {
  const { page, button, tabs } = await start(phone)
  await button("New terminal").tap()
  await page.getByRole("tab", { name: "Terminal 2", selected: true }).waitFor()
  const { x, y, width, height } = (await page.locator(".tab").first().boundingBox())!
  await page.touchscreen.tap(x + width - 18, y + height / 2)
  await page.getByRole("tab", { name: "Terminal 1", selected: true }).waitFor()
  expect(await tabs()).toHaveLength(2)
})

it("scrolls back under a finger, and sends a full-screen program arrows", async () => {
  const { page, enter, sees } = await start(phone)
  const device = await page.context().newCDPSession(page)
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", y?: number) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: y === undefined ? [] : [{ x: 12, y }] })
  await enter("clear; seq 100")
  await sees(/^100$/m)
  await touch("touchStart", 100)
  await touch("touchMove", 250)
  await sees(/^60$/m)
  await touch("touchMove", 500)
  await sees(/^45$/m)
  await touch("touchEnd")

  await enter("printf '\\e[?1049h\\e[Hfull-%s\\n' 1; cat")
  await sees(/^full-1/)
  await touch("touchStart", 300)
  await touch("touchMove", 200)
  await touch("touchEnd")
  await sees(/^(\^\[\[B){3,}$/m)
})
