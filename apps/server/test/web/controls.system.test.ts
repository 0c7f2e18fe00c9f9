import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { ptyCreate, ptyList, ptyRemove } from "@ptyard/server/client"
import { describe, expect, it } from "vitest"
import { expectSoon, phone, prompt, withChromium } from "./browser.js"
import { listCommands, script, startServer } from "./server.js"

const { visit, start } = withChromium()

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
    await expectSoon(tabs).toEqual(["Terminal 1", "Terminal 2"])
    await page.getByRole("tab", { name: "Terminal 2", selected: true }).waitFor()
    await page.keyboard.press("Alt+Shift+R")
    await page.keyboard.type("logs\n")
    await expectSoon(async () => (await ptyList(direct)).map(({ title }) => title)).toEqual(["Terminal 1", "logs"])
    await page.reload()
    await page.getByRole("tab", { name: "logs", selected: true }).waitFor()
    await page.keyboard.press("Alt+Shift+ArrowLeft")
    await enter("echo in-$place")
    await sees(/in-first/)
    await page.keyboard.press("Alt+Shift+ArrowUp")
    await page.keyboard.press("Delete")
    await expectSoon(tabs).toEqual(["logs"])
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

  it("closes one terminal at a double click or a held key, and asks first if its program is at work", async () => {
    const { link, direct } = await startServer()
    for (const title of "abcde") await ptyCreate(direct, { command: "sh", title })
    const { page, tabs, enter, sees, button } = await visit(link)
    const titles = async () => (await ptyList(direct)).map(({ title }) => title).join("")
    await sees(prompt)
    await button("Close a").hover()
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount })
      await page.mouse.up({ clickCount })
      await expectSoon(tabs).toEqual([..."bcde"])
    }
    for (const key of ["Alt", "Shift", "W"]) await page.keyboard.down(key)
    await expectSoon(tabs).toEqual([..."cde"])
    for (const key of "WWW") await page.keyboard.down(key)
    for (const key of ["Alt", "Shift", "W"]) await page.keyboard.up(key)

    await enter("echo at-$((1+1)) | cat - /dev/tty")
    await sees(/at-2/)
    await page.keyboard.press("Alt+Shift+W")
    await page.getByRole("alertdialog").getByText("cat is still running").waitFor()
    await page.keyboard.press("Enter")
    await enter("still here")
    await sees(/still here\nstill here/)
    expect(await titles()).toBe("cde")
    await button("Close c").click()
    await button("End and close").click()
    await expectSoon(titles).toBe("de")
  })

  it("keeps the name given to an ended tab", async () => {
    const { page, enter, says, button, tabs } = await start()
    await enter("exit")
    await says("Exited with code 0")
    await page.getByRole("tab").dblclick()
    await page.keyboard.type("build log\n")
    await button("New terminal").click()
    await expectSoon(tabs).toEqual(["build log", "Terminal 1"])
    await page.reload()
    await expectSoon(tabs).toEqual(["build log", "Terminal 1"])
  })

  it("leads back to the page from a wrong project or path", async () => {
    const { link } = await startServer()
    const { page, sees } = await visit(link.replace("/#", "/?directory=/nope#"))
    await page.getByText("not one of this server's projects").waitFor()
    await page.getByLabel("Link or token").fill(link)
    await page.keyboard.press("Enter")
    await sees(prompt)
    await page.goto(new URL("/foo/bar?directory=/nope", link).href)
    await page.getByRole("link", { name: "Open the server's own project" }).click()
    await sees(prompt)
  })

  it("says that the server has stopped, and claims no longer that anything runs", async () => {
    const { page, stop, says, states, button, sees, enter, cursorIsInSight } = await start()
    await enter("seq 99")
    await sees(/^99\n.*[$#]$/m)
    await expectSoon(states).toEqual(["running"])
    await stop()
    await says("The server has stopped.")
    await page.getByText("open the new link").waitFor()
    expect(await states()).not.toContain("running")
    await expectSoon(cursorIsInSight).toBe(true)
    await sees(prompt)
    await button("Close Terminal 1").click()
    await says("No terminals")
    expect(await button("Open a terminal").count()).toBe(0)
  })
})

describe("commands", () => {
  it("adds a command, runs it, restarts it in its tab, edits it and deletes it", async () => {
    const { page, button, sees, screen, tabs, project, enter, says, direct } = await start()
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

    await button(`Restart ${name}`).hover()
    await button(`Edit ${name}`).click()
    await button("Delete").click()
    const question = page.getByRole("alertdialog")
    await question.getByText("It is still running. Deleting it also ends it").waitFor()
    await question.getByRole("button", { name: "Cancel" }).click()
    expect(saved()).toHaveLength(1)
    await button("Delete").click()
    await button("End and delete").click()
    await expectSoon(tabs).toEqual(["Terminal 1"])
    expect([saved(), (await ptyList(direct)).length]).toEqual([[], 1])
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

  it("keeps a running command's terminal when it is renamed, in the form or in the file", async () => {
    const { link, project, direct } = await startServer()
    const file = listCommands(project, { dev: "echo one-$((1)); cat" })
    const { page, button, sees, tabs } = await visit(link)
    await button("Run dev").click()
    await sees(/^one-1$/m)
    await button("Edit dev").click()
    await page.getByLabel("Name").fill("web")
    await page.getByLabel("Command", { exact: true }).fill("echo two-$((2)); cat")
    await button("Save").click()
    await expectSoon(tabs).toEqual(["Terminal 1", "web"])
    await button("Restart web").click()
    await sees(/^two-2$/m)

    writeFileSync(file, readFileSync(file, "utf8").replace('"web"', '"site"'))
    await page.getByRole("tab").first().hover()
    await button("Add command").hover()
    await button("Restart site").waitFor()
    expect((await ptyList(direct)).map(({ title }) => title)).toEqual(["Terminal 1", "site"])
  })

  it("shows how each command ended, in the list, the tab and the API, also after a reload", async () => {
    const { link, project, direct } = await startServer()
    listCommands(project, { bad: "ls /nonexistent", good: "true", long: "cat" })
    const { page, button, states, tabs } = await visit(link)
    for (const name of ["bad", "good", "long"]) {
      await button(`Run ${name}`).click()
      await expectSoon(tabs).toContain(name)
    }
    await expectSoon(states).toEqual(["running", "failed", "done", "running"])
    await page.reload()
    await expectSoon(() => page.locator(".outcome").allTextContents()).toEqual([
      "",
      "failed 2",
      "done",
      "",
      "failed 2",
      "done",
      "",
    ])
    const overview = await fetch(`${direct.url}/overview`, { headers: { authorization: `Bearer ${direct.token}` } })
    expect((await overview.json()).terminals[1].commandState).toEqual({ status: "failed", exitCode: 2 })
    await button("Run bad").click()
    await button("Restart long").waitFor()
    expect(await tabs()).toEqual(["Terminal 1", "bad", "good", "long"])
  })

  it("says beside its field what is wrong with a command, and saves nothing", async () => {
    const { page, button, project } = await start()
    await button("Add command").click()
    for (const [name, command, cwd, field, sentence] of [
      ["  ", "make", "", "name", /^Give the command a name\.$/],
      ["..", "make", "", "name", /^The name of command 1 cannot be part of a URL/],
      ["dev", " ", "", "command", /^Say what to run\.$/],
      ["dev", "make", "nowhere", "cwd", /nowhere/],
      ["dev", "make", "..", "cwd", /is outside the project/],
    ] as const) {
      for (const [id, text] of Object.entries({ name, command, cwd })) await page.locator(`#editor-${id}`).fill(text)
      await button("Save").click()
      await page.locator(`#editor-${field}:focus + [role=alert]`).filter({ hasText: sentence }).waitFor()
    }
    expect(existsSync(join(project, ".pi"))).toBe(false)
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
  await expectSoon(ink).toBeGreaterThan(192)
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

it("gives a latched Ctrl to an arrow, and not to the key after it", async () => {
  const { page, enter, sees, button } = await start(phone)
  await enter("clear; echo keys-$((1)); cat -v")
  await sees(/^keys-1/)
  for (const name of ["Ctrl", "Left"]) await button(name).tap()
  await page.keyboard.type("d")
  await sees(/^\^\[\[1;5Dd$/m)
})

it.each([
  ["a desktop", {}, 20],
  ["a phone", phone, 44],
])("keeps ten tabs readable on %s, with buttons large enough to hit", async (_, device, least) => {
  const { link, direct, project } = await startServer()
  listCommands(project, { dev: "true" })
  for (let number = 1; number <= 10; number++) await ptyCreate(direct, { command: "cat", title: `Terminal ${number}` })
  const { page, button, tabs } = await visit(link, device)
  await expectSoon(tabs).toHaveLength(10)
  await page.keyboard.press("Alt+Shift+ArrowLeft")
  await expectSoon(() => page.locator("#tabs").evaluate((strip) => strip.scrollLeft)).toBeGreaterThan(0)
  const cut = await page
    .locator(".tab .title")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth))
  expect(cut).toEqual([])
  if (device === phone) await button("Show or hide the commands").tap()
  await button("Run dev").hover()
  const sides = await page
    .locator("#app button:visible")
    .evaluateAll((all) =>
      all.map((one) => [one.ariaLabel ?? one.textContent, Math.min(one.offsetWidth, one.offsetHeight)]),
    )
  expect(sides.filter(([, side]) => side < least)).toEqual([])
})
