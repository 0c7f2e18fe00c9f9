import { readFileSync } from "node:fs"
import { join } from "node:path"
import { ptyCreate } from "@ptyard/server/client"
import { expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { expectSoon, phone, withChromium } from "./browser.js"
import { script, startServer } from "./server.js"

// A browser looks for fonts only as it starts.
peer("emojiFont")
const { visit, start } = withChromium()

/** The page on a program that has printed this, and keeps all that it is sent. */
const recording = async (printed: string, device = {}) => {
  const { link, direct, project } = await startServer()
  await ptyCreate(direct, script(`stty raw -echo; printf '${printed}ready'; cat > typed`))
  const person = await visit(link, device)
  await person.isFitted()
  await person.sees(/ready/)
  const got = (text: string) => expectSoon(() => readFileSync(join(project, "typed"), "utf8")).toBe(text)
  return { ...person, got, device: await person.page.context().newCDPSession(person.page) }
}

it("sends kitty's keys to a program that asks, also after a reload, and composed text whole", async () => {
  const { page, sees, got, device } = await recording(String.raw`\e[>1u`)
  for (const key of ["Shift+Enter", "Enter", "a", "Shift+A", "Control+i", "Escape"]) await page.keyboard.press(key)
  const first = "\x1b[13;2u\raA\x1b[105;5u\x1b[27u"
  await got(first)
  await page.reload()
  await sees(/ready/)
  await page.keyboard.press("Shift+Enter")

  // The Enter that picks a candidate is the input method's, and arrives with the code 229.
  for (const text of ["に", "にほん", "日本"]) {
    await device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Process", windowsVirtualKeyCode: 229 })
    await device.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length })
  }
  await page.locator(".composition-view.active", { hasText: "日本" }).waitFor()
  await device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 })
  await device.send("Input.insertText", { text: "日本" })
  await got(`${first}\x1b[13;2u日本`)
  await device.send("Input.imeSetComposition", { text: "x", selectionStart: 1, selectionEnd: 1 })
  await device.send("Input.imeSetComposition", { text: "", selectionStart: 0, selectionEnd: 0 })
  await page.keyboard.press("Enter")
  await got(`${first}\x1b[13;2u日本\r`)
})

it("keeps the text after an emoji in its column, and off the emoji", async () => {
  const { page } = await recording(String.raw`⚠️x\r\n👩‍💻|\r\n🇯🇵👍🏽|\r\n1234|56|\r\n`)
  const [warning, joined, others, ruler] = await page.locator(".xterm-rows > div").evaluateAll((rows) =>
    rows.slice(0, 4).map((row) => {
      const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT)
      const found = { bars: [], x: 0, emojiEnd: 0 }
      for (let node = texts.nextNode(); node !== null; node = texts.nextNode())
        for (const { 0: text, index } of node.textContent.matchAll(/[|x]|⚠️/g)) {
          const range = new Range()
          range.setStart(node, index)
          range.setEnd(node, index + text.length)
          const { left } = range.getBoundingClientRect()
          const pen = new OffscreenCanvas(1, 1).getContext("2d")
          const { fontSize, fontFamily } = getComputedStyle(node.parentElement)
          pen.font = `${fontSize} ${fontFamily}`
          if (text === "|") found.bars.push(left)
          else if (text === "x") found.x = left
          else found.emojiEnd = left + pen.measureText(text).width
        }
      return found
    }),
  )
  expect(warning.emojiEnd).toBeLessThan(warning.x + 1)
  const cell = (ruler.bars[1] - ruler.bars[0]) / 3
  expect(joined.bars[0]).toBeCloseTo(ruler.bars[0], 0)
  expect(others.bars[0]).toBeCloseTo(ruler.bars[0] + 2 * cell, 0)
})

it("takes a phone's keyboard, which composes each word, and its Paste and Ctrl", async () => {
  const { page, got, device, button } = await recording("", phone)
  const unidentified = { type: "rawKeyDown", key: "Unidentified", windowsVirtualKeyCode: 229 } as const
  for (const text of ["l", "ls"]) {
    await device.send("Input.dispatchKeyEvent", unidentified)
    await device.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length })
  }
  await device.send("Input.insertText", { text: "ls " })
  await got("ls ")
  await page.evaluate(() => navigator.clipboard.writeText("pasted"))
  await button("Paste").tap()
  await got("ls pasted")
  for (const name of ["Ctrl", "Left"]) await button(name).tap()
  await page.keyboard.type("d")
  await button("Ctrl").tap()
  await page.keyboard.type("c")
  await got("ls pasted\x1b[1;5Dd\x03")
})

it("fits a phone as its keyboard comes and goes and as it turns, and lets output be copied", async () => {
  const { page, enter, sees, button, rows, cursorIsInSight, tabs } = await start(phone)
  for (const part of [".xterm-screen", "#new", "#touch-keys button:last-child"]) {
    const { x, y, width, height } = (await page.locator(part).boundingBox())!
    expect([x + width <= 375, y + height <= 667], part).toEqual([true, true])
  }
  await enter("seq 100")
  await sees(/^100\n/m)
  // A keyboard only takes height from the page.
  await page.setViewportSize({ width: 375, height: 340 })
  await enter("echo up-$((1))")
  await sees(/^up-1\n.*[$#]$/m)
  await expectSoon(cursorIsInSight).toBe(true)
  await page.setViewportSize(phone.viewport)
  await enter("echo down-$((1))")
  await sees(/^down-1\n.*[$#]$/m)
  expect((await rows()).at(-1)).toMatch(/[$#]$/)

  await button("Select text").tap()
  await expectSoon(() => page.locator("#plain-text").innerText()).toMatch(/seq 100\n1\n.*\ndown-1\n/s)
  await button("Copy all").tap()
  await expectSoon(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/\n99\n100\n/)

  await page.setViewportSize({ width: 820, height: 375 })
  await button("Ctrl").tap()
  for (const count of [2, 3, 4, 5]) {
    await button("New terminal").tap()
    await page.getByRole("tab", { name: `Terminal ${count}`, selected: true }).waitFor()
  }
  expect(await button("Ctrl").getAttribute("aria-pressed")).toBe("false")
  await page.setViewportSize(phone.viewport)
  const edges = () =>
    page
      .locator(".tab")
      .last()
      .evaluate((tab) => tab.getBoundingClientRect().right)
  await expectSoon(edges).toBeLessThanOrEqual(376)

  // A tap on a tab's far end, where the chosen one has its x, ends nothing.
  const { x, y, width, height } = (await page.locator(".tab").nth(3).boundingBox())!
  await page.touchscreen.tap(x + width - 18, y + height / 2)
  await page.getByRole("tab", { name: "Terminal 4", selected: true }).waitFor()
  expect(await tabs()).toHaveLength(5)

  const ink = () =>
    page.locator(".screen:not([hidden]) .xterm-rows").evaluate((all) => Number(/\d+/.exec(getComputedStyle(all).color)))
  expect(await ink()).toBeLessThan(64)
  await page.emulateMedia({ colorScheme: "dark" })
  await expectSoon(ink).toBeGreaterThan(192)
})

it("scrolls back under a finger, and sends a full-screen program arrows", async () => {
  const { page, enter, sees } = await start(phone)
  const device = await page.context().newCDPSession(page)
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", y?: number) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: y === undefined ? [] : [{ x: 100, y }] })
  await enter("clear; seq 100")
  await sees(/^100$/m)
  await page.reload()
  await sees(/^100$/m)
  await touch("touchStart", 120)
  await touch("touchMove", 270)
  await sees(/^60$/m)
  await touch("touchMove", 520)
  await sees(/^45$/m)
  await touch("touchEnd")

  await enter("printf '\\e[?1049h\\e[Hfull-%s\\n' 1; cat")
  await sees(/^full-1/)
  await touch("touchStart", 300)
  await touch("touchMove", 200)
  await touch("touchEnd")
  await sees(/^(\^\[\[B){3,}$/m)
})
