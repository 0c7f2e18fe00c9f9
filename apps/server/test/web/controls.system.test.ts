import { once } from "node:events"
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { ptyCreate, ptyList, ptyRemove } from "@ptyard/server/client"
import { createHandler } from "@ptyard/server/handler"
import { describe, expect, it, onTestFinished } from "vitest"
import { expectSoon, phone, prompt, withChromium } from "./browser.js"
import { listCommands, sandbox, script, startServer } from "./server.js"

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
    await sees(/in-first\n.*[$#]$/m)
    await page.keyboard.press("Alt+Shift+ArrowUp")
    await page.keyboard.press("Delete")
    await expectSoon(tabs).toEqual(["logs"])
    await says("Connected")
    // A tab goes as its kill begins, and the server lists the terminal until that is over.
    await expectSoon(() => ptyList(direct)).toHaveLength(1)
    const [left] = await ptyList(direct)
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
    await sees(prompt)
    for (const key of ["Alt", "Shift", "W"]) await page.keyboard.down(key)
    await expectSoon(tabs).toEqual([..."cde"])
    for (const key of "WWW") await page.keyboard.down(key)
    for (const key of ["Alt", "Shift", "W"]) await page.keyboard.up(key)

    await enter("echo at-$((1+1)) > note; cat note -")
    await sees(/at-2/)
    await page.keyboard.press("Alt+Shift+W")
    await page.getByRole("alertdialog").getByText("cat is still running").waitFor()
    await page.keyboard.press("Enter")
    await enter("still here")
    await sees(/still here\nstill here/)
    await expectSoon(titles).toBe("cde")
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
    const { page, stop, says, outcomes, button, sees, enter, cursorIsInSight } = await start()
    await enter("seq 99")
    await sees(/^99\n.*[$#]$/m)
    await expectSoon(outcomes).toEqual(["prompt"])
    await stop()
    await says("The server has stopped.")
    await page.getByText("open the new link").waitFor()
    expect(await outcomes()).toEqual(["unknown"])
    await expectSoon(cursorIsInSight).toBe(true)
    await sees(prompt)
    await button("Close Terminal 1").click()
    await says("No terminals")
    expect(await button("Open a terminal").count()).toBe(0)
  })
})

it("says that a server with no terminal has stopped", async () => {
  const { stop, says, button, enter } = await start()
  // Closing a running terminal makes events, and a page that is still acting on those takes the stop for an outage.
  await enter("exit")
  await says("Exited with code 0")
  await button("Close Terminal 1").click()
  await says("No terminals")
  await stop()
  await says("The server has stopped.")
})

it("works under a prefix in another app, which lets the person in without a token", async () => {
  const { home } = sandbox()
  const terminals = await createHandler({ prefix: "/terminals", page: true, projects: [home], authorize: () => "ann" })
  const app = createServer(terminals.request).on("upgrade", terminals.upgrade)
  onTestFinished(async () => {
    await terminals.close()
    app.close().closeAllConnections()
  })
  await once(app.listen(0, "127.0.0.1"), "listening")
  const { sees, enter, marks, outcomes } = await visit(`http://127.0.0.1:${(app.address() as any).port}/terminals`)
  await sees(prompt)
  await enter("false")
  await expectSoon(marks).toEqual(["failed false"])
  await expectSoon(outcomes).toEqual(["failed 1"])
})

describe("commands", () => {
  it("adds a command, runs it, restarts it in its tab, edits it and deletes it", async () => {
    const { page, button, sees, screen, tabs, project, enter, says, direct, hasFocus } = await start()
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

    await hasFocus()
    await page.keyboard.press("Control+C")
    // Until it has died, cat can still take a line.
    await sees(/^run-2$.*[$#]$/ms)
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
    expect(saved()).toEqual([])
    await expectSoon(() => ptyList(direct)).toHaveLength(1)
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
    await sees(prompt)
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
    listCommands(project, { bad: 'sh -c "if [ !x ]; then exit 2; fi"', good: "# nothing yet", long: "cat" })
    const { page, button, sees, outcomes, tabs } = await visit(link)
    await sees(prompt)
    for (const name of ["bad", "good", "long"]) {
      await button(`Run ${name}`).click()
      await expectSoon(tabs).toContain(name)
    }
    for (const isReloaded of [false, true]) {
      if (isReloaded) await page.reload()
      await expectSoon(outcomes).toEqual(["prompt", "failed 2", "prompt", "waiting"])
      await expectSoon(() => page.locator("li .outcome").allTextContents()).toEqual(["failed 2", "done", "running"])
    }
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
      ["..", "make", "", "name", /^The name cannot be part of a URL/],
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
