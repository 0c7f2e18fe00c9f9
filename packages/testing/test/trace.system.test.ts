import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { Film } from "@ptyard/pictures"
import { chromium } from "playwright-core"
import { expectTerminal, withTerminals } from "ptyard/testing/matchers"
import { afterAll, expect, test } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { scratch } from "../../embed/test/rig.js"

const browser = await chromium.launch({ executablePath: peer("chromium") })
afterAll(() => browser.close())

const markup = "</script><img src=x onerror=alert(1)><!--"

/** Opens a file with no network, and notes all that goes wrong or is asked for. */
const visit = async (path: string) => {
  const page = await browser.newPage({ offline: true })
  const troubles: Array<string> = []
  page.on("pageerror", ({ message }) => troubles.push(message))
  page.on("console", (message) => troubles.push(message.text()))
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()))
  await page.goto(`file://${path}`)
  const selected = () =>
    page.locator(".rows").evaluate((rows) => {
      getSelection().selectAllChildren(rows)
      return getSelection().toString().trimEnd()
    })
  return { page, troubles, selected, soon: expect.poll(selected, { timeout: 60_000 }) }
}

test("a trace opens on the failure, shows each step's screen as text in colour, and plays", async () => {
  const script = String.raw`printf '\033[31mName?\033[m '; read name; printf '\n日本 %s' "$1"; read _`
  const body = async (yard) => {
    const cli = await yard.spawn({ command: "sh", args: ["-c", script, "sh", markup] })
    await cli.wait({ until: "input" })
    await cli.send({ text: "Ada\n" }, { text: markup })
    await expectTerminal(cli).toShow("Hello", { timeoutMs: 0 })
  }
  const { message } = await withTerminals(markup, body, { failuresDirectory: scratch() }).catch((error) => error)
  const { page, troubles, selected, soon } = await visit(/^Trace: (.*)/m.exec(message)![1])
  const last = `Name? Ada\n\n日本 ${markup}`
  expect([await page.title(), await page.locator("h1").innerText(), await selected()]).toEqual([markup, markup, last])
  expect(await page.locator(".error").innerText()).toContain('Expected the screen to show "Hello"')
  expect(await page.locator("[aria-current]").innerText()).toContain('toShow("Hello"')

  await page.getByRole("button", { name: /wait\(/ }).click()
  expect(await selected()).toBe("Name?")
  expect(await page.locator(".details").innerText()).toMatch(/the program asks for input\s+Because\s+blocked-read/)
  const name = page.locator(".rows").getByText("Name?")
  expect(await name.evaluate((span) => getComputedStyle(span).color)).toBe("rgb(244, 127, 127)")
  await page.keyboard.press("ArrowDown")
  expect(await selected()).toBe(last)

  await page.keyboard.press("ArrowUp")
  await page.getByRole("button", { name: "Play" }).click()
  await soon.toBe(last)
  expect([troubles, await page.locator("img").count()]).toEqual([[], 0])
})

test("a player plays by itself, and its slider goes back", async () => {
  const events = [{ version: 2, width: 60, height: 3, title: markup }, [0, "o", "one"], [0.3, "o", `\r${markup}`]]
  const path = join(scratch(), "player.html")
  writeFileSync(
    path,
    await Film.render(Film.read(events.map((one) => JSON.stringify(one)).join("\n")), { format: "html" }),
  )
  const { page, troubles, selected, soon } = await visit(path)
  await soon.toBe(markup)
  await page.getByRole("slider").fill("100")
  expect([await selected(), await page.title(), troubles]).toEqual(["one", markup, []])
})
